#include "execution/sort/sort_rows.h"

#include "execution/pipeline/parallel.h"
#include "execution/sort/sort_prefix.h"
#include "vector/keys.h"

namespace cerium {
namespace {

struct Entry {
  uint64_t high;
  uint64_t low;
  Row row;
};

/// A total order, because the rows' positions break ties.
struct EntryLess {
  bool operator()(const Entry& left, const Entry& right) const {
    if (left.high != right.high) return left.high < right.high;
    if (left.low != right.low) return left.low < right.low;
    if (!tieKeys.empty()) {
      const std::weak_ordering order = compareRows(tieKeys, *batch, left.row, *batch, right.row);
      if (order != 0) return order < 0;
    }
    return left.row < right.row;
  }

  const Batch* batch;
  std::span<const SortKey> tieKeys;
};

constexpr size_t kRowsPerRange = size_t{1} << 13;
constexpr size_t kMaxRanges = 256;
constexpr size_t kSamplesPerRange = 32;

/// Entries that cut the rest into ranges of about equal size.
std::vector<Entry> chooseBounds(std::span<const Entry> entries, size_t numRanges, EntryLess less) {
  std::vector<Entry> sample(numRanges * kSamplesPerRange);
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = entries[mixBits(i) % entries.size()];
  std::ranges::sort(sample, less);
  std::vector<Entry> bounds;
  for (size_t range = 1; range < numRanges; ++range) {
    bounds.push_back(sample[range * kSamplesPerRange]);
  }
  return bounds;
}

/// Moves the entries into ranges that follow each other, and returns where each starts and the last
/// one ends. This is the range exchange of a parallel sort.
std::vector<size_t> partitionByRange(TrackedArray<Entry>& entries, size_t numRanges, EntryLess less,
                                     ThreadPool& threads, const MemoryTrackerPtr& memory) {
  const std::vector<Entry> bounds = chooseBounds(entries, numRanges, less);
  const size_t numSlices = threads.numThreads();
  const auto forEachSlice = [&](auto visit) {
    threads.parallelFor(numSlices, [&](size_t slice) {
      const size_t end = entries.size() * (slice + 1) / numSlices;
      for (size_t i = entries.size() * slice / numSlices; i < end; ++i) visit(slice, i);
    });
  };

  TrackedArray<uint8_t> rangeOf(memory, entries.size());
  std::vector<std::array<size_t, kMaxRanges>> cursors(numSlices);
  forEachSlice([&](size_t slice, size_t i) {
    rangeOf[i] = std::ranges::upper_bound(bounds, entries[i], less) - bounds.begin();
    ++cursors[slice][rangeOf[i]];
  });

  std::vector<size_t> starts = {0};
  for (size_t range = 0; range < numRanges; ++range) {
    size_t position = starts.back();
    for (auto& cursor : cursors) position += std::exchange(cursor[range], position);
    starts.push_back(position);
  }
  TrackedArray<Entry> moved(memory, entries.size());
  forEachSlice([&](size_t slice, size_t i) { moved[cursors[slice][rangeOf[i]]++] = entries[i]; });
  entries = std::move(moved);
  return starts;
}

}  // namespace

std::weak_ordering compareRows(std::span<const SortKey> keys, const Batch& left, Row leftRow,
                               const Batch& right, Row rightRow) {
  for (const SortKey& key : keys) {
    const Vector& first = *left.columns[key.ordinal];
    const Vector& second = *right.columns[key.ordinal];
    const std::weak_ordering order = compareKeys(first, leftRow, second, rightRow);
    if (order == 0) continue;
    const bool byNull = first.isNull(leftRow) || second.isNull(rightRow);
    return (byNull ? !key.nullsFirst : key.descending) ? 0 <=> order : order;
  }
  return std::weak_ordering::equivalent;
}

TrackedArray<Row> sortRows(const Batch& batch, std::span<const SortKey> keys, ThreadPool& threads,
                           const MemoryTrackerPtr& memory) {
  const SortPrefixEncoder encoder(batch, keys);
  TrackedArray<Entry> entries(memory, batch.numRows);
  parallelForRows(threads, batch.numRows, [&](Row first, Row count) {
    std::array<UInt128, kVectorSize> prefixes;
    encoder.encode(first, count, prefixes.data());
    for (Row i = 0; i < count; ++i) {
      entries[first + i] = {static_cast<uint64_t>(prefixes[i] >> 64),
                            static_cast<uint64_t>(prefixes[i]), first + i};
    }
  });

  const EntryLess less{&batch, keys.subspan(encoder.numWholeKeys())};
  const size_t numRanges = std::min(entries.size() / kRowsPerRange, kMaxRanges);
  const std::vector<size_t> starts =
      numRanges > 1 ? partitionByRange(entries, numRanges, less, threads, memory)
                    : std::vector<size_t>{0, entries.size()};

  TrackedArray<Row> rows(memory, batch.numRows);
  threads.parallelFor(starts.size() - 1, [&](size_t range) {
    std::sort(entries.data() + starts[range], entries.data() + starts[range + 1], less);
    for (size_t i = starts[range]; i < starts[range + 1]; ++i) rows[i] = entries[i].row;
  });
  return rows;
}

}  // namespace cerium
