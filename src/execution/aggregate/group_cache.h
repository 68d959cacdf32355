#pragma once

#include <span>
#include <vector>

#include "execution/operators/integer_keys.h"
#include "functions/function.h"

namespace cerium {

/// The array mode of a GroupTable. While every key is dictionary-encoded or an integer of small
/// range, a row's codes are an index into an array that remembers its group, and nothing is hashed.
/// The array is only a cache in front of the table, so new dictionaries just empty it.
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
    /// Without a dictionary: these integers, and then NULL.
    IntegerRange range;
    uint32_t numCodes = 0;
  };

  bool encode(std::span<const VectorPtr> keys, Row numRows, uint32_t* indices) const;
  bool adaptTo(std::span<const VectorPtr> keys, Row numRows);

  std::vector<Domain> domains_;
  TrackedArray<GroupId> entries_;
  /// Keys that did not suit are not looked at again for some batches.
  int batchesToSkip_ = 0;
};

}  // namespace cerium
