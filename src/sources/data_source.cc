#include "sources/data_source.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sources/indexed_relation.h"
#include "sources/parquet/parquet_format.h"
#include "sources/source_errors.h"

namespace cerium {

FileFormatPtr lookUpFormat(std::string_view name, const SourceOptions& options,
                           const SqlConf& conf) {
  const std::string lowered = absl::AsciiStrToLower(name);
  if (lowered == "parquet" || lowered == "org.apache.spark.sql.parquet") {
    return parquet::makeFormat(options, conf);
  }
  constexpr std::array kOtherFormats = {"csv", "json", "orc", "text", "xml", "jdbc", "binaryfile"};
  if (std::ranges::contains(kOtherFormats, lowered)) {
    throw errors::notImplemented(fmt::format("the {} data source", lowered));
  }
  throw errors::dataSourceNotFound(name);
}

FileRelationPtr resolveRelation(std::string_view format,
                                const std::map<std::string, std::string>& options,
                                std::optional<Schema> userSchema, const SqlConf& conf,
                                ThreadPool& threads) {
  const SourceOptions sourceOptions(options);
  FileFormatPtr fileFormat = lookUpFormat(format, sourceOptions, conf);
  std::string root = sourceOptions.get("path").transform(qualifyPath).value_or("");
  FileIndexPtr index =
      root.empty() ? std::make_shared<const FileIndex>()
                   : discoverFiles(root, sourceOptions, userSchema.value_or(Schema()), conf);
  Schema dataSchema;
  if (userSchema) {
    dataSchema = *std::move(userSchema);
    std::erase_if(dataSchema, [&](const StructField& column) {
      return std::ranges::contains(index->partitionSchema, column.name, &StructField::name);
    });
  } else if (index->files.empty()) {
    throw errors::unableToInferSchema(fileFormat->name(), root);
  } else {
    dataSchema = fileFormat->inferSchema(index->files);
  }
  return makeRelation(std::move(fileFormat), std::move(root), std::move(index),
                      std::move(dataSchema), conf, threads);
}

}  // namespace cerium
