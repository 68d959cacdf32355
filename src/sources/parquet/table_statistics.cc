#include "sources/parquet/table_statistics.h"

#include <absl/container/flat_hash_set.h>

#include <cmath>

#include "base/hash.h"
#include "sources/lru_cache.h"
#include "sources/parquet/byte_reader.h"
#include "sources/parquet/leaf_reader.h"
#include "sources/parquet/value_ranges.h"
#include "vector/copy.h"
#include "vector/keys.h"
#include "vector/vector_builder.h"

namespace cerium::parquet {
namespace {

/// Up to so many files, all footers are read. Of more files, only the second number.
constexpr size_t kMaxFilesRead = 128;
constexpr size_t kSampledFiles = 32;
constexpr Row kSampleRows = 4096;
constexpr size_t kSampledRowGroups = 8;
/// Of a table with many row groups, only about one page of each sampled group is read.
constexpr Row kSampleSpread = 16'384;
/// How many values are counted when there is no dictionary to ask.
constexpr Row kCountedRows = 32'768;
/// Fewer values than this in one chunk are taken to be all that there are.
constexpr double kFewValues = 512;
constexpr size_t kStatisticsCacheBytes = 64 << 20;

/// One column of one row group, opened apart from any scan.
class OpenChunk {
 public:
  OpenChunk(const Footer& footer, size_t rowGroup, FileColumn column, ReaderContext& context)
      : file_(reopen(footer)),
        column_(std::move(column)),
        source_{*file_, footer, rowGroup, column_},
        reader_(makeLeafReader(source_, context)) {}

  const ChunkSource& source() const { return source_; }
  ColumnReader& reader() { return *reader_; }

 private:
  std::unique_ptr<InputFile> file_;
  FileColumn column_;
  ChunkSource source_;
  std::unique_ptr<ColumnReader> reader_;
};

std::unique_ptr<ReaderContext> makeContext() {
  return std::make_unique<ReaderContext>(nullptr, std::make_shared<ScanMetrics>());
}

/// One row from each of `count` equal parts of the first `spread` rows. Its place in the part
/// varies, so that the sample does not fall in step with a cycle in the data.
std::vector<Row> sampleRows(size_t spread, size_t count) {
  std::vector<Row> rows(std::clamp<size_t>(count, 1, spread));
  for (size_t i = 0; i < rows.size(); ++i) {
    const size_t start = spread * i / rows.size();
    const size_t end = spread * (i + 1) / rows.size();
    rows[i] = static_cast<Row>(start + (mixBits(mixBits(i)) % (end - start)));
  }
  return rows;
}

std::vector<uint64_t> hashesOf(const VectorPtr& values) {
  std::vector<uint64_t> hashes(values->size());
  hashKeys({&values, 1}, values->size(), hashes.data());
  return hashes;
}

/// How many different values to expect in `numDraws` random draws from `population`.
double expectedDistinct(double population, double numDraws) {
  return -population * std::expm1(-numDraws / population);
}

/// The inverse of the above, up to `limit`.
double populationFor(double numDistinct, double numDraws, double limit) {
  double low = std::min(numDistinct, limit);
  double high = limit;
  while (high > low * 1.001) {
    const double middle = std::sqrt(low * high);
    (expectedDistinct(middle, numDraws) < numDistinct ? low : high) = middle;
  }
  return low * 1.001 >= limit ? limit : low;
}

/// What some adjacent rows of a chunk hold.
struct Draw {
  double numRows = 0;
  double numDistinct = 0;
  /// Of strings.
  double averageLength = 0;
  /// The share of values that differ from the one before.
  double changeRate = 1;
};

/// The rows that the dictionary covers, from page headers alone. There may be none.
Draw drawFromDictionary(const ChunkSource& source, ReaderContext& context) try {
  PageReader pages(source, context);
  Draw draw;
  while (draw.numRows < source.numRows()) {
    const PageHeader header = pages.nextDataPage().header;
    if (!header.holdsCodes()) break;
    draw.numRows += header.numValues;
  }
  if (draw.numRows == 0) return draw;
  draw.numDistinct = pages.dictionarySize();
  const double entrySize = pages.dictionaryBytes() / std::max(draw.numDistinct, 1.0);
  const bool hasLengths = source.column.converter.leaf().width == 0;
  draw.averageLength = std::max(0.0, entrySize - (hasLengths ? sizeof(uint32_t) : 0));
  return draw;
} catch (const FormatError& error) {
  throw source.failure(error.what());
}

Draw drawFromValues(OpenChunk& chunk, Row limit) {
  const RowSet rows = RowSet::range(0, std::min(chunk.source().numRows(), limit));
  absl::flat_hash_set<uint64_t> seen(rows.size());
  double numValues = 0;
  double numChanges = 0;
  double totalLength = 0;
  uint64_t previous = 0;
  for (Row done = 0; done < rows.size(); done += kVectorSize) {
    const VectorPtr read = chunk.reader().read(rows.slice(done, kVectorSize));
    const VectorPtr values = flatten(read, Selection::all(read->size()));
    const std::vector<uint64_t> hashes = hashesOf(values);
    for (Row row = 0; row < values->size(); ++row) {
      if (values->isNull(row)) continue;
      ++numValues;
      seen.insert(hashes[row]);
      if (std::exchange(previous, hashes[row]) != hashes[row]) ++numChanges;
      if (values->storage() == Storage::kString)
        totalLength += values->values<String>()[row].size();
    }
  }
  return {.numRows = static_cast<double>(rows.size()),
          .numDistinct = static_cast<double>(seen.size()),
          .averageLength = totalLength / std::max(numValues, 1.0),
          .changeRate = (numChanges + 1) / (numValues + 1)};
}

/// The number of different values among the `numValues` of a column that is in no order, given a
/// draw from it in which `numDraws` rows are not NULL.
double extrapolate(const Draw& draw, double numDraws, double numValues, double limit,
                   OpenChunk& chunk) {
  const double population = populationFor(draw.numDistinct, numDraws, limit);
  if (population > limit / 2 || draw.numDistinct < kFewValues) return population;
  // Far fewer than there could be. Perhaps they come in runs, each of which is really one draw.
  const double changeRate = drawFromValues(chunk, kSampleRows).changeRate;
  return populationFor(draw.numDistinct, numDraws * changeRate,
                       std::clamp(numValues * changeRate, population, limit));
}

bool isOneLeaf(const DataType& type) { return !type.isNested() && !type.is(TypeKind::kVariant); }

}  // namespace

struct TableStatistics::FooterFacts {
  std::optional<ValueFilter::Bounds> bounds;
  std::optional<double> numNulls;
  /// Whether the row groups hold ranges of their own, as when the table is sorted by the column.
  bool isClustered = false;
};

std::shared_ptr<TableStatistics> TableStatistics::of(std::span<const DataFile> files,
                                                     uint64_t fingerprint, FileSchemaPtr schema,
                                                     ReadOptions options, ThreadPool* threads) {
  // The first file and the last are among them, for the bounds of a table that is sorted.
  const size_t numFiles = files.size();
  const size_t count = numFiles <= kMaxFilesRead ? numFiles : kSampledFiles;
  std::vector<const DataFile*> chosen;
  for (size_t i = 0; i < count; ++i) {
    chosen.push_back(&files[i * (numFiles - 1) / std::max<size_t>(count - 1, 1)]);
  }
  const std::vector<FooterPtr> read = tryReadFooters(chosen, threads);

  Footers footers;
  uint64_t versions = fingerprint;
  size_t weight =
      (schema->schema.size() * kSampleRows * sizeof(String)) + (numFiles * sizeof(double));
  for (size_t i = 0; i < count; ++i) {
    if (!read[i]) continue;
    footers[chosen[i] - files.data()] = read[i];
    versions = combineHashes(versions, hashBytes(read[i]->file.key()));
    weight += read[i]->byteSize();
  }
  static LruCache<TableStatistics> cache(kStatisticsCacheBytes);
  std::string key = fmt::format("{} {} {}", versions, options.key(), schema->hash());
  std::shared_ptr<TableStatistics> statistics = cache.find(key);
  if (!statistics) {
    statistics = std::make_shared<TableStatistics>(files, footers, schema, options);
    cache.insert(std::move(key), statistics, weight);
  }
  return statistics;
}

TableStatistics::TableStatistics(std::span<const DataFile> files, const Footers& footers,
                                 FileSchemaPtr schema, ReadOptions options)
    : schema_(std::move(schema)),
      options_(std::move(options)),
      isKnown_(files.empty() || !footers.empty()),
      fileRows_(files.size()),
      stats_(schema_->schema.size()),
      samples_(schema_->schema.size()) {
  double numBytesSeen = 0;
  for (const auto& [file, footer] : footers) {
    numBytesSeen += static_cast<double>(footer->file.size);
    for (size_t i = 0; i < footer->rowGroups.size(); ++i) {
      fileRows_[file] += footer->rowGroups[i].numRows;
      if (footer->rowGroups[i].numRows > 0) rowGroups_.push_back({footer, i});
    }
    numRowsSeen_ += fileRows_[file];
  }
  const double rowsPerByte = numRowsSeen_ / std::max(numBytesSeen, 1.0);
  for (size_t file = 0; file < fileRows_.size(); ++file) {
    if (!footers.contains(file)) {
      fileRows_[file] = std::round(rowsPerByte * static_cast<double>(files[file].size));
    }
    numRows_ += fileRows_[file];
  }
}

VectorPtr TableStatistics::sample(size_t column) {
  const std::scoped_lock lock(mutex_);
  if (!samples_[column]) {
    try {
      samples_[column] = isKnown_ && isOneLeaf(schema_->schema[column].type)
                             ? takeSample(schema_->schema[column])
                             : nullptr;
    } catch (const Error&) {
      samples_[column] = nullptr;
    }
  }
  return *samples_[column];
}

ColumnStat TableStatistics::columnStat(size_t column) {
  const std::scoped_lock lock(mutex_);
  if (!stats_[column]) {
    try {
      stats_[column] = numRowsSeen_ > 0 && isOneLeaf(schema_->schema[column].type)
                           ? estimate(schema_->schema[column])
                           : ColumnStat{};
    } catch (const Error&) {
      stats_[column] = ColumnStat{};
    }
  }
  return *stats_[column];
}

auto TableStatistics::sampledRows() const
    -> std::vector<std::pair<const RowGroupRef*, std::vector<Row>>> {
  const bool readsAllGroups = rowGroups_.size() <= kSampledRowGroups;
  std::vector<const RowGroupRef*> groups;
  double numRows = 0;
  for (size_t i = 0, count = std::min(rowGroups_.size(), kSampledRowGroups); i < count; ++i) {
    groups.push_back(&rowGroups_[((2 * i) + 1) * rowGroups_.size() / (2 * count)]);
    numRows += groups.back()->get().numRows;
  }

  std::vector<std::pair<const RowGroupRef*, std::vector<Row>>> sampled;
  for (const RowGroupRef* group : groups) {
    const Row size = group->get().numRows;
    sampled.emplace_back(group, sampleRows(readsAllGroups ? size : std::min(size, kSampleSpread),
                                           static_cast<Row>(size / numRows * kSampleRows)));
  }
  return sampled;
}

Row TableStatistics::sampleSize() const {
  Row size = 0;
  for (const auto& [group, rows] : sampledRows()) size += rows.size();
  return size;
}

VectorPtr TableStatistics::takeSample(const StructField& column) const {
  const std::unique_ptr<ReaderContext> context = makeContext();
  VectorBuilder sample(column.type);
  for (const auto& [group, rows] : sampledRows()) {
    const RowSet all = RowSet::of(rows.data(), rows.size());
    const ColumnMapping found = find(*group->footer, column);
    if (!found.leaf) {
      sample.append(*Vector::makeConstant(found.valueIfAbsent(), all.size()), 0, all.size());
      continue;
    }
    OpenChunk chunk(*group->footer, group->index, *found.leaf, *context);
    for (Row done = 0; done < all.size(); done += kVectorSize) {
      const VectorPtr values = chunk.reader().consume(all.slice(done, kVectorSize));
      sample.append(*values, 0, values->size());
    }
  }
  return sample.finish();
}

TableStatistics::FooterFacts TableStatistics::summarizeFooters(const StructField& column) const {
  FooterFacts facts{.numNulls = 0};
  std::vector<ValueFilter::Bounds> ranges;
  bool isBounded = true;
  const Footer* footer = nullptr;
  ColumnMapping found;
  for (const RowGroupRef& group : rowGroups_) {
    if (footer != group.footer.get()) {
      footer = group.footer.get();
      found = find(*footer, column);
    }
    if (!found.constant.isNull()) {
      ranges.push_back({found.constant, found.constant});
      continue;
    }
    const EncodedStatistics allNull{.nullCount = group.get().numRows};
    const EncodedStatistics& chunk =
        found.leaf ? group.get().chunks[found.leaf->leaf].statistics : allNull;
    if (!chunk.nullCount) facts.numNulls.reset();
    if (facts.numNulls)
      *facts.numNulls += static_cast<double>(*chunk.nullCount) * (numRows_ / numRowsSeen_);
    if (chunk.nullCount == allNull.nullCount) continue;
    std::optional<ValueFilter::Bounds> bounds = boundsOf(chunk, found.leaf->converter);
    isBounded &= bounds.has_value();
    if (bounds) ranges.push_back(std::move(*bounds));
  }
  if (!isBounded || ranges.empty()) return facts;

  const auto isLess = [](const Value& left, const Value& right) {
    return compare(left, right) < 0;
  };
  std::ranges::sort(ranges, isLess, &ValueFilter::Bounds::min);
  facts.bounds = {ranges.front().min,
                  std::ranges::max_element(ranges, isLess, &ValueFilter::Bounds::max)->max};
  size_t numApart = 0;
  for (size_t i = 1; i < ranges.size(); ++i) {
    if (!isLess(ranges[i].min, ranges[i - 1].max) && isLess(ranges[i - 1].min, ranges[i].min)) {
      ++numApart;
    }
  }
  facts.isClustered = 2 * numApart >= ranges.size();
  return facts;
}

void TableStatistics::estimateFromOneChunk(const StructField& column, const FooterFacts& facts,
                                           ColumnStat& stat) const {
  const double numValues = std::max(0.0, numRows_ - facts.numNulls.value_or(0));
  double limit = numValues;
  if (facts.bounds && column.type.storage() <= Storage::kInt128) {
    limit = std::min(limit, static_cast<double>(facts.bounds->max.asInt128()) -
                                static_cast<double>(facts.bounds->min.asInt128()) + 1);
  }
  stat.distinctCount = limit;

  const RowGroupRef& group = rowGroups_[(rowGroups_.size() - 1) / 2];
  std::optional<FileColumn> found = find(*group.footer, column).leaf;
  if (!found) return;
  const std::unique_ptr<ReaderContext> context = makeContext();
  OpenChunk chunk(*group.footer, group.index, std::move(*found), *context);
  Draw draw = drawFromDictionary(chunk.source(), *context);
  if (draw.numRows == 0) draw = drawFromValues(chunk, kCountedRows);
  if (draw.numDistinct == 0) return;

  if (column.type.storage() == Storage::kString) stat.averageLength = draw.averageLength;
  const bool scalesWithRows = facts.isClustered || draw.numRows >= numRows_;
  stat.distinctCount =
      std::round(scalesWithRows ? std::min(limit, draw.numDistinct / draw.numRows * numRows_)
                                : extrapolate(draw, draw.numRows * numValues / numRows_, numValues,
                                              limit, chunk));
}

ColumnStat TableStatistics::estimate(const StructField& column) const {
  const FooterFacts facts = summarizeFooters(column);
  ColumnStat stat;
  if (facts.bounds) {
    stat.min = facts.bounds->min;
    stat.max = facts.bounds->max;
  }
  if (facts.numNulls) stat.nullFraction = std::min(1.0, *facts.numNulls / numRows_);
  estimateFromOneChunk(column, facts, stat);
  return stat;
}

}  // namespace cerium::parquet
