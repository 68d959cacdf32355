#pragma once

#include <cstdint>
#include <span>

namespace cerium {

/// A position in a vector.
using Row = uint32_t;

/// The most rows in a batch that flows between operators.
inline constexpr Row kVectorSize = 2048;

/// Some of the rows below `extent()`, in ascending order. It is a view, and does not own the list.
class Selection {
 public:
  static Selection all(Row extent) { return {nullptr, extent, extent}; }
  Selection(std::span<const Row> rows, Row extent)
      : Selection(rows.data(), static_cast<Row>(rows.size()), extent) {}

  Row size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Row extent() const { return extent_; }
  bool isAll() const { return size_ == extent_; }

  /// The list of rows. There may be none if `isAll()`.
  std::span<const Row> rows() const { return {rows_, size_}; }
  Row operator[](Row index) const { return isAll() ? index : rows_[index]; }

  template <class Visit>
  [[gnu::always_inline]] void forEach(Visit visit) const {
    if (isAll()) {
      for (Row row = 0, end = size_; row < end; ++row) visit(row);
    } else {
      for (const Row row : rows()) visit(row);
    }
  }

 private:
  Selection(const Row* rows, Row size, Row extent) : rows_(rows), size_(size), extent_(extent) {}

  const Row* rows_;
  Row size_;
  Row extent_;
};

}  // namespace cerium
