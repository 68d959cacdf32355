#include "sources/table/row_positions.h"

#include <roaring/roaring.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace cerium {
namespace {

struct FreeBucket {
  void operator()(roaring_bitmap_t* bucket) const { roaring_bitmap_free(bucket); }
};

/// The lower halves of the positions that share an upper half.
using Bucket = std::unique_ptr<roaring_bitmap_t, FreeBucket>;

uint32_t highOf(uint64_t position) { return position >> 32; }
uint32_t lowOf(uint64_t position) { return static_cast<uint32_t>(position); }

/// These take something off the front of `bytes`, if it is there and sound.
template <class T>
std::optional<T> takeNumber(std::string_view& bytes) {
  if (bytes.size() < sizeof(T)) return std::nullopt;
  T number;
  std::memcpy(&number, bytes.data(), sizeof(T));
  bytes.remove_prefix(sizeof(T));
  return number;
}

Bucket takeBucket(std::string_view& bytes) {
  const size_t size = roaring_bitmap_portable_deserialize_size(bytes.data(), bytes.size());
  if (size == 0) return nullptr;
  Bucket bucket(roaring_bitmap_portable_deserialize_safe(bytes.data(), size));
  bytes.remove_prefix(size);
  // The library reads within bounds, but it trusts that values are in order and counted right.
  const char* reason = nullptr;
  if (bucket && !roaring_bitmap_internal_validate(bucket.get(), &reason)) return nullptr;
  return bucket;
}

template <class T>
void appendNumber(std::string& bytes, T number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof(T));
}

}  // namespace

struct RowPositions::Bitmap {
  roaring_bitmap_t* findOrAdd(uint32_t high) {
    Bucket& bucket = buckets[high];
    if (!bucket) bucket.reset(roaring_bitmap_create());
    return bucket.get();
  }

  const roaring_bitmap_t* find(uint32_t high) const {
    const auto found = buckets.find(high);
    return found == buckets.end() ? nullptr : found->second.get();
  }

  bool take(uint32_t high, std::string_view& bytes) {
    const Bucket bucket = takeBucket(bytes);
    if (bucket) roaring_bitmap_or_inplace(findOrAdd(high), bucket.get());
    return bucket != nullptr;
  }

  std::map<uint32_t, Bucket> buckets;
};

RowPositions::RowPositions() : bitmap_(std::make_unique<Bitmap>()) {}
RowPositions::RowPositions(const RowPositions& other) : RowPositions() { addAll(other); }
RowPositions::RowPositions(RowPositions&& other) noexcept : RowPositions() {
  std::swap(bitmap_, other.bitmap_);
}
RowPositions::~RowPositions() = default;

RowPositions& RowPositions::operator=(RowPositions other) noexcept {
  std::swap(bitmap_, other.bitmap_);
  return *this;
}

std::optional<RowPositions> RowPositions::parse(std::string_view bytes) {
  const std::optional<uint64_t> numBuckets = takeNumber<uint64_t>(bytes);
  if (!numBuckets) return std::nullopt;
  RowPositions positions;
  std::optional<uint32_t> previous;
  for (uint64_t i = 0; i < *numBuckets; ++i) {
    const std::optional<uint32_t> high = takeNumber<uint32_t>(bytes);
    if (!high || high <= previous || !positions.bitmap_->take(*high, bytes)) return std::nullopt;
    previous = high;
  }
  // Delta pads a vector that is inline to a multiple of four bytes.
  if (bytes.find_first_not_of('\0') != std::string_view::npos) return std::nullopt;
  return positions;
}

std::string RowPositions::serialize() const {
  std::string bytes;
  uint64_t numBuckets = 0;
  for (const auto& [high, bucket] : bitmap_->buckets) {
    if (roaring_bitmap_is_empty(bucket.get())) continue;
    ++numBuckets;
    appendNumber(bytes, high);
    const Bucket compact(roaring_bitmap_copy(bucket.get()));
    roaring_bitmap_run_optimize(compact.get());
    const size_t start = bytes.size();
    bytes.resize(start + roaring_bitmap_portable_size_in_bytes(compact.get()));
    roaring_bitmap_portable_serialize(compact.get(), bytes.data() + start);
  }
  std::string header;
  appendNumber(header, numBuckets);
  return header + bytes;
}

bool RowPositions::addBitmap(uint32_t high, std::string_view bytes) {
  return bitmap_->take(high, bytes);
}

bool RowPositions::add(uint64_t position) {
  return roaring_bitmap_add_checked(bitmap_->findOrAdd(highOf(position)), lowOf(position));
}

void RowPositions::addAll(const RowPositions& other) {
  if (this == &other) return;
  for (const auto& [high, bucket] : other.bitmap_->buckets) {
    roaring_bitmap_or_inplace(bitmap_->findOrAdd(high), bucket.get());
  }
}

void RowPositions::removeAll(const RowPositions& other) {
  if (this == &other) return bitmap_->buckets.clear();
  for (const auto& [high, bucket] : bitmap_->buckets) {
    if (const auto* removed = other.bitmap_->find(high)) {
      roaring_bitmap_andnot_inplace(bucket.get(), removed);
    }
  }
}

bool RowPositions::contains(uint64_t position) const {
  const auto* bucket = bitmap_->find(highOf(position));
  return bucket != nullptr && roaring_bitmap_contains(bucket, lowOf(position));
}

bool RowPositions::intersects(const RowPositions& other) const {
  return std::ranges::any_of(bitmap_->buckets, [&](const auto& entry) {
    const auto* bucket = other.bitmap_->find(entry.first);
    return bucket != nullptr && roaring_bitmap_intersect(entry.second.get(), bucket);
  });
}

uint64_t RowPositions::size() const {
  uint64_t count = 0;
  for (const auto& [high, bucket] : bitmap_->buckets) {
    count += roaring_bitmap_get_cardinality(bucket.get());
  }
  return count;
}

size_t RowPositions::byteSize() const {
  size_t size = 0;
  for (const auto& [high, bucket] : bitmap_->buckets) {
    size += roaring_bitmap_portable_size_in_bytes(bucket.get());
  }
  return size;
}

void RowPositions::forEach(absl::FunctionRef<void(uint64_t)> visit) const {
  forEachBetween(0, UINT64_MAX, visit);
}

void RowPositions::forEachBetween(uint64_t first, uint64_t last,
                                  absl::FunctionRef<void(uint64_t)> visit) const {
  const auto& buckets = bitmap_->buckets;
  for (auto entry = buckets.lower_bound(highOf(first)); entry != buckets.end(); ++entry) {
    roaring_uint32_iterator_t lows;
    roaring_iterator_init(entry->second.get(), &lows);
    if (entry->first == highOf(first))
      roaring_uint32_iterator_move_equalorlarger(&lows, lowOf(first));
    for (; lows.has_value; roaring_uint32_iterator_advance(&lows)) {
      const uint64_t position = (uint64_t{entry->first} << 32) | lows.current_value;
      if (position > last) return;
      visit(position);
    }
  }
}

}  // namespace cerium
