// VACUUM removes the files that no version within the period of retention needs.

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <set>

#include "commands/delta/delta_commands.h"
#include "sources/delta/deletion_vectors.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/optimistic_transaction.h"
#include "sources/delta/table_features.h"

namespace cerium::delta {
namespace {

constexpr double kMillisPerHour = 3'600'000;

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// The files that are in the table, or left it since some time.
class ValidFiles {
 public:
  ValidFiles(const DeltaLog& log, const Snapshot& snapshot, int64_t since)
      : log_(log), since_(since) {
    for (const AddFilePtr& file : snapshot.allFiles()) add(*file);
    for (const RemoveFilePtr& file : snapshot.tombstones()) addIfRecent(*file);
  }

  /// A checkpoint has only the tombstones of the table's own period. Its commits tell of older
  /// ones.
  void addRemovalsOfCommits() {
    for (const auto& [version, commit] : log_.list().commits) {
      if (commit.modifiedMillis < since_) continue;
      for (const Action& action : log_.readCommit(version)) {
        if (const auto* removal = std::get_if<RemoveFile>(&action)) addIfRecent(*removal);
      }
    }
  }

  bool contains(std::string_view path) const {
    return paths_.contains(path) || names_.contains(fileNameOf(path));
  }

 private:
  void addIfRecent(const RemoveFile& file) {
    if (file.deletionTimestamp.value_or(0) >= since_) add(file);
  }

  void add(const auto& file) {
    addPath(log_.absolutePath(file.path));
    if (!file.deletionVector) return;
    if (const auto path = deletionVectorPath(log_, *file.deletionVector)) addPath(*path);
  }

  /// A path that is spelt in another way may still lead into the table, so its name is safe
  /// anywhere.
  void addPath(const std::string& path) {
    const bool isPlain = path.starts_with(log_.dataPath() + "/") &&
                         !path.substr(log_.dataPath().size()).contains("//") &&
                         !path.contains("./");
    if (isPlain) {
      paths_.insert(path);
    } else {
      names_.emplace(fileNameOf(path));
    }
  }

  const DeltaLog& log_;
  int64_t since_;
  absl::flat_hash_set<std::string> paths_;
  absl::flat_hash_set<std::string> names_;
};

/// The log and other programs' files have hidden names. Change data and partitions only seem to.
bool isHidden(std::string_view relativePath, const TableDefinition& table) {
  const Schema partitionColumns = table.partitionSchema();
  const std::vector<std::string_view> names = absl::StrSplit(relativePath, '/');
  return std::ranges::any_of(names, [&](std::string_view name) {
    const auto namesPartition = [&](const StructField& column) {
      return name.starts_with(column.name + "=");
    };
    return (name.starts_with('.') || name.starts_with('_')) && name != "_change_data" &&
           std::ranges::none_of(partitionColumns, namesPartition);
  });
}

/// The folders below the root that have logs of their own, each with its last slash.
std::set<std::string> innerTablesAmong(const std::vector<FileStatus>& files, size_t rootSize) {
  std::set<std::string> folders;
  for (const FileStatus& file : files) {
    const size_t end = file.path.find("/_delta_log/", rootSize + 1);
    if (end != std::string::npos) folders.insert(file.path.substr(0, end + 1));
  }
  return folders;
}

std::vector<FileStatus> findGarbage(const DeltaLog& log, const TableDefinition& table,
                                    const ValidFiles& valid, int64_t before) {
  const size_t rootSize = log.dataPath().size();
  std::vector<FileStatus> files = log.fileSystem()->listFiles(log.dataPath());
  const std::set<std::string> innerTables = innerTablesAmong(files, rootSize);
  // A link to a folder shows its files under second paths.
  const auto identityOf = [](const FileStatus& file) {
    return std::pair(std::string(fileNameOf(file.path)), file.version);
  };
  absl::flat_hash_set<std::pair<std::string, std::string>> kept;
  for (const FileStatus& file : files) {
    const auto holdsFile = [&](const std::string& folder) { return file.path.starts_with(folder); };
    if (file.modifiedMillis >= before || valid.contains(file.path) ||
        isHidden(std::string_view(file.path).substr(rootSize), table) ||
        std::ranges::any_of(innerTables, holdsFile)) {
      kept.insert(identityOf(file));
    }
  }
  std::erase_if(files, [&](const FileStatus& file) { return kept.contains(identityOf(file)); });
  return files;
}

Error retentionTooShort(int64_t configuredMillis) {
  return {ErrorKind::kIllegalArgument, "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT",
          fmt::format("VACUUM must keep {} hours, as the table's {} says, or it could take files "
                      "from a running reader or writer. If there is none, set "
                      "spark.databricks.delta.retentionDurationCheck.enabled to false.",
                      static_cast<double>(configuredMillis) / kMillisPerHour,
                      configs::kTombstoneRetention.key)};
}

void removeAndLog(const DeltaTableV2& table, const std::vector<FileStatus>& garbage,
                  StringMap parameters, const SqlConf& conf) {
  const auto note = [&](const Operation& operation) {
    if (!deltaFlag(conf, "vacuum.logging.enabled", true)) return;
    OptimisticTransaction(table.log(), latestSnapshotOf(table)).commit({}, operation);
  };
  int64_t size = 0;
  for (const FileStatus& file : garbage) size += static_cast<int64_t>(file.size);
  note({"VACUUM START",
        std::move(parameters),
        {{"numFilesToDelete", std::ssize(garbage)}, {"sizeOfDataToDelete", size}}});
  for (const FileStatus& file : garbage) table.log()->fileSystem()->remove(file.path);
  note({"VACUUM END", {{"status", "COMPLETED"}}, {{"numDeletedFiles", std::ssize(garbage)}}});
}

}  // namespace

CommandRows vacuum(const VacuumTable& command, CommandContext& context) {
  const DeltaTableV2& table = deltaTableOf(command.table);
  // The time comes first, so that the snapshot has all that was committed before it.
  const int64_t now = currentTimeMillis();
  const SnapshotPtr snapshot = latestSnapshotOf(table);
  const TableDefinition& definition = *snapshot->definition();
  // A feature that Cerium lacks may have files of its own.
  checkWritable(definition, table.location());

  const int64_t configured = configs::kTombstoneRetention.from(definition.configuration());
  const bool isChecked = deltaFlag(context.conf(), "retentionDurationCheck.enabled", true);
  StringMap parameters = {{"retentionCheckEnabled", fmt::to_string(isChecked)},
                          {"defaultRetentionMillis", fmt::to_string(configured)}};
  int64_t retention = configured;
  if (command.horizonHours) {
    if (!(*command.horizonHours >= 0)) {
      throw Error(ErrorKind::kIllegalArgument, "DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE",
                  "VACUUM cannot retain less than 0 hours.");
    }
    retention = static_cast<int64_t>(std::min(*command.horizonHours * kMillisPerHour, 1e18));
    if (isChecked && retention < configured) throw retentionTooShort(configured);
    parameters["specifiedRetentionMillis"] = fmt::to_string(retention);
  }

  ValidFiles valid(*table.log(), *snapshot, now - retention);
  if (retention > configured) valid.addRemovalsOfCommits();
  const std::vector<FileStatus> garbage =
      findGarbage(*table.log(), definition, valid, now - retention);
  if (!command.dryRun) {
    removeAndLog(table, garbage, std::move(parameters), context.conf());
    return {textRow({asUrl(table.location())})};
  }
  CommandRows rows;
  for (const FileStatus& file : garbage) rows.push_back(textRow({asUrl(file.path)}));
  return rows;
}

}  // namespace cerium::delta
