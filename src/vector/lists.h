#pragma once

// Taking nested vectors apart, and putting them together.

#include <absl/functional/function_ref.h>

#include <optional>

#include "vector/vector.h"

namespace cerium {

/// One field of a struct vector in any encoding. It is NULL wherever its struct is.
VectorPtr fieldOf(const VectorPtr& structs, size_t ordinal, const Selection& rows);

/// The first `size` rows of a flat array or map vector, over other children of the same length.
VectorPtr withChildren(const Vector& lists, Row size, DataType type,
                       std::vector<VectorPtr> children);

/// The number of a vector's elements, if a Row can count them. Otherwise it raises.
Row checkedElementCount(size_t count);

/// Lays the elements of some rows' arrays or maps end to end, so that one call of a kernel can work
/// on them all.
class ListLayout {
 public:
  /// `sizeOf` gives nothing for a NULL. The rows that are not selected are NULL too.
  ListLayout(const Selection& rows, absl::FunctionRef<std::optional<Row>(Row)> sizeOf);
  /// With the sizes that a flat vector's lists have.
  ListLayout(const Vector& lists, const Selection& rows);

  Row numElements() const { return parents_.size(); }
  /// The row that each element belongs to.
  std::span<const Row> parents() const { return parents_; }
  /// The rows that are not NULL.
  std::span<const Row> rows() const { return rows_; }
  ListRange rangeOf(Row row) const { return ranges_[row]; }

  /// One child of a flat vector, in this layout. Where a list is shorter, NULLs follow it.
  VectorPtr elementsOf(const Vector& lists, size_t child) const;
  /// Each element's position in its list, as an INT.
  VectorPtr positions() const;

  /// The arrays or maps of these children, which are in this layout.
  VectorPtr build(DataType type, std::vector<VectorPtr> children) const;

 private:
  std::vector<Row> rows_;
  std::vector<ListRange> ranges_;
  TrackedArray<Row> parents_;
};

}  // namespace cerium
