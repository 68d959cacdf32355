#include "execution/window/sorted_groups.h"

#include <numeric>

#include "execution/aggregate/group_table.h"
#include "execution/pipeline/parallel.h"
#include "execution/sort/sort_prefix.h"
#include "vector/copy.h"

namespace cerium {
namespace {

/// Small partitions are sorted together, until they have this many rows.
constexpr size_t kMinRowsPerSort = 8 * size_t{kVectorSize};
/// A group of more rows is worth a parallel sort.
constexpr Row kMaxRowsOfSmallGroup = 32 * kVectorSize;

/// Sorts the rows of one morsel. Group keys, which are often several strings, are hashed once for
/// each row and compared only among the distinct ones. After that a group is a small integer.
class GroupSorter {
 public:
  GroupSorter(const GroupOrder& order, ThreadPool& threads, const MemoryTrackerPtr& memory)
      : order_(order), threads_(threads), memory_(memory) {}

  /// Returns all the rows in one batch, and their order.
  std::pair<Batch, TrackedArray<Row>> sort(std::vector<Batch> batches, Row numRows) const {
    const MutableVectorPtr groups = Vector::makeFlat(kIntegerType, numRows);
    groups->charge(Reservation(memory_, numRows * sizeof(GroupId)));
    const Row numGroups = numberGroups(batches, {groups->mutableValues<GroupId>(), numRows});
    Batch all = concatenate(std::move(batches), numRows);
    TrackedArray<Row> rows = sortNumbered(all, groups, numGroups);
    return {std::move(all), std::move(rows)};
  }

 private:
  /// Gives each row the position of its key among the sorted distinct keys, and counts those.
  Row numberGroups(const std::vector<Batch>& batches, std::span<GroupId> groups) const {
    if (order_.groupColumns.empty()) {
      std::ranges::fill(groups, 0);
      return 1;
    }
    std::vector<DataType> types;
    std::vector<SortKey> ascending;
    for (const size_t column : order_.groupColumns) {
      ascending.push_back({.ordinal = types.size()});
      types.push_back(batches.front().columns[column]->type());
    }
    GroupTable table(types, memory_);
    GroupId* next = groups.data();
    for (const Batch& batch : batches) {
      std::vector<VectorPtr> keys;
      for (const size_t column : order_.groupColumns) keys.push_back(batch.columns[column]);
      table.findOrAdd(keys, batch.numRows, next);
      next += batch.numRows;
    }

    const Row numGroups = table.size();
    const TrackedArray<Row> sorted =
        sortRows({table.takeKeys(), numGroups}, ascending, threads_, memory_);
    TrackedArray<GroupId> positions(memory_, numGroups);
    for (Row i = 0; i < numGroups; ++i) positions[sorted[i]] = i;
    for (GroupId& group : groups) group = positions[group];
    return numGroups;
  }

  Batch concatenate(std::vector<Batch> batches, Row numRows) const {
    Batch all{.numRows = numRows};
    for (size_t column = 0; column < batches.front().columns.size(); ++column) {
      VectorBuilder builder(batches.front().columns[column]->type(), memory_);
      builder.reserve(numRows);
      for (Batch& batch : batches) {
        builder.append(*std::exchange(batch.columns[column], nullptr), 0, batch.numRows);
      }
      all.columns.push_back(builder.finish());
    }
    return all;
  }

  /// A counting sort by group, and then a sort of each group.
  TrackedArray<Row> sortNumbered(const Batch& all, const VectorPtr& groups, Row numGroups) const {
    const std::span groupOf(groups->values<GroupId>(), all.numRows);
    TrackedArray<Row> ends(memory_, numGroups);
    for (const GroupId group : groupOf) ++ends[group];
    if (!order_.sortKeys.empty() && std::ranges::max(ends) > kMaxRowsOfSmallGroup) {
      Batch numbered = all;
      numbered.columns.push_back(groups);
      std::vector<SortKey> keys = {{.ordinal = all.columns.size()}};
      keys.append_range(order_.sortKeys);
      return sortRows(numbered, keys, threads_, memory_);
    }
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), Row{0});
    TrackedArray<Row> rows(memory_, all.numRows);
    for (Row row = 0; row < all.numRows; ++row) rows[ends[groupOf[row]]++] = row;
    if (!order_.sortKeys.empty()) sortEachGroup(all, ends, rows);
    return rows;
  }

  void sortEachGroup(const Batch& all, std::span<const Row> ends, std::span<Row> rows) const {
    const SortPrefixEncoder encoder(all, order_.sortKeys);
    TrackedArray<UInt128> prefixes(memory_, all.numRows);
    parallelForRows(threads_, all.numRows,
                    [&](Row first, Row count) { encoder.encode(first, count, &prefixes[first]); });
    const auto tieKeys = std::span(order_.sortKeys).subspan(encoder.numWholeKeys());
    const bool areShort = std::ranges::max(prefixes) <= std::numeric_limits<uint32_t>::max();

    std::vector<uint64_t> packed;
    Row begin = 0;
    for (const Row end : ends) {
      const std::span<Row> group = rows.subspan(begin, end - begin);
      begin = end;
      if (areShort && tieKeys.empty()) {
        // A prefix and its row make one integer.
        packed.clear();
        for (const Row row : group) packed.push_back((prefixes[row] << 32) | row);
        std::ranges::sort(packed);
        std::ranges::copy(packed, group.begin());
        continue;
      }
      std::ranges::sort(group, [&](Row left, Row right) {
        if (prefixes[left] != prefixes[right]) return prefixes[left] < prefixes[right];
        const std::weak_ordering order = compareRows(tieKeys, all, left, all, right);
        return order == 0 ? left < right : order < 0;
      });
    }
  }

  const GroupOrder& order_;
  ThreadPool& threads_;
  const MemoryTrackerPtr& memory_;
};

class SortedGroupScan final : public Scan {
 public:
  SortedGroupScan(std::shared_ptr<RowCollector> input, GroupOrder order, size_t numColumns,
                  ThreadPool& threads, MemoryTrackerPtr memory)
      : input_(std::move(input)),
        order_(std::move(order)),
        numColumns_(numColumns),
        memory_(std::move(memory)),
        sorter_(order_, threads, memory_) {
    for (size_t partition = 0; partition < input_->numPartitions(); ++partition) {
      const size_t numRows = input_->numRows(partition);
      if (numRows == 0) continue;
      if (morsels_.empty() || morsels_.back().numRows >= kMinRowsPerSort) morsels_.emplace_back();
      morsels_.back().partitions.push_back(partition);
      morsels_.back().numRows += numRows;
      if (morsels_.back().numRows >= std::numeric_limits<int32_t>::max()) {
        throw errors::notImplemented("more than 2^31 rows in one partition of a window or a group");
      }
    }
  }

  size_t numMorsels() const override { return morsels_.size(); }
  std::unique_ptr<MorselReader> newReader() override { return std::make_unique<Reader>(*this); }

 private:
  struct Morsel {
    std::vector<size_t> partitions;
    size_t numRows = 0;
  };

  class Reader final : public MorselReader {
   public:
    explicit Reader(const SortedGroupScan& scan) : scan_(scan), order_(scan.memory_) {}

    void open(size_t index) override {
      const Morsel& morsel = scan_.morsels_[index];
      std::vector<Batch> batches;
      for (const size_t partition : morsel.partitions) {
        batches.append_range(scan_.input_->takeBatches(partition));
      }
      std::tie(rows_, order_) = scan_.sorter_.sort(std::move(batches), morsel.numRows);
      rows_.columns.resize(scan_.numColumns_);
      next_ = 0;
    }

    std::optional<Batch> next() override {
      const Row count = std::min(kVectorSize, rows_.numRows - next_);
      if (count > 0) return gather(rows_, {&order_[std::exchange(next_, next_ + count)], count});
      rows_ = {};
      return std::nullopt;
    }

   private:
    const SortedGroupScan& scan_;
    Batch rows_;
    TrackedArray<Row> order_;
    Row next_ = 0;
  };

  std::shared_ptr<RowCollector> input_;
  GroupOrder order_;
  size_t numColumns_;
  MemoryTrackerPtr memory_;
  GroupSorter sorter_;
  std::vector<Morsel> morsels_;
};

}  // namespace

std::unique_ptr<Scan> scanSortedGroups(std::shared_ptr<RowCollector> input, GroupOrder order,
                                       size_t numColumns, ThreadPool& threads,
                                       MemoryTrackerPtr memory) {
  return std::make_unique<SortedGroupScan>(std::move(input), std::move(order), numColumns, threads,
                                           std::move(memory));
}

}  // namespace cerium
