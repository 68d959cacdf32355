#include "sources/data_source.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sources/parquet/parquet_relation.h"
#include "sources/source_errors.h"
#include "sources/source_options.h"

namespace cerium {

FileRelationPtr resolveRelation(std::string_view format,
                                const std::map<std::string, std::string>& options,
                                std::optional<Schema> userSchema, const SqlConf& conf,
                                ThreadPool& threads) {
  const std::string name = absl::AsciiStrToLower(format);
  if (name == "parquet" || name == "org.apache.spark.sql.parquet") {
    return parquet::makeRelation(SourceOptions(options), std::move(userSchema), conf, threads);
  }
  constexpr std::array kOtherFormats = {"csv", "json", "orc", "text", "xml", "jdbc", "binaryfile"};
  if (std::ranges::contains(kOtherFormats, name)) {
    throw errors::notImplemented(fmt::format("the {} data source", name));
  }
  throw errors::dataSourceNotFound(format);
}

}  // namespace cerium
