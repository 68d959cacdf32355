#pragma once

#include <absl/functional/function_ref.h>

#include <functional>
#include <memory>
#include <optional>

#include "sources/parquet/code_kernels.h"
#include "sources/parquet/row_set.h"
#include "vector/vector.h"

namespace cerium::parquet {

/// A filter on one column, with what has been learned of it in the current chunk.
struct ColumnTest {
  /// The rows of a vector that pass.
  std::function<Selection(const VectorPtr&)> evaluate;
  /// The share of the chunk's rows that is likely to get this far.
  double liveFraction = 1;

  std::optional<CodeSet> passingCodes;
  /// Some entry of the dictionary raised an error, which only a live row may do.
  bool needsRows = false;
};

/// Reads one column of one row group. Rows may be asked for in any order, and again, until they are
/// discarded.
class ColumnReader {
 public:
  virtual ~ColumnReader() = default;

  /// The values of 1 to kVectorSize rows.
  virtual VectorPtr read(RowSet rows) = 0;
  /// As `read`, and discards the rows before the last as it goes.
  virtual VectorPtr consume(RowSet rows) { return read(rows); }
  virtual void discardBefore(Row /*row*/) {}

  /// Writes the rows that pass to `passed`, and returns how many they are. `passed` may be the list
  /// of the rows, or lie before it.
  virtual Row select(RowSet rows, ColumnTest& test, Row* passed);
};

using ColumnReaders = std::vector<std::unique_ptr<ColumnReader>>;

/// Hides the deleted rows of one row group. It is given rows in their order, and each only once.
class RowMask {
 public:
  virtual ~RowMask() = default;

  /// As ColumnReader::select, for the rows that are not deleted.
  virtual Row select(RowSet rows, Row* passed) = 0;
};

using RowMasks = std::vector<std::unique_ptr<RowMask>>;

/// For a partition column, or one that the file lacks.
std::unique_ptr<ColumnReader> makeConstantReader(Value value);

/// Gives the place of each row in its file.
std::unique_ptr<ColumnReader> makeRowIndexReader(int64_t firstRow);

/// For a struct that is never NULL, and whose fields are not read from the file.
std::unique_ptr<ColumnReader> makeStructReader(DataType type, ColumnReaders fields);

/// As ColumnReader::select, where `evaluate` picks among up to kVectorSize rows by their indices.
Row selectInSlices(RowSet rows, absl::FunctionRef<Selection(RowSet)> evaluate, Row* passed);

}  // namespace cerium::parquet
