#pragma once

#include <span>
#include <vector>

#include "execution/operators/integer_keys.h"
#include "functions/function.h"

namespace cerium {

/// The array mode of a GroupTable. While every key is dictionary-encoded, constant or an integer of
/// small range, a row's codes are an index into an array that remembers its group, and nothing is
/// hashed. The array is only a cache in front of the table, so new dictionaries just empty it.
class GroupCache {
 public:
  explicit GroupCache(MemoryTrackerPtr memory) : entries_(std::move(memory)) {}

  /// Writes each row's index into `entries()`. Returns false if the keys do not suit an array.
  bool locate(std::span<const VectorPtr> keys, Row numRows, uint32_t* indices);

  /// One more than each index's group, or 0 where that is not known.
  GroupId* entries() { return entries_.data(); }

  /// For when the groups are numbered afresh.
  void clear();

 private:
  /// How one key's values map to the codes below `numCodes`.
  struct Domain {
    VectorPtr dictionary;
    /// An earlier key with the same indices, as the columns of one table of a join have. It speaks
    /// for this one, which then has one code.
    std::optional<size_t> leader;
    VectorPtr constant;
    /// With neither: these integers, and then NULL.
    IntegerRange range;
    uint32_t numCodes = 0;
  };

  bool encode(std::span<const VectorPtr> keys, Row numRows, uint32_t* indices) const;
  UInt128 adaptDomain(std::span<const VectorPtr> keys, size_t key, Row numRows);
  bool adaptTo(std::span<const VectorPtr> keys, Row numRows);

  static constexpr size_t kMaxEntries = size_t{1} << 18;
  /// Strings cost enough to hash and compare that a miss of the CPU's cache is the better deal.
  static constexpr size_t kMaxEntriesForStrings = size_t{1} << 22;

  std::vector<Domain> domains_;
  TrackedArray<GroupId> entries_;
  /// Keys that did not suit are not looked at again for some batches.
  int batchesToSkip_ = 0;
  /// How many more entries may be emptied. Rows earn that, so keys that keep changing cost little.
  size_t credit_ = 4 * kMaxEntriesForStrings;
};

}  // namespace cerium
