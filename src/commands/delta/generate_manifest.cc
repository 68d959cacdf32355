// GENERATE writes, for each partition, the list of files by which Presto and Athena read a table.

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "commands/delta/delta_commands.h"
#include "sources/partition_paths.h"

namespace cerium::delta {
namespace {

void checkListsSuffice(const Snapshot& snapshot) {
  const auto hasVector = [](const AddFilePtr& file) { return file->deletionVector.has_value(); };
  if (std::ranges::any_of(snapshot.allFiles(), hasVector)) {
    throw Error(ErrorKind::kUnsupportedOperation,
                "DELTA_UNSUPPORTED_GENERATE_WITH_DELETION_VECTORS",
                "A list of files cannot show the table's deletion vectors.");
  }
  if (snapshot.definition()->mappingMode != ColumnMappingMode::kNone) {
    throw Error(ErrorKind::kUnsupportedOperation,
                "DELTA_UNSUPPORTED_MANIFEST_GENERATION_WITH_COLUMN_MAPPING",
                "A list of files cannot show the table's column mapping.");
  }
}

}  // namespace

CommandRows generateManifest(const GenerateManifest& command, CommandContext& /*context*/) {
  if (!absl::EqualsIgnoreCase(command.mode, "symlink_format_manifest")) {
    throw Error(
        ErrorKind::kIllegalArgument, "DELTA_MODE_NOT_SUPPORTED",
        fmt::format("GENERATE has no mode {}, only symlink_format_manifest.", command.mode));
  }
  const DeltaTableV2& table = deltaTableOf(command.table);
  const SnapshotPtr snapshot = latestSnapshotOf(table);
  checkListsSuffice(*snapshot);
  const DeltaLog& log = *table.log();
  const std::string root = log.dataPath() + "/_symlink_format_manifest";
  const std::vector<std::string>& columns = snapshot->metadata().partitionColumns;

  std::map<std::string, std::string> manifests;
  if (columns.empty()) manifests[root + "/manifest"];
  for (const AddFilePtr& file : snapshot->allFiles()) {
    std::string folder = root;
    for (const std::string& column : columns) {
      const auto value = file->partitionValues.find(column);
      appendPartitionName(folder, column,
                          value == file->partitionValues.end() ? "" : value->second.value_or(""));
    }
    manifests[folder + "/manifest"] += asUrl(log.absolutePath(file->path)) + "\n";
  }
  for (const auto& [path, text] : manifests) log.fileSystem()->write(path, text);
  for (const FileStatus& file : log.fileSystem()->listFiles(root)) {
    if (file.path.ends_with("/manifest") && !manifests.contains(file.path))
      log.fileSystem()->remove(file.path);
  }
  return {};
}

}  // namespace cerium::delta
