#pragma once

#include "sources/table/table_scan.h"

namespace cerium {

/// A table whose metadata lists its data files. This class scans them and estimates from them.
class SnapshotTable : public Table {
 public:
  explicit SnapshotTable(TableContext context);
  ~SnapshotTable() override;

  const TableContext& context() const { return context_; }

  virtual const FileSchemaPtr& fileSchema() const = 0;
  virtual PlaceColumns placeColumns() const { return {}; }
  /// The reader's. They come before the settings, if the schema follows those.
  virtual Properties readOptions() const { return {}; }
  /// The files that may have rows for the request's filters and runtime filters, with constants for
  /// the metadata columns that it names. It counts what it skips.
  virtual FileScanTasks planFiles(const ScanRequest& request) const = 0;
  /// Differs between any two states of any tables. Statements then share their estimates, and need
  /// not plan all the files for them. It may be empty.
  virtual std::string snapshotKey() const { return {}; }

  const Schema& schema() const final { return fileSchema()->schema; }
  std::unique_ptr<Scan> newScan(ScanRequest request) const final;

  // These plan all the files, once. A format whose metadata has the totals does better.

  std::optional<double> rowCount() const override;
  double sizeInBytes() const override;
  ColumnStat columnStat(size_t column) const override;
  VectorPtr sample(size_t column) const override;

 private:
  class Estimates;

  TableContext context_;
  std::unique_ptr<Estimates> estimates_;
};

}  // namespace cerium
