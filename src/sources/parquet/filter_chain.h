#pragma once

#include <memory>
#include <span>
#include <vector>

#include "catalyst/catalog/file_relation.h"
#include "sources/parquet/column_reader.h"
#include "sources/parquet/value_ranges.h"

namespace cerium::parquet {

/// A scan's filters, as one thread applies them. Those that reject the most rows for their cost
/// move to the front. Those that can throw come last, in the order of the request.
///
/// A column is known by its position among the `columns` that the scan reads.
class FilterChain {
 public:
  FilterChain(const ScanRequest& request, const Attributes& columns, ReaderContext& context);
  ~FilterChain();

  /// Starts on a row group, and sets aside the filters that all its rows pass. Returns false if no
  /// row can pass.
  bool start(absl::FunctionRef<ValueRange(size_t column)> rangeOf);
  /// Has the row group's rows meet these too, at first before all else, and always before a filter
  /// that can throw.
  void addMasks(RowMasks masks);
  /// Lets go of the masks.
  void finish();
  /// The pages of the row group in which no row can pass. They may overlap, and are in no order.
  std::vector<RowRange> hopelessPages(
      absl::FunctionRef<std::vector<PageRange>(size_t column)> pagesOf) const;

  /// Whether there is nothing left to test in this row group.
  bool isIdle() const { return active_.empty(); }
  /// Writes the rows of a range that pass to `passed`, and returns how many they are.
  Row select(RowSet window, const ColumnReaders& readers, Row* passed);

 private:
  class Step;

  void adapt();

  ReaderContext& context_;
  std::vector<std::unique_ptr<Step>> steps_;
  std::vector<std::unique_ptr<Step>> masks_;
  /// In the order in which they run.
  std::vector<Step*> active_;
};

}  // namespace cerium::parquet
