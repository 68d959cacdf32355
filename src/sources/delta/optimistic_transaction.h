#pragma once

#include "sources/delta/conflict_checker.h"
#include "sources/delta/delta_log.h"

namespace cerium::delta {

/// What a table's history says of a commit.
struct Operation {
  std::string name;
  StringMap parameters;
  std::map<std::string, int64_t> metrics;
  /// Without it, `spark.databricks.delta.commitInfo.userMetadata` serves.
  std::optional<std::string> userMetadata;
};

/// One commit. It notes what it reads, so that it can tell whether the commits that come before it
/// in the meantime leave it valid.
class OptimisticTransaction {
 public:
  /// The snapshot is null for a table that is to be made. Raises if Cerium cannot write the table.
  OptimisticTransaction(DeltaLogPtr log, SnapshotPtr snapshot);

  const DeltaLog& log() const { return *log_; }
  const SnapshotPtr& snapshot() const { return snapshot_; }
  /// As it will be after the commit.
  const TableDefinitionPtr& definition() const { return definition_; }

  /// The commit gets an action for the protocol and for the metadata, where they differ. The
  /// protocol must support what the metadata uses: see `upgradeProtocol`.
  void updateDefinition(TableDefinitionPtr definition);

  /// The files that may have rows for the filters, which count as read.
  AddFiles filterFiles(const Expressions& filters);
  /// The files that `select` picks. It is asked again about those that other writers add.
  AddFiles filterFiles(FileSelector select);
  AddFiles readWholeTable();
  /// The last version that an application has committed.
  std::optional<int64_t> txnVersion(const std::string& appId);

  /// Commits these actions, which are not of the protocol, the metadata or the commit itself, and
  /// returns their version. It tries again after a lost race, unless there is a conflict.
  int64_t commit(Actions actions, const Operation& operation);
  /// Whether the log names the files of `commit`, or may. It tells after an error too.
  bool mayHaveCommitted() const { return mayHaveCommitted_; }

 private:
  Actions prepareCommit(Actions actions, const Operation& operation) const;
  /// Checks the commits from `version` on, and returns the table as it is after them.
  SnapshotPtr catchUp(int64_t version, const ConflictChecker& checker) const;
  void stampCommit(Actions& actions, const Snapshot* previous) const;
  bool tryCommit(int64_t version, const std::string& text);
  void postCommit(int64_t version) const;

  DeltaLogPtr log_;
  SnapshotPtr snapshot_;
  TableDefinitionPtr definition_;
  ReadSet reads_;
  bool mayHaveCommitted_ = false;
};

}  // namespace cerium::delta
