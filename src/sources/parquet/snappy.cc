// A Snappy stream is a series of elements, each a literal or a copy of earlier output. Columns
// compress to very short ones, so the time goes into finding where each starts: that takes a load
// and some arithmetic, all of which wait for the element before.
//
// So vector code first decodes a block of input as if an element started at every byte. Walking the
// real elements then waits for one load in every two, and no branch depends on their kind.

#include "sources/parquet/snappy.h"

#include <array>

#include "base/memory.h"
#include "sources/parquet/byte_reader.h"
#include "sources/parquet/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sources/parquet/snappy.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cerium::parquet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr const char* kDamaged = "its Snappy data is damaged";

/// The low two bits of an element's first byte.
enum Kind : uint8_t { kLiteral, kCopy1, kCopy2, kCopy4 };

/// The most output of an element on the fast path, which always moves this many bytes.
constexpr size_t kMove = 16;
/// Positions in a block, and those that its last elements lead to, fit in a byte.
constexpr size_t kBlockSize = 224;
/// How far from a block's start the fast path may read, and how much it may write for a block.
constexpr size_t kBlockReach = kBlockSize + kMove + 1;
constexpr size_t kBlockOutput = kBlockSize / 2 * kMove;
/// So many copies from the last kMove bytes of output make a block worth a history.
constexpr size_t kManyNearCopies = 16;

using ByteLanes = hn::CappedTag<uint8_t, 32>;
using Window = hn::Full128<uint8_t>;

/// For each position in a block, the element that would start there.
struct alignas(64) Elements {
  /// Zero for one that needs the general path, and past the block's end.
  std::array<uint8_t, 256> lengths{};
  /// The positions of the next element, and of the one after it.
  std::array<uint8_t, 256> next{};
  std::array<uint8_t, 256> afterNext;
  /// Zero for a literal.
  std::array<uint16_t, 256> offsets;
};

HWY_INLINE hn::Vec<ByteLanes> all(size_t value) {
  return hn::Set(ByteLanes(), static_cast<uint8_t>(value));
}

/// Returns about how many elements copy from the last kMove bytes of output.
HWY_INLINE size_t decodeBlock(const uint8_t* input, Elements& elements) {
  const ByteLanes d;
  size_t numNearCopies = 0;
  for (size_t i = 0; i < kBlockSize; i += hn::Lanes(d)) {
    const auto tag = hn::LoadU(d, input + i);
    const auto kind = tag & all(3);
    const auto upper = hn::ShiftRight<2>(tag);
    const auto isLiteral = kind == all(kLiteral);
    const auto isCopy1 = kind == all(kCopy1);

    const auto length = hn::IfThenElse(isCopy1, (upper & all(7)) + all(4), upper + all(1));
    const auto low = hn::IfThenZeroElse(isLiteral, hn::LoadU(d, input + i + 1));
    const auto high = hn::IfThenZeroElse(
        isLiteral, hn::IfThenElse(isCopy1, hn::ShiftRight<5>(tag), hn::LoadU(d, input + i + 2)));
    const auto advance = hn::IfThenElse(isLiteral, length, kind);
    const auto isClose = hn::AndNot(isLiteral, high == all(0));
    const auto overlaps = hn::And(isClose, low < length);
    const auto isLong = hn::Max(length, advance + all(1)) > all(kMove);
    const auto isRare = hn::Or(overlaps, hn::Or(kind == all(kCopy4), isLong));

    hn::Store(hn::IfThenZeroElse(isRare, length), d, &elements.lengths[i]);
    hn::Store(hn::Iota(d, i + 1) + advance, d, &elements.next[i]);
    hn::StoreInterleaved2(low, high, d, reinterpret_cast<uint8_t*>(&elements.offsets[i]));
    numNearCopies += hn::CountTrue(d, hn::AndNot(isRare, hn::And(isClose, low <= all(kMove))));
  }
  // The next element starts within these 16 positions or the following 16.
  for (size_t i = 0; i < kBlockSize; i += hn::Lanes(d)) {
    const auto next = hn::Load(d, &elements.next[i]);
    const auto index = next & all(15);
    const auto isHere = (next ^ hn::Iota(d, i)) < all(16);
    hn::Store(hn::IfThenElse(isHere, hn::TableLookupBytes(next, index),
                             hn::TableLookupBytes(hn::LoadU(d, &elements.next[i + 16]), index)),
              d, &elements.afterNext[i]);
  }
  return numNearCopies;
}

/// Moves a short element's bytes through memory.
struct MemoryMover {
  HWY_INLINE explicit MemoryMover(const uint8_t* /*out*/) {}

  HWY_INLINE void move(const uint8_t* literal, size_t offset, size_t /*length*/, uint8_t* out) {
    const uint8_t* source = __builtin_unpredictable(offset == 0) ? literal : out - offset;
    hn::StoreU(hn::LoadU(Window(), source), Window(), out);
  }
};

/// Keeps the last bytes of output in a register. Sorted numbers each copy from the one before, and
/// a load that spans two stores has to wait until both reach the cache.
class HistoryMover {
 public:
  HWY_INLINE explicit HistoryMover(const uint8_t* out)
      : history_(hn::LoadU(Window(), out - kMove)) {}

  HWY_INLINE void move(const uint8_t* literal, size_t offset, size_t length, uint8_t* out) {
    const uint8_t* source = __builtin_unpredictable(offset <= kMove) ? literal : out - offset;
    const size_t nearOffset = __builtin_unpredictable(offset <= kMove) ? offset : 0;
    const auto loaded = hn::LoadU(Window(), source);
    const auto indices = slide(2 * kMove - nearOffset);
    const auto bytes = hn::IfThenElse(
        hn::RebindMask(Window(), hn::IsNegative(hn::BitCast(hn::Full128<int8_t>(), indices))),
        loaded, hn::TableLookupBytesOr0(history_, indices));
    hn::StoreU(bytes, Window(), out);
    history_ = hn::TableLookupBytesOr0(history_, slide(kMove + length)) |
               hn::TableLookupBytesOr0(bytes, slide(length));
  }

 private:
  /// Indices that move a vector's bytes down by `position - kMove`, with zeros for the rest.
  HWY_INLINE static hn::Vec<Window> slide(size_t position) {
    alignas(64) static constexpr auto kIndices = [] {
      std::array<uint8_t, 3 * kMove> indices{};
      for (size_t i = 0; i < indices.size(); ++i) indices[i] = i / kMove == 1 ? i - kMove : 0x80;
      return indices;
    }();
    return hn::LoadU(Window(), &kIndices[position]);
  }

  hn::Vec<Window> history_;
};

/// Row n repeats the first n bytes of a vector.
alignas(16) constexpr auto kPatterns = [] {
  std::array<std::array<uint8_t, 16>, 16> patterns{};
  for (size_t period = 1; period < 16; ++period) {
    for (size_t i = 0; i < 16; ++i) patterns[period][i] = i % period;
  }
  return patterns;
}();

/// Copies from `offset` bytes back, where the source may run into what is being written.
HWY_INLINE void copyFromBehind(uint8_t* out, size_t offset, size_t length) {
  const hn::Full128<uint8_t> d;
  if (offset >= 16) {
    for (size_t i = 0; i < length; i += 16) hn::StoreU(hn::LoadU(d, out + i - offset), d, out + i);
    return;
  }
  const auto pattern =
      hn::TableLookupBytes(hn::LoadU(d, out - offset), hn::Load(d, kPatterns[offset].data()));
  const size_t step = 15 - kPatterns[offset][15];
  // Filling the whole padding, whatever the length, saves a branch that cannot be predicted.
  const size_t end = std::max(length, Buffer::kPadding - 15);
  for (size_t i = 0; i < end; i += step) hn::StoreU(pattern, d, out + i);
}

class Decoder {
 public:
  Decoder(std::span<const uint8_t> input, std::span<uint8_t> output)
      : in_(input.data()), inEnd_(in_ + input.size()), out_(output.data()), size_(output.size()) {}

  HWY_INLINE void run() {
    Elements elements;
    while (static_cast<size_t>(inEnd_ - in_) >= kBlockReach && hasRoomForBlock()) {
      const uint8_t* block = in_;
      const bool keepsHistory =
          decodeBlock(block, elements) >= kManyNearCopies && written_ >= kMove;
      do {
        in_ = block + (keepsHistory ? copyShortElements<HistoryMover>(block, elements)
                                    : copyShortElements<MemoryMover>(block, elements));
        if (in_ < block + kBlockSize) copyAnyElement();
      } while (in_ < block + kBlockSize && hasRoomForBlock());
    }
    while (in_ < inEnd_) copyAnyElement();
    checkFormat(written_ == size_, kDamaged);
  }

 private:
  HWY_INLINE bool hasRoomForBlock() const { return size_ - written_ >= kBlockOutput; }

  /// Returns the position of the first element that it leaves.
  template <class Mover>
  HWY_INLINE size_t copyShortElements(const uint8_t* block, const Elements& elements) {
    Mover mover(out_ + written_);
    const auto copy = [&](size_t position) HWY_ATTR {
      const size_t length = elements.lengths[position];
      if (length == 0) return false;
      const size_t offset = elements.offsets[position];
      checkFormat(offset <= written_, kDamaged);
      mover.move(block + position + 1, offset, length, out_ + written_);
      written_ += length;
      return true;
    };
    for (size_t position = in_ - block;; position = elements.afterNext[position]) {
      if (!copy(position)) return position;
      if (!copy(elements.next[position])) return elements.next[position];
    }
  }

  HWY_INLINE void copyAnyElement() {
    const size_t tag = *in_++;
    size_t length = (tag >> 2) + 1;
    size_t offset = 0;
    if ((tag & 3) == kLiteral) {
      if (length > 60) length = readNumber(length - 60) + 1;
      checkFormat(length <= static_cast<size_t>(inEnd_ - in_) && written_ + length <= size_,
                  kDamaged);
      std::memcpy(out_ + written_, in_, length);
      in_ += length;
    } else {
      offset = readNumber(size_t{1} << ((tag & 3) - 1));
      if ((tag & 3) == kCopy1) {
        length = ((tag >> 2) & 7) + 4;
        offset |= (tag >> 5) << 8;
      }
      checkFormat(offset > 0 && offset <= written_ && written_ + length <= size_, kDamaged);
      copyFromBehind(out_ + written_, offset, length);
    }
    written_ += length;
  }

  HWY_INLINE size_t readNumber(size_t numBytes) {
    checkFormat(numBytes <= static_cast<size_t>(inEnd_ - in_), kDamaged);
    const size_t number = loadUnaligned<uint32_t>(in_) & ((size_t{1} << (8 * numBytes)) - 1);
    in_ += numBytes;
    return number;
  }

  const uint8_t* in_;
  const uint8_t* inEnd_;
  uint8_t* out_;
  size_t size_;
  size_t written_ = 0;
};

}  // namespace

void decodeElements(std::span<const uint8_t> input, std::span<uint8_t> output) {
  Decoder(input, output).run();
}

}  // namespace cerium::parquet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cerium::parquet {

HWY_EXPORT(decodeElements);

void decompressSnappy(std::span<const uint8_t> input, std::span<uint8_t> output) {
  ByteReader reader(input);
  checkFormat(reader.varint() == output.size(), "its Snappy data is not of the stated size");
  HWY_DYNAMIC_DISPATCH(decodeElements)(reader.take(reader.remaining()), output);
}

bool isOneSnappyLiteral(std::span<const uint8_t> input, size_t size) {
  ByteReader reader(input);
  if (input.size() <= size || reader.varint() != size || size == 0) return false;
  const size_t tag = reader.read<uint8_t>();
  if ((tag & 3) != 0) return false;
  size_t last = tag >> 2;
  if (last >= 60) {
    const std::span<const uint8_t> bytes = reader.take(last - 59);
    last = 0;
    std::memcpy(&last, bytes.data(), bytes.size());
  }
  return last + 1 == size && reader.remaining() == size;
}

}  // namespace cerium::parquet
#endif
