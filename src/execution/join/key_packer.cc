#include "execution/join/key_packer.h"

#include <mutex>

#include "execution/pipeline/parallel.h"

namespace cerium {

IntegerRange findRange(const Vector& column, Row numRows, ThreadPool& threads) {
  IntegerRange range;
  std::mutex mutex;
  parallelForRows(threads, numRows, [&](Row first, Row count) {
    const IntegerRange part = IntegerRange::of(column, first, count);
    const std::scoped_lock lock(mutex);
    range.include(part);
  });
  return range;
}

std::optional<KeyPacker> KeyPacker::create(std::vector<IntegerRange> ranges) {
  UInt128 numCodes = 1;
  for (const IntegerRange& range : ranges) {
    numCodes *= range.size();
    if (numCodes >= std::numeric_limits<uint64_t>::max()) return std::nullopt;
  }
  return KeyPacker(std::move(ranges), static_cast<uint64_t>(numCodes));
}

void KeyPacker::pack(std::span<const VectorPtr> keys, Row first, Row count,
                     uint64_t* __restrict codes) const {
  const uint64_t invalid = numCodes_;
  if (keys.size() != 1) std::fill_n(codes, count, 0);
  for (size_t key = 0; key < keys.size(); ++key) {
    const IntegerRange range = ranges_[key];
    const auto size = static_cast<uint64_t>(range.size());
    visitIntegers(*keys[key], [&](const auto* values) {
      values += first;
      if (keys.size() == 1) {
        for (Row i = 0; i < count; ++i) codes[i] = std::min(range.offsetOf(values[i]), invalid);
        return;
      }
      for (Row i = 0; i < count; ++i) {
        const uint64_t offset = range.offsetOf(values[i]);
        codes[i] = offset >= size || codes[i] == invalid ? invalid : (codes[i] * size) + offset;
      }
    });
    if (const uint8_t* nulls = keys[key]->nulls()) {
      for (Row i = 0; i < count; ++i) codes[i] = nulls[first + i] != 0 ? invalid : codes[i];
    }
  }
}

}  // namespace cerium
