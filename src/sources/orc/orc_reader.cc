#include "sources/orc/orc_reader.h"

#include "sources/orc/batch_importer.h"
#include "sources/orc/orc_errors.h"
#include "sources/orc/stripe_pruning.h"
#include "sources/rebase.h"

namespace cerium::orc {
namespace {

/// Stripes are put together until a split has so many rows, or so many bytes.
constexpr uint64_t kRowsPerSplit = 100'000;
constexpr uint64_t kBytesPerSplit = 16 << 20;
/// A smaller file is one split, and is not opened to find that out.
constexpr uint64_t kSmallFileSize = 256 << 10;

/// The zone that the stripe's footer states. It also checks what liborc trusts there.
std::string readStripeFooter(const OrcFile& file, size_t index) {
  const std::unique_ptr<::orc::StripeInformation> stripe = file.reader().getStripe(index);
  for (uint64_t i = 0; i < stripe->getNumberOfStreams(); ++i) {
    checkIntact(stripe->getStreamInformation(i)->getColumnId() <=
                    file.reader().getType().getMaximumColumnId(),
                "a stream belongs to no column");
  }
  return stripe->getWriterTimezone();
}

StripeClock clockOf(const OrcFile& file, size_t index, const ReadOptions& options) {
  const std::string writerZone = readStripeFooter(file, index);
  if (options.keepsStoredTimes) return {Calendar::kProleptic, true, writerZone, TimeZone()};
  return {file.calendar(), options.isProlepticByDefault, writerZone, defaultRebaseZone()};
}

/// Where a stripe keeps the columns that a reader has selected.
std::vector<ByteRange> streamsOf(const OrcFile& file, size_t index, const ::orc::RowReader& rows) {
  const std::unique_ptr<::orc::StripeInformation> stripe = file.reader().getStripe(index);
  const std::vector<bool> isSelected = rows.getSelectedColumns();
  std::vector<ByteRange> ranges;
  for (uint64_t i = 0; i < stripe->getNumberOfStreams(); ++i) {
    const std::unique_ptr<::orc::StreamInformation> stream = stripe->getStreamInformation(i);
    if (isSelected.at(stream->getColumnId())) {
      ranges.push_back({stream->getOffset(), stream->getLength()});
    }
  }
  return ranges;
}

class StripeReader {
 public:
  StripeReader(OrcFile& file, size_t index, const ColumnMapping& mapping,
               const ReadRequest& request, const ReadOptions& options)
      : stripe_(file.stripes()[index]),
        mapping_(mapping),
        clock_(clockOf(file, index, options)),
        importer_(clock_, request.memory),
        groups_(selectRowGroups(file, index, clock_, mapping.columns,
                                options.pushesFilters ? request.filters : Expressions())) {
    const size_t numWanted = std::ranges::count(groups_.isWanted, true);
    request.counters->rowGroupsRead += numWanted;
    request.counters->rowGroupsSkipped += groups_.isWanted.size() - numWanted;
    if (numWanted == 0 || mapping.selectedIds.empty()) return;
    ::orc::RowReaderOptions selection;
    selection.includeTypes(mapping.selectedIds)
        .range(stripe_.offset, 1)
        .setUseTightNumericVector(true)
        .setEnableLazyDecoding(true)
        .forcedScaleOnHive11Decimal(kUnstatedDecimalScale)
        .throwOnHive11DecimalOverflow(false);
    rows_ = file.newRowReader(selection);
    if (file.input().isRemote()) {
      file.input().prefetch(streamsOf(file, index, *rows_), request.memory);
    }
    batch_ = rows_->createRowBatch(kVectorSize);
  }

  /// A batch may run on into a group that is not wanted, whose rows the scan then filters out.
  std::optional<Batch> next() {
    skipUnwantedGroups();
    if (position_ >= stripe_.numRows) return std::nullopt;
    const auto size =
        static_cast<Row>(std::min<uint64_t>(kVectorSize, stripe_.numRows - position_));
    if (rows_) {
      checkIntact(rows_->next(*batch_) && batch_->numElements == size, "it has too few rows");
    }
    position_ += size;
    return Batch{importer_.importFields(mapping_.columns, batch_.get(), size), size};
  }

  uint64_t bytesRead() const {
    return static_cast<uint64_t>(UInt128{stripe_.size} * position_ /
                                 std::max<uint64_t>(stripe_.numRows, 1));
  }

 private:
  void skipUnwantedGroups() {
    if (position_ >= stripe_.numRows) return;
    size_t group = position_ / groups_.rowsPerGroup;
    if (groups_.isWanted[group]) return;
    while (group < groups_.isWanted.size() && !groups_.isWanted[group]) ++group;
    position_ = std::min(group * groups_.rowsPerGroup, stripe_.numRows);
    if (rows_ && position_ < stripe_.numRows) rows_->seekToRow(stripe_.firstRow + position_);
  }

  const Stripe& stripe_;
  const ColumnMapping& mapping_;
  StripeClock clock_;
  BatchImporter importer_;
  RowGroups groups_;
  /// Null if no column is to be read.
  std::unique_ptr<::orc::RowReader> rows_;
  std::unique_ptr<OrcBatch> batch_;
  uint64_t position_ = 0;
};

class OrcSplitReader final : public SplitReader {
 public:
  OrcSplitReader(const ReadRequest& request, const ReadOptions& options)
      : request_(request), options_(options) {}

  void open(const FileSplit& split) override {
    stripe_.reset();
    index_ = endIndex_ = bytesRead_ = 0;
    if (!file_ || file_->path() != split.file->path) openFile(*split.file);
    if (!file_->hasColumns()) return;
    const std::vector<Stripe>& stripes = file_->stripes();
    index_ = std::ranges::lower_bound(stripes, split.start, {}, &Stripe::offset) - stripes.begin();
    endIndex_ = std::ranges::lower_bound(stripes, split.end, {}, &Stripe::offset) - stripes.begin();
  }

  std::optional<Batch> next() override {
    try {
      for (; index_ < endIndex_; ++index_) {
        if (!stripe_) stripe_.emplace(*file_, index_, mapping_, request_, options_);
        if (std::optional<Batch> batch = stripe_->next()) return batch;
        bytesRead_ += stripe_->bytesRead();
        stripe_.reset();
      }
      return std::nullopt;
    } catch (const Error&) {
      throw;
    } catch (const std::exception& cause) {
      throw errors::damagedOrcStripe(file_->path(), index_, cause.what());
    }
  }

  uint64_t bytesRead() const override { return bytesRead_ + (stripe_ ? stripe_->bytesRead() : 0); }

 private:
  void openFile(const DataFile& data) {
    file_.reset();
    auto file = std::make_unique<OrcFile>(data, OrcFile::Purpose::kRows, request_.memory);
    if (file->hasColumns()) {
      mapping_ = mapColumns(*file, request_.dataSchema, request_.requiredSchema, options_);
    }
    file_ = std::move(file);
  }

  const ReadRequest& request_;
  const ReadOptions& options_;
  /// It stays open for its next split.
  std::unique_ptr<OrcFile> file_;
  ColumnMapping mapping_;
  std::optional<StripeReader> stripe_;
  size_t index_ = 0;
  size_t endIndex_ = 0;
  /// Of the stripes that are done.
  uint64_t bytesRead_ = 0;
};

class OrcReaderFactory final : public SplitReaderFactory {
 public:
  OrcReaderFactory(ReadRequest request, const ReadOptions& options)
      : request_(std::move(request)), options_(options) {}

  std::vector<FileSplit> split(const DataFile& file) const override {
    std::vector<FileSplit> splits = {{&file}};
    if (file.size < kSmallFileSize) return splits;
    const OrcFile opened(file, OrcFile::Purpose::kRows, request_.memory);
    uint64_t firstRow = 0;
    for (const Stripe& stripe : opened.stripes()) {
      if (stripe.firstRow - firstRow < kRowsPerSplit &&
          stripe.offset - splits.back().start < kBytesPerSplit) {
        continue;
      }
      splits.back().end = stripe.offset;
      splits.push_back({&file, stripe.offset});
      firstRow = stripe.firstRow;
    }
    return splits;
  }

  std::unique_ptr<SplitReader> newReader() const override {
    return std::make_unique<OrcSplitReader>(request_, options_);
  }

 private:
  ReadRequest request_;
  ReadOptions options_;
};

}  // namespace

std::unique_ptr<SplitReaderFactory> makeReaderFactory(ReadRequest request,
                                                      const ReadOptions& options) {
  return std::make_unique<OrcReaderFactory>(std::move(request), options);
}

}  // namespace cerium::orc
