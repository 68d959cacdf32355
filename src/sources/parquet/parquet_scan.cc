#include "sources/parquet/parquet_scan.h"

#include "catalyst/expressions/attribute_set.h"
#include "sources/parquet/filter_chain.h"
#include "sources/parquet/leaf_reader.h"

namespace cerium::parquet {
namespace {

/// How many rows go through the filters together.
constexpr Row kWindowSize = 4 * kVectorSize;
/// The most rows to filter for the sake of one full batch. Their pages are held meanwhile.
constexpr Row kMaxBatchSpread = 32 * kWindowSize;

/// The rows below `numRows` that are in none of the `excluded`, with the first range last.
std::vector<RowRange> remainingRanges(Row numRows, std::vector<RowRange> excluded) {
  std::ranges::sort(excluded, std::greater(), &RowRange::end);
  std::vector<RowRange> ranges;
  Row end = numRows;
  for (const RowRange& range : excluded) {
    if (range.end < end) ranges.push_back({range.end, end});
    end = std::min(end, range.begin);
  }
  if (end > 0) ranges.push_back({0, end});
  return ranges;
}

}  // namespace

class ParquetScan::Reader final : public MorselReader {
 public:
  explicit Reader(const ParquetScan& scan)
      : scan_(scan),
        context_(scan.request_.memory, scan.metrics_),
        filters_(scan.request_, scan.columns_, context_) {
    for (const AttributePtr& column : scan.request_.output) {
      outputOrder_.push_back(*ordinalOf(column->exprId, scan.columns_));
    }
  }

  void open(size_t morsel) override {
    finishRowGroup();
    openFile(*scan_.morsels_[morsel].footer);
    rowGroup_ = scan_.morsels_[morsel].rowGroup;
    if (!filters_.start([&](size_t column) { return chunkRange(column); })) {
      context_.metrics->rowGroupsPruned.fetch_add(1, std::memory_order_relaxed);
      return;
    }
    prunePages();
    for (size_t i = 0; i < columns_.size(); ++i) {
      readers_.push_back(columns_[i] ? makeLeafReader(sourceOf(i), context_)
                                     : makeNullReader(scan_.columns_[i]->type));
    }
  }

  std::optional<Batch> next() override {
    const RowSet rows = nextRows();
    if (rows.empty()) {
      finishRowGroup();
      return std::nullopt;
    }
    Batch batch{.numRows = rows.size()};
    batch.columns.reserve(outputOrder_.size());
    absl::InlinedVector<VectorPtr, 16> vectors;
    for (size_t i = 0; i < scan_.numOutputColumns_; ++i)
      vectors.push_back(readers_[i]->consume(rows));
    for (const size_t column : outputOrder_) batch.columns.push_back(vectors[column]);
    return batch;
  }

 private:
  void openFile(const Footer& footer) {
    if (footer_ == &footer) return;
    footer_ = nullptr;
    file_ = reopen(footer);
    columns_.clear();
    for (const AttributePtr& column : scan_.columns_) {
      columns_.push_back(findColumn(footer, {column->name, column->type}, scan_.options_));
    }
    footer_ = &footer;
  }

  void finishRowGroup() {
    readers_.clear();
    unfiltered_.clear();
    numTaken_ = numSurvivors_ = 0;
  }

  ChunkSource sourceOf(size_t column) const {
    return {*file_, *footer_, rowGroup_, *columns_[column]};
  }

  ValueRange chunkRange(size_t column) const {
    if (!columns_[column]) return {.mayHaveValues = false};
    const ChunkSource source = sourceOf(column);
    return rangeOf(source.chunk().statistics, source.numRows(), source.column.converter);
  }

  void prunePages() {
    const auto pagesOf = [&](size_t column) {
      return columns_[column] ? readPageIndex(sourceOf(column)) : std::vector<PageRange>();
    };
    Row numRows = footer_->rowGroups[rowGroup_].numRows;
    unfiltered_ = remainingRanges(numRows, filters_.hopelessPages(pagesOf));
    for (const RowRange& range : unfiltered_) numRows -= range.end - range.begin;
    context_.metrics->rowsPruned.fetch_add(numRows, std::memory_order_relaxed);
  }

  RowSet takeUnfiltered(Row limit) {
    RowRange& range = unfiltered_.back();
    const RowSet rows = RowSet::range(range.begin, std::min(limit, range.end - range.begin));
    range.begin += rows.size();
    if (range.begin == range.end) unfiltered_.pop_back();
    return rows;
  }

  /// The rows of the next batch.
  RowSet nextRows() {
    if (numSurvivors_ - numTaken_ < kVectorSize && !unfiltered_.empty()) {
      if (filters_.isIdle() && numTaken_ == numSurvivors_) return takeUnfiltered(kVectorSize);
      findSurvivors();
    }
    const Row count = std::min(kVectorSize, numSurvivors_ - numTaken_);
    return RowSet::of(survivors_.data() + std::exchange(numTaken_, numTaken_ + count), count);
  }

  /// Filters windows until there are enough survivors for a batch.
  void findSurvivors() {
    numSurvivors_ -= numTaken_;
    std::memmove(survivors_.data(), survivors_.data() + numTaken_, numSurvivors_ * sizeof(Row));
    numTaken_ = 0;
    while (numSurvivors_ < kVectorSize && !unfiltered_.empty()) {
      const Row next = unfiltered_.back().begin;
      const Row firstWanted = numSurvivors_ > 0 ? survivors_.front() : next;
      if (next - firstWanted >= kMaxBatchSpread) break;
      for (size_t i = 0; i < readers_.size(); ++i) {
        readers_[i]->discardBefore(i < scan_.numOutputColumns_ ? firstWanted : next);
      }
      const Row size = filters_.isIdle() ? kVectorSize - numSurvivors_ : kWindowSize;
      numSurvivors_ += filters_.select(takeUnfiltered(size), readers_, &survivors_[numSurvivors_]);
    }
  }

  const ParquetScan& scan_;
  ReaderContext context_;
  FilterChain filters_;
  std::vector<size_t> outputOrder_;

  const Footer* footer_ = nullptr;
  std::unique_ptr<InputFile> file_;
  std::vector<std::optional<FileColumn>> columns_;

  size_t rowGroup_ = 0;
  ColumnReaders readers_;
  /// The rows that have yet to meet the filters, with the first range last.
  std::vector<RowRange> unfiltered_;
  /// The rows that have passed, of which the first `numTaken_` have been returned.
  std::array<Row, kVectorSize + kWindowSize> survivors_;
  Row numSurvivors_ = 0;
  Row numTaken_ = 0;
};

ParquetScan::ParquetScan(std::vector<FooterPtr> footers, ScanRequest request, ReadOptions options)
    : footers_(std::move(footers)), request_(std::move(request)), options_(options) {
  AttributeSet columns(request_.output);
  numOutputColumns_ = columns.size();
  columns.insertAll(referencesOf(request_.filters));
  for (const auto& runtime : request_.runtimeFilters) columns.insert(runtime.column);
  columns_ = columns.toVector();

  for (const FooterPtr& footer : footers_) {
    for (size_t i = 0; i < footer->rowGroups.size(); ++i) {
      if (footer->rowGroups[i].numRows > 0) morsels_.push_back({footer.get(), i});
    }
  }
}

std::unique_ptr<MorselReader> ParquetScan::newReader() { return std::make_unique<Reader>(*this); }

}  // namespace cerium::parquet
