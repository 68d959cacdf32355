#include "catalyst/expressions/evaluator/row_list.h"

#include <array>
#include <cstring>

namespace cerium::evaluator {
namespace {

/// The flags of this many rows are taken in one step, as a word.
constexpr Row kGroupSize = sizeof(uint64_t);
constexpr uint64_t kLowBits = 0x0101'0101'0101'0101;

using RowGroup [[gnu::vector_size(kGroupSize * sizeof(Row))]] = Row;

/// For each byte, the positions of its set bits.
alignas(RowGroup) constexpr auto kSetBits = [] {
  std::array<std::array<Row, kGroupSize>, 256> table{};
  for (size_t bits = 0; bits < table.size(); ++bits) {
    size_t count = 0;
    for (Row position = 0; position < kGroupSize; ++position) {
      if ((bits >> position & 1) != 0) table[bits][count++] = position;
    }
  }
  return table;
}();

uint64_t loadWord(const uint8_t* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

/// Lists the rows of a group whose byte in `flags` is 1. It writes a whole group, however few they
/// are, which a Buffer's padding allows.
Row* appendGroup(uint64_t flags, const RowGroup& first, Row* next) {
  // One multiplication gathers the flags in the top byte, and another adds them up there.
  RowGroup rows;
  std::memcpy(&rows, &kSetBits[(flags * 0x0102'0408'1020'4080) >> 56], sizeof(rows));
  rows += first;
  std::memcpy(next, &rows, sizeof(rows));
  return next + ((flags * kLowBits) >> 56);
}

}  // namespace

Selection RowList::selectFlagged(const Selection& rows, const uint8_t* flags, bool wanted,
                                 const uint8_t* nulls) {
  const uint8_t inverts = wanted ? 0 : 1;
  const auto passes = [=](Row row) { return (flags[row] ^ inverts) & 1; };
  const auto passesAndIsKnown = [=](Row row) { return passes(row) & ~nulls[row]; };
  if (!rows.isAll()) return nulls ? selectIf(rows, passesAndIsKnown) : selectIf(rows, passes);

  Row* const first = reserve(rows);
  Row* next = first;
  const Row size = rows.size();
  Row row = 0;
  for (RowGroup start{}; row + kGroupSize <= size; row += kGroupSize, start += kGroupSize) {
    const uint64_t known = nulls ? kLowBits & ~loadWord(nulls + row) : kLowBits;
    next = appendGroup((loadWord(flags + row) ^ (inverts * kLowBits)) & known, start, next);
  }
  for (; row < size; ++row) {
    *next = row;
    next += nulls ? passesAndIsKnown(row) : passes(row);
  }
  return {{first, next}, size};
}

Selection RowList::selectNulls(const Selection& rows, const Vector& vector, bool wanted) {
  if (!vector.mayHaveNulls()) return wanted ? Selection({}, rows.extent()) : rows;
  if (!vector.isDictionary()) return selectFlagged(rows, vector.nulls(), wanted);
  return selectIf(rows, [=, nulls = vector.dictionary()->nulls(), indices = vector.indices()](
                            Row row) { return (nulls[indices[row]] != 0) == wanted; });
}

}  // namespace cerium::evaluator
