#pragma once

#include "execution/sort/sort_rows.h"

namespace cerium {

/// Packs as much as fits of a row's sort keys into 128 bits, which compare as the rows do. Integers
/// take only the bits that their range needs.
class SortPrefixEncoder {
 public:
  SortPrefixEncoder(const Batch& batch, std::span<const SortKey> keys);

  /// How many of the first keys are equal in rows with equal prefixes.
  size_t numWholeKeys() const { return numWholeKeys_; }

  void encode(Row first, Row count, UInt128* prefixes) const;

 private:
  struct Field {
    VectorPtr column;
    SortKey key;
    /// The least value of a key that is stored as an integer of any width.
    Int128 min = 0;
    /// The bits of the whole value, and how many of the highest are kept.
    int valueBits = 0;
    int keptBits = 0;
    /// Whether different values have different codes.
    bool isLossless = true;
  };

  static Field describe(const VectorPtr& column, Row numRows, const SortKey& key);

  std::vector<Field> fields_;
  size_t numWholeKeys_ = 0;
};

}  // namespace cerium
