// RESTORE commits a version that has the files and the definition of an earlier one.

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "catalyst/analysis/table_relations.h"
#include "commands/delta/delta_commands.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/clustering.h"
#include "sources/delta/deletion_vectors.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/history.h"
#include "sources/delta/optimistic_transaction.h"
#include "sources/delta/schema_errors.h"
#include "sources/delta/table_features.h"

namespace cerium::delta {
namespace {

/// Those of `files` that `others` lacks, or has with another deletion vector.
AddFiles except(const AddFiles& files, const AddFiles& others) {
  const auto keyOf = [](const AddFilePtr& file) {
    return std::pair(canonicalPath(file->path), uniqueIdOf(file->deletionVector));
  };
  absl::flat_hash_set<std::pair<std::string, std::string>> keys;
  for (const AddFilePtr& file : others) keys.insert(keyOf(file));
  AddFiles rest = files;
  std::erase_if(rest, [&](const AddFilePtr& file) { return keys.contains(keyOf(file)); });
  return rest;
}

void checkFilesExist(const DeltaLog& log, const AddFiles& files, int64_t version) {
  const auto check = [&](const std::string& path) {
    if (log.dataFile(path, 0).fileSystem->status(path)) return;
    throw Error(ErrorKind::kIllegalArgument, "DELTA_FILE_NOT_FOUND",
                fmt::format("Version {} cannot be restored, since its file {} is gone. VACUUM may "
                            "have removed it.",
                            version, path),
                {{"path", path}});
  };
  for (const AddFilePtr& file : files) {
    check(log.absolutePath(file->path));
    if (!file->deletionVector) continue;
    if (const auto path = deletionVectorPath(log, *file->deletionVector)) check(*path);
  }
}

/// A protocol never falls, no column's id is given twice, and what is said of the log itself stays.
TableDefinitionPtr restoredDefinition(const DeltaTableV2& table, const Snapshot& earlier) {
  TableMetadata metadata = earlier.metadata();
  const Properties& now = table.definition()->configuration();
  for (const std::string_view kept :
       {configs::kInCommitTimestamps.key, configs::kInCommitTimestampsSince.key,
        configs::kInCommitTimestampsVersion.key, kCheckpointProtectionKey}) {
    const std::string key(kept);
    metadata.configuration.erase(key);
    if (now.contains(key)) metadata.configuration[key] = now.at(key);
  }
  if (configs::kMaxColumnId.from(now) > configs::kMaxColumnId.from(metadata.configuration)) {
    const std::string key(configs::kMaxColumnId.key);
    metadata.configuration[key] = now.at(key);
  }
  return TableDefinition::of(mergeProtocols(table.snapshot()->protocol(), earlier.protocol()),
                             std::move(metadata), table.location());
}

DomainMetadata restoredClustering(const Snapshot& earlier) {
  const auto& domains = earlier.state().domains;
  const auto found = domains.find(std::string(kClusteringDomain));
  return found == domains.end() ? clusteringDomain(*earlier.definition(), {}) : found->second;
}

int64_t versionToRestore(const RestoreTable& command, const DeltaTableV2& table,
                         const SqlConf& conf) {
  if (command.version) return *command.version;
  return getActiveCommitAtTime(*table.log(), *table.snapshot(),
                               timestampOfOption(*command.timestamp, conf));
}

}  // namespace

CommandRows restore(const RestoreTable& command, CommandContext& context) {
  const DeltaTableV2& table = deltaTableOf(command.table);
  const SnapshotPtr earlier =
      table.log()->getSnapshotAt(versionToRestore(command, table, context.conf()));
  OptimisticTransaction transaction(table.log(), table.snapshot());
  const AddFiles current = transaction.readWholeTable();
  const AddFiles removed = except(current, earlier->allFiles());
  const AddFiles restored = except(earlier->allFiles(), current);
  checkFilesExist(*table.log(), restored, earlier->version());
  transaction.updateDefinition(restoredDefinition(table, *earlier));

  Actions actions;
  for (const AddFilePtr& file : removed) actions.emplace_back(file->remove());
  for (const AddFilePtr& file : restored) {
    std::get<AddFile>(actions.emplace_back(*file)).dataChange = true;
  }
  // Other domains of metadata belong to features and programs that would not expect to go back.
  if (isFeatureSupported(transaction.definition()->protocol, "clustering")) {
    if (!earlier->metadata().partitionColumns.empty()) {
      throw errors::replaceClusteredWithPartitioned();
    }
    actions.emplace_back(restoredClustering(*earlier));
  }

  const std::vector<std::pair<std::string, int64_t>> metrics = {
      {"tableSizeAfterRestore", earlier->sizeInBytes()},
      {"numOfFilesAfterRestore", std::ssize(earlier->allFiles())},
      {"numRemovedFiles", std::ssize(removed)},
      {"numRestoredFiles", std::ssize(restored)},
      {"removedFilesSize", totalSize(removed)},
      {"restoredFilesSize", totalSize(restored)}};
  const auto version = command.version.transform([](int64_t each) { return fmt::to_string(each); });
  transaction.commit(std::move(actions), {"RESTORE",
                                          {{"version", version}, {"timestamp", command.timestamp}},
                                          {metrics.begin(), metrics.end()}});
  return {{std::from_range, metrics | std::views::values | std::views::transform(Value::ofLong)}};
}

}  // namespace cerium::delta
