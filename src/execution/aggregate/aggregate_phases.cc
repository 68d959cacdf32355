#include "execution/aggregate/aggregate_phases.h"

namespace cerium {
namespace {

constexpr Row kMaxPartialGroups = 160 * 1024;
/// A table is worth its cost if it leaves at most this share of the rows that runs alone leave.
constexpr double kWorthwhileReduction = 0.6;
/// For how many tables' worth of rows a verdict against the table holds.
constexpr size_t kBypassFactor = 32;

/// Small partitions are aggregated together, until they have this many rows.
constexpr size_t kMinRowsPerMorsel = 8 * size_t{kVectorSize};

class PartitionScan final : public Scan {
 public:
  PartitionScan(std::shared_ptr<RowCollector> input, AggregatorFactory newAggregator)
      : input_(std::move(input)), newAggregator_(std::move(newAggregator)) {
    for (size_t partition = 0; partition < input_->numPartitions(); ++partition) {
      if (morsels_.empty() || morsels_.back().numRows >= kMinRowsPerMorsel) {
        morsels_.push_back({.first = partition});
      }
      morsels_.back().end = partition + 1;
      morsels_.back().numRows += input_->numRows(partition);
    }
  }

  size_t numMorsels() const override { return morsels_.size(); }
  std::unique_ptr<MorselReader> newReader() override { return std::make_unique<Reader>(*this); }

 private:
  struct Morsel {
    size_t first = 0;
    size_t end = 0;
    size_t numRows = 0;
  };

  class Reader final : public MorselReader {
   public:
    explicit Reader(const PartitionScan& scan) : scan_(scan) {}

    void open(size_t index) override {
      // A morsel that was cut short leaves its groups behind.
      if (!isDrained_ || !aggregator_) aggregator_ = scan_.newAggregator_();
      isDrained_ = false;
      const Morsel& morsel = scan_.morsels_[index];
      aggregator_->reserve(std::min<size_t>(morsel.numRows, kMaxPartialGroups));
      for (size_t partition = morsel.first; partition < morsel.end; ++partition) {
        for (Batch& batch : scan_.input_->takeBatches(partition)) {
          aggregator_->add(std::exchange(batch, {}));
        }
      }
    }

    std::optional<Batch> next() override {
      std::optional<Batch> batch = aggregator_->drain();
      isDrained_ = !batch;
      return batch;
    }

   private:
    const PartitionScan& scan_;
    std::unique_ptr<Aggregator> aggregator_;
    bool isDrained_ = true;
  };

  std::shared_ptr<RowCollector> input_;
  AggregatorFactory newAggregator_;
  std::vector<Morsel> morsels_;
};

}  // namespace

PartialAggregateOperator::Table& PartialAggregateOperator::tableFor(const Batch& batch) {
  const int64_t set = setColumn_ ? batch.columns[*setColumn_]->valueAt(0).asInt64() : 0;
  Table& table = tables_[tableOfSet_.emplace(set, tableOfSet_.size() % kMaxTables).first->second];
  if (!table.aggregator) table.aggregator = newAggregator_();
  return table;
}

Flow PartialAggregateOperator::push(const Batch& batch) {
  Table& table = tableFor(batch);
  Aggregator& aggregator = *table.aggregator;
  if (table.numRowsToBypass > 0) {
    const Batch runs = aggregator.aggregateRuns(batch);
    const double runReduction = static_cast<double>(runs.numRows) / batch.numRows;
    table.numRowsToBypass -= std::min<size_t>(table.numRowsToBypass, batch.numRows);
    if (table.reduction < kWorthwhileReduction * runReduction) table.numRowsToBypass = 0;
    return emit(runs);
  }
  aggregator.add(batch);
  table.numRows += batch.numRows;
  if (aggregator.numGroups() >= kMaxPartialGroups) {
    table.reduction = aggregator.numGroups() / static_cast<double>(table.numRows);
    table.numRowsToBypass = kBypassFactor * table.numRows;
    flush(table);
  }
  return Flow::kMore;
}

void PartialAggregateOperator::endMorsel() {
  if (keepOrder_) finish();
}

void PartialAggregateOperator::finish() {
  for (Table& table : tables_) flush(table);
}

void PartialAggregateOperator::flush(Table& table) {
  if (std::exchange(table.numRows, 0) == 0) return;
  while (const std::optional<Batch> groups = table.aggregator->drain()) emit(*groups);
}

std::unique_ptr<Scan> scanAggregatedPartitions(std::shared_ptr<RowCollector> input,
                                               AggregatorFactory newAggregator) {
  return std::make_unique<PartitionScan>(std::move(input), std::move(newAggregator));
}

}  // namespace cerium
