#pragma once

#include "sources/delta/optimistic_transaction.h"
#include "sources/table/data_writer.h"

namespace cerium::delta {

inline constexpr std::string_view kChangeTypeColumn = "_change_type";

/// Writes the data files, or the change data files, of one transaction, which must outlive it.
/// Destroying it removes them, unless the transaction may have committed.
class TransactionalWrite {
 public:
  enum class Content : uint8_t {
    kData,
    /// Its rows have kChangeTypeColumn as one more column.
    kChangeData,
  };

  /// `options` are a writer's, such as `compression`.
  TransactionalWrite(const OptimisticTransaction& transaction, const Properties& options,
                     MemoryTrackerPtr memory, Content content = Content::kData);
  ~TransactionalWrite();

  /// All the table's columns.
  void write(const Batch& rows) { writer_.write(rows); }
  /// Writes the rows of files that are not deleted. See `toScanTasks`.
  void copy(FileScanTasks tasks) { writer_.copy(std::move(tasks)); }
  /// Data files come with their statistics.
  std::vector<AddFile> finish();

 private:
  const OptimisticTransaction& transaction_;
  Content content_;
  DataWriter writer_;
};

}  // namespace cerium::delta
