#pragma once

#include <span>
#include <vector>

#include "execution/aggregate/group_cache.h"
#include "vector/vector_builder.h"

namespace cerium {

/// Numbers the distinct keys that it sees, from 0 in the order of their first rows, and keeps them.
/// It works in the cheapest of three modes that the keys allow:
///
///  - array: see GroupCache;
///  - packed: integer keys that fit in 64 bits together have a hash that loses nothing, so equal
///    hashes mean equal keys;
///  - hashed: equal hashes are checked against the stored keys.
class GroupTable {
 public:
  GroupTable(const std::vector<DataType>& keyTypes, const MemoryTrackerPtr& memory);

  Row size() const { return size_; }
  void reserve(size_t numGroups);

  /// Writes the group of each row, of which there are at most kVectorSize.
  void findOrAdd(std::span<const VectorPtr> keys, Row numRows, GroupId* groups);

  /// Hands over the keys, by group, and starts again with no groups.
  std::vector<VectorPtr> takeKeys();

 private:
  struct Slot {
    uint64_t hash;
    GroupId groupPlusOne;  ///< 0 in an empty slot.
  };

  void findOrAddInTable(std::span<const VectorPtr> keys, Row numRows, GroupId* groups);
  void findOrAddByHash(std::span<const VectorPtr> keys, const uint64_t* hashes,
                       std::span<const Row> rows, GroupId* groups);
  bool packKeys(std::span<const VectorPtr> keys, Row numRows, uint64_t* hashes) const;
  void stopPacking();
  Slot& slotFor(uint64_t hash);

  MemoryTrackerPtr memory_;
  std::vector<VectorBuilder> keys_;
  GroupCache cache_;
  TrackedArray<Slot> slots_;
  /// A hash's high bits choose its slot.
  int shift_ = 0;
  bool packed_;
  Row size_ = 0;
};

}  // namespace cerium
