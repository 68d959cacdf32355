#pragma once

// Takes a column apart into its leaves, with the levels that put it together again. A field that
// cannot be NULL is required, and so are a variant's two parts.

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "sources/parquet/row_set.h"
#include "vector/vector.h"

namespace cerium::parquet {

/// The levels of a leaf's entries.
struct Levels {
  /// Empty if each entry has a value and is a row.
  std::span<const uint8_t> definitions;
  /// Empty outside lists.
  std::span<const uint8_t> repetitions;
  uint8_t maxDefinition = 0;
  uint8_t maxRepetition = 0;
};

struct ShreddedLeaf {
  const Vector& values;
  /// The rows of `values` that are not NULL, in the order of their entries.
  RowSet rows;
  Levels levels;
};

size_t numLeavesOf(const DataType& type);

/// Visits each leaf in order, for some rows of a vector that is flat at every depth, and whose
/// lists lie one after another, as a VectorBuilder makes them. Raises for a NULL in a required
/// field.
void shred(const Vector& column, const StructField& field, RowSet rows,
           absl::FunctionRef<void(const ShreddedLeaf&)> visit);

}  // namespace cerium::parquet
