#pragma once

#include "sources/table/file_schema.h"
#include "vector/vector.h"

namespace cerium {

/// What a file holds of a column, or of a part of a nested one.
struct ColumnMetrics {
  /// With the NULLs. A struct's field is NULL where the struct is.
  int64_t numValues = 0;
  int64_t numNulls = 0;
  int64_t numNans = 0;
  int64_t sizeInBytes = 0;
  /// Of a primitive that is in no array or map: the least and the greatest that are not NULL or
  /// NaN. They are not cut short, and -0.0 is less than 0.0.
  std::optional<Value> min;
  std::optional<Value> max;
  /// One for each of the type's `fields`.
  std::vector<ColumnMetrics> children;

  /// Counts some rows of a vector that is flat at every depth. It leaves the sizes alone.
  void add(const Vector& column, const FieldMapping& mapping, Row offset, Row count);
  /// Takes the sizes off the front of those of a Parquet file's leaves.
  void takeSizes(const DataType& type, std::span<const int64_t>& leafSizes);
};

}  // namespace cerium
