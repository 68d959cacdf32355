#include "sources/parquet/code_kernels.h"

#include <bit>
#include <cstring>

#include "sources/parquet/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/parquet/code_kernels.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cerium::parquet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<uint32_t, 8>;

/// `wordsAt` looks up words of the bitmap by their indices.
template <class WordsAt>
HWY_INLINE Row selectWith(WordsAt wordsAt, const uint32_t* words, const uint32_t* codes,
                          RowSet rows, Row* passed) {
  const Lanes d;
  size_t count = 0;
  size_t i = 0;
  auto range = hn::Iota(d, rows.first());
  for (; i + hn::Lanes(d) <= rows.size(); i += hn::Lanes(d)) {
    const auto code = hn::LoadU(d, codes + i);
    const auto atTop = wordsAt(hn::ShiftRight<5>(code)) << hn::AndNot(code, hn::Set(d, 31));
    const auto passes =
        hn::RebindMask(d, hn::IsNegative(hn::BitCast(hn::RebindToSigned<Lanes>(), atTop)));
    const auto candidates = rows.isRange() ? range : hn::LoadU(d, rows.list() + i);
    count += hn::CompressStore(candidates, passes, d, passed + count);
    range += hn::Set(d, hn::Lanes(d));
  }
  for (; i < rows.size(); ++i) {
    passed[count] = rows[i];
    count += (words[codes[i] / 32] >> (codes[i] % 32)) & 1;
  }
  return count;
}

}  // namespace

Row selectCodes(const uint32_t* words, uint32_t numCodes, const uint32_t* codes, RowSet rows,
                Row* passed) {
  const Lanes d;
  if (numCodes <= 32 * hn::Lanes(d)) {
    const auto bitmap = hn::LoadU(d, words);
    const auto inRegister = [&](auto indices) HWY_ATTR {
      return hn::TableLookupLanes(bitmap, hn::IndicesFromVec(d, indices));
    };
    return selectWith(inRegister, words, codes, rows, passed);
  }
  const auto inMemory = [&](auto indices) HWY_ATTR {
    return hn::GatherIndex(d, words, hn::BitCast(hn::RebindToSigned<Lanes>(), indices));
  };
  return selectWith(inMemory, words, codes, rows, passed);
}

void pickNearbyCodes(const uint32_t* codes, std::span<const uint32_t> positions, uint32_t* out) {
  const Lanes d;
  const size_t step = hn::Lanes(d);
  const uint32_t base = positions.front();
  size_t i = 0;
  for (; i + step <= positions.size(); i += step) {
    const uint32_t first = positions[i];
    if (positions[i + step - 1] - first < 2 * step) [[likely]] {
      const uint32_t* near = codes + (first - base);
      const auto indices = hn::IndicesFromVec(d, hn::LoadU(d, &positions[i]) - hn::Set(d, first));
      hn::StoreU(
          hn::TwoTablesLookupLanes(d, hn::LoadU(d, near), hn::LoadU(d, near + step), indices), d,
          out + i);
    } else {
      for (size_t k = i; k < i + step; ++k) out[k] = codes[positions[k] - base];
    }
  }
  for (; i < positions.size(); ++i) out[i] = codes[positions[i] - base];
}

uint32_t maxCode(std::span<const uint32_t> codes) {
  const Lanes d;
  auto even = hn::Zero(d);
  auto odd = even;
  size_t i = 0;
  for (; i + (2 * hn::Lanes(d)) <= codes.size(); i += 2 * hn::Lanes(d)) {
    even = hn::Max(even, hn::LoadU(d, &codes[i]));
    odd = hn::Max(odd, hn::LoadU(d, &codes[i + hn::Lanes(d)]));
  }
  uint32_t largest = hn::ReduceMax(d, hn::Max(even, odd));
  for (; i < codes.size(); ++i) largest = std::max(largest, codes[i]);
  return largest;
}

}  // namespace cerium::parquet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cerium::parquet {
namespace {

/// A small bitmap is loaded as one whole vector.
constexpr size_t kMinWords = 8;

/// Plain loads: a gather instruction is no faster on most processors, and much slower on some.
template <size_t Width>
void gatherOfWidth(const char* values, std::span<const uint32_t> indices, size_t base, char* out) {
#pragma clang loop unroll_count(8) vectorize(disable)
  for (size_t i = 0; i < indices.size(); ++i) {
    std::memcpy(out + (i * Width), values + ((indices[i] - base) * Width), Width);
  }
}

}  // namespace

HWY_EXPORT(selectCodes);
HWY_EXPORT(pickNearbyCodes);
HWY_EXPORT(maxCode);

CodeSet::CodeSet(uint32_t numCodes)
    : words_(std::max<size_t>(kMinWords, (numCodes / 32) + 1)), numCodes_(numCodes) {}

Row CodeSet::select(const uint32_t* codes, RowSet rows, Row* passed) const {
  return HWY_DYNAMIC_DISPATCH(selectCodes)(words_.data(), numCodes_, codes, rows, passed);
}

void compactCodes(const uint32_t* codes, std::span<const uint32_t> positions, uint32_t* out) {
  // With wider gaps, too many groups of positions would reach past two vectors of codes.
  const size_t spread = positions.back() - positions.front() + 1;
  if (2 * spread <= 3 * positions.size()) {
    HWY_DYNAMIC_DISPATCH(pickNearbyCodes)(codes, positions, out);
  } else {
    gatherValues(codes, sizeof(uint32_t), positions, positions.front(), out);
  }
}

uint32_t maxOf(std::span<const uint32_t> codes) { return HWY_DYNAMIC_DISPATCH(maxCode)(codes); }

void gatherValues(const void* values, size_t width, std::span<const uint32_t> indices,
                  uint32_t base, void* out) {
  static constexpr std::array kGathers = {gatherOfWidth<1>, gatherOfWidth<2>, gatherOfWidth<4>,
                                          gatherOfWidth<8>, gatherOfWidth<16>};
  kGathers[std::countr_zero(width)](static_cast<const char*>(values), indices, base,
                                    static_cast<char*>(out));
}

}  // namespace cerium::parquet
#endif
