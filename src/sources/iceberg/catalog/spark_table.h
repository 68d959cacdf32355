#pragma once

#include "sources/iceberg/iceberg_table.h"
#include "sources/iceberg/write/transaction.h"

namespace cerium::iceberg {

/// A table that knows where its metadata is kept, and so can be refreshed and changed.
class SparkTable final : public IcebergTable, public std::enable_shared_from_this<SparkTable> {
 public:
  /// Null if there is no such table.
  static IcebergTablePtr load(std::string name, const TableOperationsPtr& operations,
                              const ReadSpec& spec, const TableContext& context);
  /// As TableCatalog::stageCreate. `stageNew` is for where there is no table yet.
  static TablePtr stageCreate(const std::string& name, const TableOperationsPtr& operations,
                              const TableInfo& info, CreateMode mode, const TableContext& context,
                              absl::FunctionRef<LoadedTable()> stageNew);

  SparkTable(Transaction transaction, FileIO io, SnapshotSelector selector, TableContext context);

  bool supports(TableCapability capability) const override;
  TablePtr latest(const TableContext& context) const override;
  TablePtr stage(const TableChanges& changes) const override;
  void commitStagedChanges() const override { transaction_.commit(); }
  std::unique_ptr<Write> newWrite(WriteInfo info) const override;

 private:
  void checkWritable() const;

  Transaction transaction_;
};

}  // namespace cerium::iceberg
