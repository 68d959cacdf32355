#include "sources/file_table.h"

#include "sources/commit/store_table.h"
#include "sources/commit/table_commit.h"
#include "sources/hadoop_properties.h"
#include "sources/indexed_relation.h"
#include "sources/io/staging_folder.h"
#include "sources/partition_paths.h"
#include "sources/partitioned_writer.h"
#include "sources/path_mapping.h"
#include "sources/replaced_files.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

FileFormatPtr formatOf(const FileTable& table, const SqlConf& conf) {
  return lookUpFormat(table.format, SourceOptions(table.options), conf);
}

std::unique_ptr<OutputWriterFactory> prepareTableWrite(const FileTable& table,
                                                       const SqlConf& conf) {
  const FileFormatPtr format = formatOf(table, conf);
  for (const StructField& column : table.partitionColumns()) {
    if (column.type.isNested() || column.type == kCalendarIntervalType ||
        column.type == kNullType || column.type == kVariantType) {
      throw errors::invalidPartitionColumnType(column);
    }
  }
  if (table.numPartitionColumns > 0 && table.dataColumns().empty()) {
    throw errors::allColumnsArePartitions();
  }
  return format->prepareWrite(Schema(std::from_range, table.dataColumns()));
}

FileIndexPtr currentIndex(const FileTable& table, const SqlConf& conf) {
  return indexTable(table, *Location(table.location, conf, table.options).listTree(), conf);
}

bool marksSuccess(const FileTable& table, const SqlConf& conf) {
  return HadoopProperties(SourceOptions(table.options), conf)
      .flag("mapreduce.fileoutputcommitter.marksuccessfuljobs", true);
}

/// Returns the paths of the partitions that it has made in the folder.
std::vector<std::string> writeFiles(const FileTable& table, const OutputWriterFactory& format,
                                    const WriteRequest& request, BatchSource batches,
                                    const fs::path& folder, const std::string& writeId,
                                    const SqlConf& conf) {
  const std::string timeZone = conf.get(conf::kSessionTimeZone);
  PartitionedWriter writer(
      table, format,
      {.folder = folder,
       .writeId = writeId,
       .maxRecordsPerFile = maxRecordsPerFile(SourceOptions(table.options), conf),
       .timeZone = timeZone,
       .memory = request.memory,
       .threads = request.threads});
  if (const std::vector<Value> values = valuesOf(request.staticPartitions);
      values.size() == table.numPartitionColumns) {
    writer.addPartition(partitionPath(table.partitionColumns(), values, timeZone));
  }
  while (const std::optional<Batch> batch = batches()) writer.write(*batch);
  std::vector<std::string> written = writer.finish();
  if (marksSuccess(table, conf)) Descriptor::create(folder / "_SUCCESS");
  return written;
}

}  // namespace

std::vector<std::string> FileTable::borrowedFolders() const {
  std::vector<std::string> paths;
  for (const auto& [path, own] : partitionLocations) {
    if (own && own->starts_with(location + "/")) paths.push_back(own->substr(location.size() + 1));
  }
  return paths;
}

FileTable FileTable::relocated(const std::string& path) const {
  return {.format = format,
          .location = *partitionLocations.at(path),
          .schema = Schema(std::from_range, dataColumns()),
          .options = options};
}

void checkTable(const FileTable& table) { prepareTableWrite(table, SqlConf()); }

FileRelationPtr openTable(const FileTable& table, const SqlConf& conf, ThreadPool& threads) {
  const Location root(table.location, conf, table.options);
  const SourceOptions options(table.options);
  const bool choosesFiles = options.get("recursiveFileLookup") || options.get("pathGlobFilter");
  const bool discovers =
      root.isGlob() || (choosesFiles && table.numPartitionColumns == 0 && root.exists());
  FileIndexPtr index = discovers ? discoverFiles({&root.path(), 1}, options, table.schema, conf)
                                 : currentIndex(table, conf);
  return makeRelation({.format = table.format,
                       .options = options,
                       .roots = {root.path()},
                       .index = completeIndex(std::move(index), table, conf),
                       .dataSchema = Schema(std::from_range, table.dataColumns()),
                       .bucketSpec = table.bucketSpec},
                      conf, threads);
}

std::vector<std::string> listPartitions(const FileTable& table, const PartitionSpec& spec,
                                        const SqlConf& conf) {
  std::vector<Partition> partitions = relocatedPartitions(table, conf);
  partitions.append_range(currentIndex(table, conf)->partitions);
  std::vector<std::string> paths;
  for (const Partition& partition : partitions) {
    if (!partition.path.empty() && matchesSpec(partition, spec)) paths.push_back(partition.path);
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string> writeTable(const FileTable& table, const WriteRequest& request,
                                    BatchSource batches, const SqlConf& conf) try {
  const std::unique_ptr<OutputWriterFactory> format = prepareTableWrite(table, conf);
  if (touchesObjectStore(table, conf)) {
    checkStoreTarget(Location(table.location, conf, table.options));
    const StagingFolder staging;
    return commitToStore(
        table, request, staging.path(),
        writeFiles(table, *format, request, batches, staging.path(), newWriteId(), conf), conf);
  }
  StagedWrite staged(localPathOf(table.location, conf));
  const std::vector<std::string> written =
      writeFiles(table, *format, request, batches, staged.folder(), staged.id(), conf);
  return commitToTable(table, request, staged, written, conf);
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

void truncateTable(const FileTable& table, const PartitionSpec& spec, const SqlConf& conf) try {
  if (touchesObjectStore(table, conf)) {
    truncateInStore(table, spec, conf);
    return;
  }
  StagedWrite staged(localPathOf(table.location, conf));
  // By folder, which partitions may share.
  std::map<fs::path, StagedWrite> elsewhere;
  for (const Partition& partition : relocatedPartitions(table, conf)) {
    if (!matchesSpec(partition, spec)) continue;
    const FileTable own = table.relocated(partition.path);
    const fs::path folder = fs::weakly_canonical(localPathOf(own.location, conf));
    if (const auto [entry, isNew] = elsewhere.try_emplace(folder, folder); isNew) {
      staged.join(entry->second, [own, &conf] { return removedByTruncation(own, {}, conf); });
    }
  }
  staged.commit([&] { return removedByTruncation(table, spec, conf); });
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(table.location, error);
}

}  // namespace cerium
