#include "execution/aggregate/group_cache.h"

#include "vector/keys.h"

namespace cerium {
namespace {

constexpr size_t kCreditPerRow = 16;
constexpr int kBatchesBetweenAttempts = 64;

/// Doubles a range that has had to grow, so that rising keys empty the cache only a few times.
IntegerRange withRoomToGrow(IntegerRange range) {
  constexpr UInt128 kFewValues = 16;
  const Int128 margin = range.size() <= kFewValues ? 0 : static_cast<Int128>(range.size()) / 2;
  range.min = static_cast<int64_t>(
      std::max<Int128>(range.min - margin, std::numeric_limits<int64_t>::min()));
  range.max = static_cast<int64_t>(
      std::min<Int128>(range.max + margin, std::numeric_limits<int64_t>::max()));
  return range;
}

bool haveSameIndices(const Vector& left, const Vector& right, Row numRows) {
  return std::equal(left.indices(), left.indices() + numRows, right.indices());
}

}  // namespace

bool GroupCache::locate(std::span<const VectorPtr> keys, Row numRows, uint32_t* indices) {
  credit_ += kCreditPerRow * numRows;
  if (batchesToSkip_ > 0) {
    --batchesToSkip_;
    return false;
  }
  if (!domains_.empty() && encode(keys, numRows, indices)) return true;
  if (adaptTo(keys, numRows)) return encode(keys, numRows, indices);
  clear();
  batchesToSkip_ = kBatchesBetweenAttempts;
  return false;
}

void GroupCache::clear() {
  domains_.clear();
  entries_.clear();
}

bool GroupCache::encode(std::span<const VectorPtr> keys, Row numRows,
                        uint32_t* __restrict indices) const {
  std::fill_n(indices, numRows, 0);
  uint32_t stride = 1;
  for (size_t i = 0; i < keys.size(); stride *= domains_[i++].numCodes) {
    const Vector& key = *keys[i];
    const Domain& domain = domains_[i];
    if (key.dictionary() != domain.dictionary) return false;
    if (domain.leader) {
      if (!haveSameIndices(key, *keys[*domain.leader], numRows)) return false;
      continue;
    }
    if (domain.constant) {
      if (!key.isConstant() || compareKeys(key, 0, *domain.constant, 0) != 0) return false;
      continue;
    }
    if (key.isDictionary()) {
      const Row* codes = key.indices();
      for (Row row = 0; row < numRows; ++row) indices[row] += codes[row] * stride;
      continue;
    }
    const IntegerRange range = domain.range;
    const uint32_t nullCode = domain.numCodes - 1;
    const uint8_t* nulls = key.nulls();
    bool outside = false;
    visitIntegers(key, [&](const auto* values) {
      for (Row row = 0; row < numRows; ++row) {
        const bool isNull = nulls != nullptr && nulls[row] != 0;
        const uint64_t offset = range.offsetOf(values[row]);
        outside |= !isNull && offset >= nullCode;
        indices[row] += (isNull ? nullCode : static_cast<uint32_t>(offset)) * stride;
      }
    });
    if (outside) return false;
  }
  return true;
}

/// Returns the number of the key's codes, or 0 if it does not suit an array.
UInt128 GroupCache::adaptDomain(std::span<const VectorPtr> keys, size_t key, Row numRows) {
  const Vector& values = *keys[key];
  Domain& domain = domains_[key];
  domain = {.dictionary = values.dictionary(), .range = domain.range};
  if (values.isDictionary()) {
    for (size_t other = 0; other < key && !domain.leader; ++other) {
      if (keys[other]->isDictionary() && haveSameIndices(values, *keys[other], numRows)) {
        domain.leader = other;
      }
    }
    return domain.leader ? 1 : values.dictionary()->size();
  }
  if (!isIntegerKey(values.type())) {
    if (values.isConstant()) domain.constant = keys[key];
    return domain.constant ? 1 : 0;
  }
  const UInt128 sizeBefore = domain.range.size();
  domain.range.include(IntegerRange::of(values, 0, numRows));
  if (sizeBefore > 0 && domain.range.size() > sizeBefore) {
    domain.range = withRoomToGrow(domain.range);
  }
  return domain.range.size() + 1;
}

bool GroupCache::adaptTo(std::span<const VectorPtr> keys, Row numRows) {
  const bool hasStrings = std::ranges::any_of(
      keys, [](const VectorPtr& key) { return key->storage() == Storage::kString; });
  const size_t maxEntries = std::min(credit_, hasStrings ? kMaxEntriesForStrings : kMaxEntries);
  domains_.resize(keys.size());
  size_t numEntries = 1;
  for (size_t key = 0; key < keys.size(); ++key) {
    const UInt128 numCodes = adaptDomain(keys, key, numRows);
    if (numCodes == 0 || numCodes * numEntries > maxEntries) return false;
    domains_[key].numCodes = static_cast<uint32_t>(numCodes);
    numEntries *= domains_[key].numCodes;
  }
  credit_ -= numEntries;
  entries_.clear();
  entries_.resize(numEntries);
  return true;
}

}  // namespace cerium
