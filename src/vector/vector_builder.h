#pragma once

#include <span>
#include <vector>

#include "vector/vector.h"

namespace cerium {

/// Collects rows of other vectors into a flat one, in its type's own storage. Strings and nested
/// values are copied, so the result keeps nothing else alive: this is how an operator stores rows.
class VectorBuilder {
 public:
  /// With a tracker, the rows are charged to it for as long as they live, here or in the result.
  explicit VectorBuilder(DataType type, MemoryTrackerPtr tracker = nullptr);

  Row size() const { return size_; }
  void reserve(size_t capacity);

  void append(const Vector& source, std::span<const Row> rows);
  void append(const Vector& source, Row offset, Row count);
  void appendNulls(Row count);
  void appendValue(const Value& value);

  /// The rows so far, and unset ones after them. It is valid until the next append.
  VectorPtr current();

  /// Hands over the rows, and starts again with none.
  VectorPtr finish();

 private:
  template <class Rows>
  void appendRows(const Vector& source, Row count, Rows rowAt);
  template <class Rows>
  void appendFlat(const Vector& source, Row count, Rows rowAt);
  void appendChildren(const Vector& source, Row row, Row targetRow);
  /// Copies the bytes of the `count` strings that were just written.
  void ownStrings(Row count);

  DataType type_;
  MemoryTrackerPtr tracker_;
  MutableVectorPtr vector_;
  std::shared_ptr<StringHeap> heap_;
  std::vector<VectorBuilder> children_;
  Reservation reservation_;
  Row size_ = 0;
};

}  // namespace cerium
