#include "sources/parquet/parquet_scan.h"

#include <absl/container/flat_hash_set.h>

#include "catalyst/expressions/attribute_set.h"
#include "sources/parquet/filter_chain.h"
#include "sources/parquet/parquet_errors.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

/// How many rows go through the filters together.
constexpr Row kWindowSize = 4 * kVectorSize;
/// The most rows to filter for the sake of one full batch. Their pages are held meanwhile.
constexpr Row kMaxBatchSpread = 32 * kWindowSize;
/// With more files than this, workers have enough to share without splitting the small ones.
constexpr size_t kFewFiles = 64;
constexpr uint64_t kSmallFile = 4 << 20;
/// In a row group of no more rows, the page index costs more than it can save.
constexpr Row kSmallRowGroup = 2 * kVectorSize;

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

void addChunks(const ColumnMapping& column, const RowGroup& group, std::vector<ByteRange>& chunks) {
  if (column.leaf) {
    const FileRange& pages = group.chunks[column.leaf->leaf].pages;
    chunks.push_back({pages.offset, pages.size});
  }
  for (const ColumnMapping& child : column.children) addChunks(child, group, chunks);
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
    const Morsel& next = scan_.morsels_[morsel];
    nextRowGroup_ = endRowGroup_ = next.rowGroup;
    if (morsel_ == nullptr || morsel_->file != next.file) openFile(next);
    morsel_ = &next;
    endRowGroup_ = next.footer ? next.rowGroup + 1 : footer_->rowGroups.size();
  }

  std::optional<Batch> next() override {
    RowSet rows = nextRows();
    for (; rows.empty(); rows = nextRows()) {
      reportAlteredValues();
      finishRowGroup();
      if (nextRowGroup_ == endRowGroup_) return std::nullopt;
      startRowGroup(nextRowGroup_++);
    }
    if (const Error* held = scan_.files_->heldError(morsel_->file)) throw Error(*held);
    Batch batch{.numRows = rows.size()};
    batch.columns.reserve(outputOrder_.size());
    absl::InlinedVector<VectorPtr, 16> vectors;
    for (size_t i = 0; i < scan_.numOutputColumns_; ++i)
      vectors.push_back(readers_[i]->consume(rows));
    for (const size_t column : outputOrder_) batch.columns.push_back(vectors[column]);
    reportAlteredValues();
    return batch;
  }

 private:
  void openFile(const Morsel& morsel) {
    morsel_ = nullptr;
    if (morsel.footer) {
      file_ = reopen(*morsel.footer);
      footer_ = morsel.footer;
    } else {
      ++scan_.request_.counters->filesOpened;
      file_ = std::make_unique<InputFile>(scan_.files_->at(morsel.file));
      const bool isEmpty = file_->version().size == 0 && scan_.files_->allowsEmptyFiles();
      footer_ = isEmpty ? std::make_shared<Footer>(file_->version())
                        : readFooter(*file_, errors::failedReadFile);
    }
    columns_.clear();
    for (const AttributePtr& column : scan_.columns_) {
      columns_.push_back(scan_.files_->map(morsel.file, *footer_, {column->name, column->type}));
    }
  }

  void startRowGroup(size_t rowGroup) {
    rowGroup_ = rowGroup;
    if (footer_->rowGroups[rowGroup].numRows == 0) return;
    if (!filters_.start([&](size_t column) { return chunkRange(column); })) {
      ++scan_.request_.counters->rowGroupsSkipped;
      return;
    }
    ++scan_.request_.counters->rowGroupsRead;
    prunePages();
    if (unfiltered_.empty()) return;
    if (file_->isRemote()) prefetchChunks();
    const OpenRowGroup group{*file_, *footer_, rowGroup_, context_};
    filters_.addMasks(scan_.files_->masksOf(morsel_->file, group));
    for (const ColumnMapping& column : columns_) readers_.push_back(group.newReader(column));
  }

  void prefetchChunks() const {
    std::vector<ByteRange> chunks;
    for (const ColumnMapping& column : columns_) {
      addChunks(column, footer_->rowGroups[rowGroup_], chunks);
    }
    file_->prefetch(std::move(chunks), scan_.request_.memory);
  }

  /// Each kind of loss counts once for a row group.
  void reportAlteredValues() {
    for (const FileColumn* column : context_.alteredColumns) {
      DataLoss loss = losses::alteredValues(column->name, column->converter.type());
      if (!reportedLosses_.insert(loss.kind).second) continue;
      scan_.warnings_->report(std::move(loss), {footer_->file.path, rowGroup_});
    }
    context_.alteredColumns.clear();
  }

  void finishRowGroup() {
    context_.alteredColumns.clear();
    reportedLosses_.clear();
    filters_.finish();
    readers_.clear();
    unfiltered_.clear();
    numTaken_ = numSurvivors_ = 0;
  }

  ChunkSource sourceOf(size_t column) const {
    return {*file_, *footer_, rowGroup_, *columns_[column].leaf};
  }

  ValueRange chunkRange(size_t column) const {
    if (columns_[column].isConstant()) return ValueRange::of(columns_[column].valueIfAbsent());
    if (columns_[column].isRowIndex) {
      const RowGroup& group = footer_->rowGroups[rowGroup_];
      return {.bounds = ValueFilter::Bounds{Value::ofLong(group.firstRow),
                                            Value::ofLong(group.firstRow + group.numRows - 1)},
              .mayHaveNulls = false};
    }
    if (!columns_[column].leaf) return {};
    const ChunkSource source = sourceOf(column);
    return rangeOf(source.chunk().statistics, source.numRows(), source.column.converter);
  }

  void prunePages() {
    Row numRows = footer_->rowGroups[rowGroup_].numRows;
    const auto pagesOf = [&](size_t column) {
      const bool usesIndex = columns_[column].leaf && numRows > kSmallRowGroup;
      return usesIndex ? readPageIndex(sourceOf(column)) : std::vector<PageRange>();
    };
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

  /// Null unless its file is open.
  const Morsel* morsel_ = nullptr;
  FooterPtr footer_;
  std::unique_ptr<InputFile> file_;
  std::vector<ColumnMapping> columns_;
  /// The morsel's row groups that have yet to start.
  size_t nextRowGroup_ = 0;
  size_t endRowGroup_ = 0;

  size_t rowGroup_ = 0;
  ColumnReaders readers_;
  absl::flat_hash_set<std::string> reportedLosses_;
  /// The rows that have yet to meet the filters, with the first range last.
  std::vector<RowRange> unfiltered_;
  /// The rows that have passed, of which the first `numTaken_` have been returned.
  std::array<Row, kVectorSize + kWindowSize> survivors_;
  Row numSurvivors_ = 0;
  Row numTaken_ = 0;
};

ParquetScan::ParquetScan(std::unique_ptr<ScannedFiles> files, ScanRequest request,
                         std::shared_ptr<ReadWarnings> warnings)
    : files_(std::move(files)), request_(std::move(request)), warnings_(std::move(warnings)) {
  AttributeSet columns(request_.output);
  numOutputColumns_ = columns.size();
  columns.insertAll(referencesOf(request_.filters));
  for (const auto& runtime : request_.runtimeFilters) columns.insert(runtime.column);
  columns_ = columns.toVector();
  planMorsels();
}

void ParquetScan::planMorsels() {
  std::vector<Morsel> files;
  for (size_t file = 0; file < files_->size(); ++file) files.push_back({file});
  const auto splits = [&](const Morsel& whole) {
    return files.size() <= kFewFiles || files_->at(whole.file).size > kSmallFile;
  };
  std::vector<const DataFile*> toSplit;
  for (const Morsel& whole : files) {
    if (splits(whole)) toSplit.push_back(&files_->at(whole.file));
  }
  const std::vector<FooterPtr> footers = tryReadFooters(toSplit, request_.threads);

  auto nextFooter = footers.begin();
  for (const Morsel& whole : files) {
    const FooterPtr footer = splits(whole) ? *nextFooter++ : nullptr;
    // A file that cannot be read stays whole, and raises when the query gets to it.
    if (!footer) {
      morsels_.push_back(whole);
      continue;
    }
    ++request_.counters->filesOpened;
    for (size_t i = 0; i < footer->rowGroups.size(); ++i) {
      if (footer->rowGroups[i].numRows > 0) morsels_.push_back({whole.file, footer, i});
    }
  }
}

std::unique_ptr<MorselReader> ParquetScan::newReader() { return std::make_unique<Reader>(*this); }

}  // namespace cerium::parquet
