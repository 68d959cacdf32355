#pragma once

// The inner loops over dictionary codes.

#include <cstdint>
#include <span>
#include <vector>

#include "sources/parquet/row_set.h"

namespace cerium::parquet {

/// The entries of a dictionary that pass a filter.
class CodeSet {
 public:
  /// An empty set of codes below `numCodes`.
  explicit CodeSet(uint32_t numCodes);

  /// The code must be new.
  void insert(uint32_t code) {
    words_[code / 32] |= uint32_t{1} << (code % 32);
    ++size_;
  }
  bool empty() const { return size_ == 0; }
  bool isFull() const { return size_ == numCodes_; }

  /// Writes the rows whose codes are in the set to `passed`, and returns how many they are.
  /// `passed` may be the list of the rows, or lie before it.
  Row select(const uint32_t* codes, RowSet rows, Row* passed) const;

 private:
  std::vector<uint32_t> words_;
  uint32_t numCodes_;
  uint32_t size_ = 0;
};

uint32_t maxOf(std::span<const uint32_t> codes);

/// Copies the values at `indices[i] - base` to `out`. Each has 1, 2, 4, 8 or 16 bytes, and need not
/// be aligned.
void gatherValues(const void* values, size_t width, std::span<const uint32_t> indices,
                  uint32_t base, void* out);

/// As `gatherValues`, for codes at positions that never decrease. The
/// first position is that of `codes[0]`, and 16 codes past the last must be readable.
void compactCodes(const uint32_t* codes, std::span<const uint32_t> positions, uint32_t* out);

}  // namespace cerium::parquet
