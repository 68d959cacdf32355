#include "execution/aggregate/group_cache.h"

namespace cerium {
namespace {

constexpr size_t kMaxEntries = size_t{1} << 18;
constexpr int kBatchesBetweenAttempts = 64;

/// Doubles a range that has had to grow, so that rising keys empty the cache only a few times.
IntegerRange withRoomToGrow(IntegerRange range) {
  const Int128 margin = static_cast<Int128>(range.size()) / 2;
  range.min = static_cast<int64_t>(
      std::max<Int128>(range.min - margin, std::numeric_limits<int64_t>::min()));
  range.max = static_cast<int64_t>(
      std::min<Int128>(range.max + margin, std::numeric_limits<int64_t>::max()));
  return range;
}

}  // namespace

bool GroupCache::locate(std::span<const VectorPtr> keys, Row numRows, uint32_t* indices) {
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

bool GroupCache::adaptTo(std::span<const VectorPtr> keys, Row numRows) {
  domains_.resize(keys.size());
  size_t numEntries = 1;
  for (size_t i = 0; i < keys.size(); ++i) {
    const Vector& key = *keys[i];
    Domain& domain = domains_[i];
    domain.dictionary = key.dictionary();
    UInt128 numCodes = 0;
    if (key.isDictionary()) {
      numCodes = key.dictionary()->size();
    } else if (isIntegerKey(key.type())) {
      const UInt128 sizeBefore = domain.range.size();
      domain.range.include(IntegerRange::of(key, 0, numRows));
      if (sizeBefore > 0 && domain.range.size() > sizeBefore) {
        domain.range = withRoomToGrow(domain.range);
      }
      numCodes = domain.range.size() + 1;
    }
    if (numCodes == 0 || numCodes * numEntries > kMaxEntries) return false;
    domain.numCodes = static_cast<uint32_t>(numCodes);
    numEntries *= domain.numCodes;
  }
  entries_.clear();
  entries_.resize(numEntries);
  return true;
}

}  // namespace cerium
