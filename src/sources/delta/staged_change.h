#pragma once

#include "catalyst/connector/table_catalog.h"
#include "sources/delta/optimistic_transaction.h"

namespace cerium::delta {

class DeltaTableV2;

/// What a staged table is to commit.
struct StagedChange {
  enum class Kind : uint8_t { kAlter, kCreate, kReplace };

  Kind kind = Kind::kAlter;
  TableDefinitionPtr definition;
  std::vector<DomainMetadata> domains;
  /// For a commit with no rows.
  Operation operation;
  /// Whether it is valid only for the rows that the table has now, as a new constraint is.
  bool readsRows = false;
  /// CREATE TABLE takes over no folder that has files.
  bool needsEmptyLocation = false;

  /// Makes it part of a transaction, and returns the actions that it needs beside the definition's.
  Actions applyTo(OptimisticTransaction& transaction) const;
};

/// CREATE TABLE and REPLACE TABLE, where the table is now as `existing` says, which may be null.
StagedChange stageCreation(const DeltaLog& log, const DeltaTableV2* existing, const TableInfo& info,
                           CreateMode mode);

/// ALTER TABLE, on top of whatever the table has staged already.
StagedChange stageAlteration(const DeltaTableV2& table, const TableChanges& changes);

}  // namespace cerium::delta
