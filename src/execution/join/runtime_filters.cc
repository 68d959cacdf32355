#include "execution/join/runtime_filters.h"

#include "execution/join/bitmap.h"
#include "execution/join/join_index.h"
#include "execution/join/key_packer.h"
#include "execution/pipeline/parallel.h"
#include "vector/copy.h"
#include "vector/keys.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

/// Lists the selected rows that are not NULL and for which `test` gives 1.
template <class Test>
Row selectWhere(const Vector& values, const Selection& rows, Row* passed, Test test) {
  size_t count = 0;
  if (const uint8_t* nulls = values.nulls()) {
    rows.forEach([&](Row row) {
      passed[count] = row;
      count += nulls[row] == 0 ? test(row) : 0;
    });
  } else {
    rows.forEach([&](Row row) {
      passed[count] = row;
      count += test(row);
    });
  }
  return count;
}

std::optional<ValueFilter::Bounds> boundsOf(const DataType& type,
                                            const std::optional<IntegerRange>& range) {
  if (!range || range->empty()) return std::nullopt;
  return ValueFilter::Bounds{Value::ofInteger(type, range->min),
                             Value::ofInteger(type, range->max)};
}

class BitmapFilter final : public ValueFilter {
 public:
  BitmapFilter(const VectorPtr& column, Row numRows, IntegerRange range, ThreadPool& threads,
               const MemoryTrackerPtr& memory)
      : type_(column->type()),
        range_(range),
        present_(static_cast<uint64_t>(range.size()), memory) {
    const KeyPacker packer = *KeyPacker::create({range});
    parallelForRows(threads, numRows, [&](Row first, Row count) {
      std::array<uint64_t, kVectorSize> codes;
      packer.pack({&column, 1}, first, count, codes.data());
      present_.addAll(
          {codes.data(), std::remove(codes.data(), codes.data() + count, packer.numCodes())});
    });
  }

  std::optional<Bounds> bounds() const override { return boundsOf(type_, range_); }

  Row select(const Vector& values, const Selection& rows, Row* passed) const override {
    const uint64_t* words = present_.words().data();
    return visitIntegers(values, [&](const auto* integers) {
      return selectWhere(values, rows, passed,
                         [=, range = range_, end = static_cast<uint64_t>(range_.size())](Row row) {
                           const uint64_t offset = std::min(range.offsetOf(integers[row]), end);
                           return (words[offset / 64] >> (offset % 64)) & 1;
                         });
    });
  }

 private:
  DataType type_;
  IntegerRange range_;
  Bitmap present_;
};

/// Each value sets four bits of one word, so a test reads memory once. About 1% pass by mistake.
class BloomFilter final : public ValueFilter {
 public:
  BloomFilter(const VectorPtr& column, Row numRows, const std::optional<IntegerRange>& range,
              ThreadPool& threads, const MemoryTrackerPtr& memory)
      : bounds_(boundsOf(column->type(), range)),
        words_(memory, std::bit_ceil((size_t{numRows} / 4) + 64)),
        shift_(64 - std::countr_zero(words_.size())) {
    parallelForRows(threads, numRows, [&](Row first, Row count) {
      const VectorPtr part = slice(column, first, count);
      std::array<uint64_t, kVectorSize> hashes;
      hashKeys({&part, 1}, count, hashes.data());
      for (const uint64_t hash : std::span(hashes).first(count)) {
        std::atomic_ref(words_[hash >> shift_]).fetch_or(bitsOf(hash), std::memory_order_relaxed);
      }
    });
  }

  std::optional<Bounds> bounds() const override { return bounds_; }

  Row select(const Vector& values, const Selection& rows, Row* passed) const override {
    return visitStorage(values.storage(), [&]<class T> {
      return selectWhere(
          values, rows, passed,
          [keys = values.values<T>(), words = words_.data(), shift = shift_](Row row) {
            const uint64_t hash = hashKey(keys[row]);
            return (bitsOf(hash) & ~words[hash >> shift]) == 0 ? 1 : 0;
          });
    });
  }

 private:
  static uint64_t bitsOf(uint64_t hash) {
    const auto bit = [hash](int field) { return uint64_t{1} << ((hash >> (6 * field)) % 64); };
    return bit(0) | bit(1) | bit(2) | bit(3);
  }

  std::optional<Bounds> bounds_;
  TrackedArray<uint64_t> words_;
  int shift_;
};

/// Looks each value up, as a join would.
class IndexFilter final : public ValueFilter {
 public:
  explicit IndexFilter(const JoinIndex::Input& input)
      : bounds_(boundsOf(input.keys.columns.front()->type(), input.ranges.front())),
        index_(JoinIndex::build(input)) {}

  std::optional<Bounds> bounds() const override { return bounds_; }

  Row select(const Vector& values, const Selection& rows, Row* passed) const override {
    Row count = 0;
    for (Row first = 0; first < rows.size(); first += kVectorSize) {
      const Row size = std::min(kVectorSize, rows.size() - first);
      std::array<Row, kVectorSize> tested;
      for (Row i = 0; i < size; ++i) tested[i] = rows[first + i];
      VectorBuilder keys(values.type(), nullptr);
      keys.append(values, {tested.data(), size});
      std::array<Row, kVectorSize> matches;
      index_->findFirst({{keys.finish()}, size}, matches.data());
      for (Row i = 0; i < size; ++i) {
        if (matches[i] != JoinIndex::kNoRow) passed[count++] = tested[i];
      }
    }
    return count;
  }

 private:
  std::optional<Bounds> bounds_;
  std::unique_ptr<JoinIndex> index_;
};

}  // namespace

std::shared_ptr<const ValueFilter> makeRuntimeFilter(const VectorPtr& column, Row numRows,
                                                     const std::optional<IntegerRange>& range,
                                                     ThreadPool& threads,
                                                     const MemoryTrackerPtr& memory) {
  // A bitmap is the quicker test, so it is taken even where it is much the larger.
  const uint64_t maxBits = std::max(uint64_t{1} << 26, uint64_t{256} * numRows);
  if (range && range->size() <= maxBits) {
    return std::make_shared<BitmapFilter>(column, numRows, *range, threads, memory);
  }
  return std::make_shared<BloomFilter>(column, numRows, range, threads, memory);
}

std::shared_ptr<const ValueFilter> makeExactFilter(const VectorPtr& column, Row numRows,
                                                   const std::optional<IntegerRange>& range,
                                                   ThreadPool& threads,
                                                   const MemoryTrackerPtr& memory) {
  return std::make_shared<IndexFilter>(
      JoinIndex::Input{{{column}, numRows}, {uint8_t{0}}, {range}, threads, memory});
}

std::string_view formOf(const ValueFilter& filter) {
  if (dynamic_cast<const BitmapFilter*>(&filter) != nullptr) return "bitmap";
  return dynamic_cast<const BloomFilter*>(&filter) != nullptr ? "Bloom filter" : "key set";
}

}  // namespace cerium
