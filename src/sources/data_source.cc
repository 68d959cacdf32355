#include "sources/data_source.h"

#include <fmt/format.h>

#include "sources/indexed_relation.h"
#include "sources/partition_losses.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

Schema inferDataSchema(const RelationSource& source, const FileFormat& format, const SqlConf& conf,
                       ThreadPool& threads, const InferenceLimits& limits) {
  ReadWarnings warnings(ReadWarnings::policyOf(conf));
  std::optional<Schema> schema =
      format.inferSchema(source.index->files, {.threads = threads,
                                               .warnings = warnings,
                                               .skipped = SkippedFiles(source.options, conf),
                                               .limits = limits});
  if (!schema) {
    throw errors::unableToInferSchema(format.name(), fmt::to_string(fmt::join(source.roots, ", ")));
  }
  return *std::move(schema);
}

}  // namespace

FileRelationPtr resolveRelation(std::string_view format,
                                const std::map<std::string, std::string>& options,
                                std::optional<Schema> userSchema, const SqlConf& conf,
                                ThreadPool& threads, std::span<const std::string> morePaths,
                                const InferenceLimits& limits) {
  RelationSource source{.format = std::string(format), .options = SourceOptions(options)};
  const FileFormatPtr fileFormat = lookUpFormat(format, source.options, conf);
  if (const std::optional<std::string> path = source.options.get("path")) {
    source.roots.push_back(resolvePath(*path, conf));
  }
  for (const std::string& path : morePaths) source.roots.push_back(resolvePath(path, conf));
  source.index = discoverFiles(source.roots, source.options, userSchema.value_or(Schema()), conf);
  ReadWarnings warnings(ReadWarnings::policyOf(conf));
  warnOfPartitionLosses(*source.index, userSchema.value_or(Schema()), warnings);
  if (userSchema) {
    source.dataSchema = *std::move(userSchema);
    std::erase_if(source.dataSchema, [&](const StructField& column) {
      return std::ranges::contains(source.index->partitionSchema, column.name, &StructField::name);
    });
  } else {
    source.dataSchema = inferDataSchema(source, *fileFormat, conf, threads, limits);
  }
  return makeRelation(std::move(source), conf, threads);
}

}  // namespace cerium
