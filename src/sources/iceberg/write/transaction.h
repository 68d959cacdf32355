#pragma once

#include <functional>

#include "sources/iceberg/catalog/metadata_builder.h"
#include "sources/iceberg/catalog/table_operations.h"

namespace cerium::iceberg {

/// Changes to one table that are committed as one. Each is a step, which is taken again on the
/// newer metadata when another writer comes first.
class Transaction {
 public:
  /// `table` is what the builder has so far. A step raises if it no longer holds there.
  using Step = std::function<void(const TableMetadata& table, MetadataBuilder& builder)>;

  static Transaction on(std::string name, TableOperationsPtr operations, TableMetadataPtr table);
  /// For a table that does not exist until the commit, with the metadata that its catalog staged.
  static Transaction create(std::string name, TableOperationsPtr operations,
                            TableMetadataPtr staged);

  const std::string& name() const { return name_; }
  const TableOperationsPtr& operations() const { return operations_; }
  /// As the steps leave it.
  const TableMetadataPtr& current() const { return current_; }
  bool isStaged() const { return isCreate_ || !steps_.empty(); }

  [[nodiscard]] Transaction with(Step step) const;
  void commit() const;
  /// With a last step, which adds this snapshot and is taken only now.
  void commit(const Step& addSnapshot, int64_t snapshotId) const;

 private:
  void commitSteps(std::span<const Step> steps, std::optional<int64_t> snapshotId) const;
  bool tryCommit(const TableMetadataPtr& base, std::span<const Step> steps) const;
  TableMetadataPtr refresh() const;

  std::string name_;
  TableOperationsPtr operations_;
  bool isCreate_ = false;
  TableMetadataPtr start_;
  TableMetadataPtr current_;
  std::vector<Step> steps_;
};

/// Raises errors::conflictingCommit unless both have the same columns and partitioning.
void requireSameDefinition(const std::string& name, const TableMetadata& before,
                           const TableMetadata& now);

}  // namespace cerium::iceberg
