#include "sources/parquet/hybrid_runs.h"

#include <algorithm>
#include <array>

#include "sources/parquet/byte_reader.h"
#include "sources/parquet/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/parquet/hybrid_runs.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cerium::parquet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Run = HybridRuns::Run;
using Lanes = hn::CappedTag<uint32_t, 8>;

/// Values are packed in groups of eight, which take `bitWidth` bytes.
constexpr uint32_t kGroup = 8;
/// The widest value that always lies within four bytes.
constexpr uint32_t kMaxVectorWidth = 25;

/// Where the values of a group lie. Each half of the group is loaded from its own first byte.
struct alignas(32) GroupLayout {
  std::array<uint8_t, 4 * kGroup> bytes;
  std::array<uint32_t, kGroup> shifts;
};

constexpr auto kLayouts = [] {
  std::array<GroupLayout, kMaxVectorWidth + 1> layouts{};
  for (uint32_t width = 0; width <= kMaxVectorWidth; ++width) {
    for (uint32_t i = 0; i < kGroup; ++i) {
      const uint32_t bit = (i * width) - (i < 4 ? 0 : width / 2 * 8);
      layouts[width].shifts[i] = bit % 8;
      for (uint32_t k = 0; k < 4; ++k) layouts[width].bytes[(4 * i) + k] = (bit / 8) + k;
    }
  }
  return layouts;
}();

HWY_INLINE uint32_t maskOf(uint32_t bitWidth) {
  return static_cast<uint32_t>((uint64_t{1} << bitWidth) - 1);
}

HWY_INLINE uint32_t packedValue(const uint8_t* bytes, size_t index, uint32_t bitWidth) {
  const size_t bit = index * bitWidth;
  return (loadUnaligned<uint64_t>(bytes + (bit / 8)) >> (bit % 8)) & maskOf(bitWidth);
}

/// The bytes of a group, for the vector that starts at its value `lane`.
template <class D>
HWY_INLINE hn::Vec<D> loadGroup(D d, const uint8_t* group, size_t lane, uint32_t bitWidth) {
  if constexpr (hn::MaxLanes(D()) == 4 * kGroup) {
    const hn::Half<D> half;
    return hn::Combine(d, hn::LoadU(half, group + (bitWidth / 2)), hn::LoadU(half, group));
  } else {
    return hn::LoadU(d, group + (lane == 0 ? 0 : bitWidth / 2));
  }
}

HWY_INLINE void unpackRun(const uint8_t* bytes, size_t index, size_t count, uint32_t bitWidth,
                          uint32_t* out) {
  for (; count > 0 && (index % kGroup != 0 || bitWidth > kMaxVectorWidth); --count) {
    *out++ = packedValue(bytes, index++, bitWidth);
  }
  if (count == 0) return;
  const Lanes d;
  const hn::Repartition<uint8_t, Lanes> d8;
  const auto mask = hn::Set(d, maskOf(bitWidth));
  for (size_t lane = 0; lane < kGroup; lane += hn::Lanes(d)) {
    const auto shuffle = hn::Load(d8, &kLayouts[bitWidth].bytes[4 * lane]);
    const auto shifts = hn::Load(d, &kLayouts[bitWidth].shifts[lane]);
    const uint8_t* group = bytes + (index / kGroup * bitWidth);
    for (size_t i = 0; i < count; i += kGroup, group += bitWidth) {
      const auto words = hn::TableLookupBytes(loadGroup(d8, group, lane, bitWidth), shuffle);
      hn::StoreU((hn::BitCast(d, words) >> shifts) & mask, d, out + i + lane);
    }
  }
}

}  // namespace

void unpackRuns(const Run* run, const uint8_t* bytes, uint32_t bitWidth, uint32_t position,
                uint32_t end, uint32_t* out) {
  const Lanes d;
  for (; position < end; ++run) {
    const size_t count = std::min(run->end, end) - position;
    if (run->isPacked) {
      unpackRun(bytes + run->content, position - run[-1].end, count, bitWidth, out);
    } else {
      const auto value = hn::Set(d, run->content);
      for (size_t i = 0; i < count; i += 2 * hn::Lanes(d)) {
        hn::StoreU(value, d, out + i);
        hn::StoreU(value, d, out + i + hn::Lanes(d));
      }
    }
    out += count;
    position += count;
  }
}

void extractFromRuns(const Run* run, const uint8_t* bytes, uint32_t bitWidth,
                     std::span<const uint32_t> positions, uint32_t base, uint32_t* out) {
  const size_t count = positions.size();
  for (size_t i = 0; i < count;) {
    while (positions[i] - base >= run->end) ++run;
    const uint32_t start = base + run[-1].end;
    const uint32_t end = base + run->end;
    const uint32_t content = run->content;
    if (run->isPacked) {
      for (; i < count && positions[i] < end; ++i) {
        out[i] = packedValue(bytes + content, positions[i] - start, bitWidth);
      }
    } else {
      for (; i < count && positions[i] < end; ++i) out[i] = content;
    }
  }
}

}  // namespace cerium::parquet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cerium::parquet {

HWY_EXPORT(unpackRuns);
HWY_EXPORT(extractFromRuns);

HybridRuns::HybridRuns(Bytes bytes, uint32_t bitWidth, uint32_t size)
    : bytes_(std::move(bytes)), bitWidth_(bitWidth) {
  checkFormat(bitWidth <= 32, "a bit width is above 32");
  runs_.reserve(64);
  runs_.push_back({});
  ByteReader input(bytes_.span());
  for (uint32_t position = 0; position < size;) {
    const uint64_t header = input.varint();
    const bool isPacked = (header & 1) != 0;
    const uint64_t length = std::min<uint64_t>(header >> 1, size) * (isPacked ? 8 : 1);
    checkFormat(length > 0, "a run is empty");
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(length, size - position));
    uint32_t content = 0;
    if (isPacked) {
      // Some writers leave out the padding of the last group.
      const size_t numBytes = ((size_t{count} * bitWidth) + 7) / 8;
      content = static_cast<uint32_t>(input.take(numBytes).data() - bytes_.data);
    } else {
      const size_t numBytes = (bitWidth + 7) / 8;
      content = loadUnaligned<uint32_t>(input.take(numBytes).data()) &
                ((uint64_t{1} << (8 * numBytes)) - 1);
    }
    position += count;
    runs_.push_back({position, content, isPacked});
  }
  runs_.push_back({.end = size + 1});
}

bool HybridRuns::isAll(uint32_t value) const {
  return std::all_of(runs_.begin() + 1, runs_.end() - 1,
                     [&](const Run& run) { return !run.isPacked && run.content == value; });
}

const HybridRuns::Run* HybridRuns::findRun(uint32_t position) const {
  return &*std::ranges::upper_bound(runs_, position, {}, &Run::end);
}

void HybridRuns::unpack(uint32_t first, uint32_t count, uint32_t* out) const {
  HWY_DYNAMIC_DISPATCH(unpackRuns)(findRun(first), bytes_.data, bitWidth_, first, first + count,
                                   out);
}

void HybridRuns::extract(std::span<const uint32_t> positions, uint32_t base, uint32_t* out) const {
  if (positions.empty()) return;
  const Run* run = findRun(positions.front() - base);
  HWY_DYNAMIC_DISPATCH(extractFromRuns)(run, bytes_.data, bitWidth_, positions, base, out);
}

}  // namespace cerium::parquet
#endif
