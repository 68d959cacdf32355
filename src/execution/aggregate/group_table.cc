#include "execution/aggregate/group_table.h"

#include "execution/operators/consecutive_rows.h"
#include "vector/copy.h"
#include "vector/keys.h"

namespace cerium {
namespace {

constexpr size_t kMaxPackedKeys = 4;
constexpr size_t kPrefetchDistance = 16;

/// Different keys with the same 64-bit hash are told apart by trying the next hash of this series.
uint64_t nextHash(uint64_t hash) { return mixBits(hash + 1); }

/// One-to-one, and spreads every bit into the high ones.
uint64_t scramble(uint64_t packed) { return (packed ^ (packed >> 32)) * 0x9E3779B97F4A7C15; }

}  // namespace

GroupTable::GroupTable(const std::vector<DataType>& keyTypes, const MemoryTrackerPtr& memory)
    : memory_(memory),
      cache_(memory),
      slots_(memory),
      packed_(keyTypes.size() <= kMaxPackedKeys && std::ranges::all_of(keyTypes, isIntegerKey)) {
  for (const DataType& type : keyTypes) keys_.emplace_back(type, memory);
}

void GroupTable::reserve(size_t numGroups) {
  const size_t capacity = std::bit_ceil(std::max<size_t>(numGroups * 3 / 2 + 1, 16));
  if (capacity <= slots_.size()) return;
  const TrackedArray<Slot> old = std::exchange(slots_, TrackedArray<Slot>(memory_, capacity));
  shift_ = 64 - std::countr_zero(capacity);
  if (size_ == 0) return;
  for (const Slot& slot : old) {
    if (slot.groupPlusOne != 0) slotFor(slot.hash) = slot;
  }
}

void GroupTable::findOrAdd(std::span<const VectorPtr> keys, Row numRows, GroupId* groups) {
  std::array<uint32_t, kVectorSize> indices;
  if (!cache_.locate(keys, numRows, indices.data())) {
    findOrAddInTable(keys, numRows, groups);
    return;
  }

  constexpr GroupId kUnknown = GroupId{0} - 1;
  GroupId* entries = cache_.entries();
  GroupId highest = 0;
  for (Row row = 0; row < numRows; ++row) {
    groups[row] = entries[indices[row]] - 1;
    highest = std::max(highest, groups[row]);
  }
  if (highest != kUnknown) return;

  // Only the first row of each unknown entry goes to the table.
  std::vector<Row> firstRows;
  for (Row row = 0; row < numRows; ++row) {
    if (entries[indices[row]] != 0) continue;
    entries[indices[row]] = kUnknown;
    firstRows.push_back(row);
  }
  const Batch missing = gather(Batch{{keys.begin(), keys.end()}, numRows}, firstRows);
  findOrAddInTable(missing.columns, missing.numRows, groups);
  for (Row i = 0; i < missing.numRows; ++i) entries[indices[firstRows[i]]] = groups[i] + 1;
  for (Row row = 0; row < numRows; ++row) groups[row] = entries[indices[row]] - 1;
}

std::vector<VectorPtr> GroupTable::takeKeys() {
  std::vector<VectorPtr> keys;
  for (VectorBuilder& key : keys_) keys.push_back(key.finish());
  std::ranges::fill(slots_, Slot{});
  cache_.clear();
  size_ = 0;
  return keys;
}

void GroupTable::findOrAddInTable(std::span<const VectorPtr> keys, Row numRows, GroupId* groups) {
  reserve(size_t{size_} + numRows);
  std::array<uint64_t, kVectorSize> hashes;
  if (packed_ && !packKeys(keys, numRows, hashes.data())) stopPacking();
  if (!packed_) hashKeys(keys, numRows, hashes.data());

  std::span<const Row> rows = consecutiveRows(numRows);
  findOrAddByHash(keys, hashes.data(), rows, groups);
  if (packed_) return;

  std::vector<Row> collided;
  std::vector<GroupId> candidates;
  for (std::span<const GroupId> found(groups, numRows);; found = candidates) {
    std::array<uint8_t, kVectorSize> equal;
    std::fill_n(equal.begin(), rows.size(), 1);
    for (size_t i = 0; i < keys.size(); ++i) {
      matchKeys(*keys[i], rows, *keys_[i].current(), found, equal.data());
    }
    if (std::memchr(equal.data(), 0, rows.size()) == nullptr) return;

    std::vector<Row> stillCollided;
    for (size_t i = 0; i < rows.size(); ++i) {
      if (equal[i] == 0) stillCollided.push_back(rows[i]);
    }
    rows = collided = std::move(stillCollided);
    for (const Row row : rows) hashes[row] = nextHash(hashes[row]);
    findOrAddByHash(keys, hashes.data(), rows, groups);
    candidates.clear();
    for (const Row row : rows) candidates.push_back(groups[row]);
  }
}

void GroupTable::findOrAddByHash(std::span<const VectorPtr> keys, const uint64_t* hashes,
                                 std::span<const Row> rows, GroupId* __restrict groups) {
  std::array<Row, kVectorSize> newRows;
  Row numNew = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (i + kPrefetchDistance < rows.size()) {
      __builtin_prefetch(&slots_[hashes[rows[i + kPrefetchDistance]] >> shift_]);
    }
    const Row row = rows[i];
    Slot& slot = slotFor(hashes[row]);
    if (slot.groupPlusOne == 0) {
      newRows[numNew++] = row;
      slot = {hashes[row], size_ + numNew};
    }
    groups[row] = slot.groupPlusOne - 1;
  }
  if (numNew == 0) return;
  for (size_t i = 0; i < keys.size(); ++i) keys_[i].append(*keys[i], {newRows.data(), numNew});
  size_ += numNew;
}

/// The slot that holds `hash`, or else the empty one where it belongs.
inline GroupTable::Slot& GroupTable::slotFor(uint64_t hash) {
  size_t position = hash >> shift_;
  while (slots_[position].groupPlusOne != 0 && slots_[position].hash != hash) {
    position = (position + 1) & (slots_.size() - 1);
  }
  return slots_[position];
}

/// Gives each key an equal share of 64 bits. Returns false if a value does not fit, or is NULL.
bool GroupTable::packKeys(std::span<const VectorPtr> keys, Row numRows,
                          uint64_t* __restrict hashes) const {
  const size_t bits = 64 / keys.size();
  const uint64_t mask = ~uint64_t{0} >> (64 - bits);
  const uint64_t bias = (mask / 2) + 1;  // Brings small negative values into the share too.
  uint64_t allBits = 0;
  std::fill_n(hashes, numRows, 0);
  for (size_t i = 0; i < keys.size(); ++i) {
    const VectorPtr key = flatten(keys[i], Selection::all(numRows));
    if (key->nulls() && std::memchr(key->nulls(), 1, numRows)) return false;
    visitIntegers(*key, [&](const auto* values) {
      for (Row row = 0; row < numRows; ++row) {
        const uint64_t biased = static_cast<uint64_t>(int64_t{values[row]}) + bias;
        allBits |= biased;
        hashes[row] |= biased << (i * bits);
      }
    });
  }
  for (Row row = 0; row < numRows; ++row) hashes[row] = scramble(hashes[row]);
  return (allBits & ~mask) == 0;
}

void GroupTable::stopPacking() {
  packed_ = false;
  if (size_ == 0) return;
  std::vector<VectorPtr> stored;
  for (VectorBuilder& key : keys_) stored.push_back(key.current());
  TrackedArray<uint64_t> hashes(memory_, size_);
  hashKeys(stored, size_, hashes.data());
  std::ranges::fill(slots_, Slot{});
  for (GroupId group = 0; group < size_; ++group) {
    uint64_t hash = hashes[group];
    while (slotFor(hash).groupPlusOne != 0) hash = nextHash(hash);
    slotFor(hash) = {hash, group + 1};
  }
}

}  // namespace cerium
