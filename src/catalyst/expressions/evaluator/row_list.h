#pragma once

#include <cstdint>
#include <vector>

#include "vector/vector.h"

namespace cerium::evaluator {

/// Holds a narrowed selection, which is valid until the next is made. The rows to narrow may be
/// this list's own. No step branches on the data.
class RowList {
 public:
  template <class Test>
  Selection selectIf(const Selection& rows, Test test) {
    Row* const first = reserve(rows);
    Row* next = first;
    rows.forEach([&](Row row) {
      *next = row;
      next += test(row);
    });
    return {{first, next}, rows.extent()};
  }

  /// The rows whose flag, a 0 or a 1, is `wanted`, except those that `nulls` marks if it is given.
  Selection selectFlagged(const Selection& rows, const uint8_t* flags, bool wanted,
                          const uint8_t* nulls = nullptr);

  /// The rows of a vector in any encoding that are NULL, or those that are not.
  Selection selectNulls(const Selection& rows, const Vector& vector, bool wanted);

 private:
  Row* reserve(const Selection& rows) {
    if (buffer_.size() < rows.extent() * sizeof(Row)) buffer_ = Buffer(rows.extent() * sizeof(Row));
    return buffer_.data<Row>();
  }

  Buffer buffer_;
};

/// A flag for each row, to unite and subtract selections with.
class RowFlags {
 public:
  void reset(Row extent) { flags_.assign(extent, 0); }
  void set(const Selection& rows) {
    rows.forEach([flags = flags_.data()](Row row) { flags[row] = 1; });
  }
  const uint8_t* data() const { return flags_.data(); }

 private:
  std::vector<uint8_t> flags_;
};

}  // namespace cerium::evaluator
