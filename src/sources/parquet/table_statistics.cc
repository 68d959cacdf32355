#include "sources/parquet/table_statistics.h"

#include <absl/container/flat_hash_set.h>

#include <cmath>

#include "base/hash.h"
#include "sources/lru_cache.h"
#include "sources/parquet/byte_reader.h"
#include "sources/parquet/leaf_reader.h"
#include "sources/parquet/value_ranges.h"
#include "vector/keys.h"
#include "vector/vector_builder.h"

namespace cerium::parquet {
namespace {

constexpr Row kSampleRows = 4096;
constexpr size_t kSampledRowGroups = 8;
/// The sample is made of runs of adjacent rows, which show whether equal values come together.
constexpr Row kSampleRun = 8;
/// Of a table with many row groups, only about one page of each sampled group is read.
constexpr Row kSampleSpread = 16'384;
/// How many values are counted when there is no dictionary to ask.
constexpr Row kCountedRows = 32'768;
constexpr size_t kCacheBytes = 64 << 20;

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

/// About `count` of the first `spread` rows, in runs that are evenly apart.
std::vector<Row> sampleRows(Row spread, Row count) {
  std::vector<Row> rows;
  const size_t numRuns = std::max<size_t>(1, (count + kSampleRun - 1) / kSampleRun);
  for (size_t run = 0; run < numRuns; ++run) {
    const size_t start = spread * run / numRuns;
    const size_t end = std::min(start + kSampleRun, spread * (run + 1) / numRuns);
    for (size_t row = start; row < end; ++row) rows.push_back(row);
  }
  return rows;
}

std::vector<uint64_t> hashesOf(const VectorPtr& values) {
  std::vector<uint64_t> hashes(values->size());
  hashKeys({&values, 1}, values->size(), hashes.data());
  return hashes;
}

/// The share of rows whose value is not that of the row before.
double changeRate(const VectorPtr& sample) {
  const std::vector<uint64_t> hashes = hashesOf(sample);
  double numPairs = 1;
  double numChanges = 1;
  for (size_t i = 0; i < hashes.size(); ++i) {
    if (i % kSampleRun == 0 || sample->isNull(i)) continue;
    ++numPairs;
    if (hashes[i] != hashes[i - 1]) ++numChanges;
  }
  return numChanges / numPairs;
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

double averageLength(const Vector& strings) {
  double total = 0;
  double count = 0;
  for (Row row = 0; row < strings.size(); ++row) {
    if (strings.isNull(row)) continue;
    total += strings.values<String>()[row].size();
    ++count;
  }
  return total / std::max(count, 1.0);
}

}  // namespace

struct TableStatistics::FooterFacts {
  std::optional<ValueFilter::Bounds> bounds;
  std::optional<double> numNulls;
  /// Whether the row groups hold ranges of their own, as when the table is sorted by the column.
  bool isClustered = false;
};

/// How many different values there are among some adjacent rows.
struct TableStatistics::Draw {
  double numDistinct = 0;
  double numRows = 0;
};

std::shared_ptr<TableStatistics> TableStatistics::of(const std::vector<FooterPtr>& footers,
                                                     const Schema& schema, ReadOptions options) {
  static LruCache<TableStatistics> cache(kCacheBytes);
  uint64_t files = 0;
  size_t weight = schema.size() * kSampleRows * sizeof(String);
  for (const FooterPtr& footer : footers) {
    files = combineHashes(files, footer ? hashBytes(footer->file.key()) : 0);
    if (footer) weight += footer->byteSize();
  }
  std::string key =
      fmt::format("{} {} {}", files, options.caseSensitive, DataType::structOf(schema).sql());
  std::shared_ptr<TableStatistics> statistics = cache.find(key);
  if (!statistics) {
    statistics = std::make_shared<TableStatistics>(footers, schema, options);
    cache.insert(std::move(key), statistics, weight);
  }
  return statistics;
}

TableStatistics::TableStatistics(const std::vector<FooterPtr>& footers, Schema schema,
                                 ReadOptions options)
    : schema_(std::move(schema)),
      options_(options),
      stats_(schema_.size()),
      samples_(schema_.size()) {
  for (const FooterPtr& footer : footers) {
    isComplete_ &= footer != nullptr;
    if (!footer) continue;
    numBytes_ += static_cast<double>(footer->file.size);
    for (size_t i = 0; i < footer->rowGroups.size(); ++i) {
      numRows_ += footer->rowGroups[i].numRows;
      if (footer->rowGroups[i].numRows > 0) rowGroups_.push_back({footer, i});
    }
  }
}

VectorPtr TableStatistics::sample(size_t column) {
  const std::scoped_lock lock(mutex_);
  if (!samples_[column]) {
    try {
      samples_[column] = isComplete_ ? takeSample(schema_[column]) : nullptr;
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
      stats_[column] = isComplete_ && numRows_ > 0 ? estimate(column) : ColumnStat{};
    } catch (const Error&) {
      stats_[column] = ColumnStat{};
    }
  }
  return *stats_[column];
}

VectorPtr TableStatistics::takeSample(const StructField& column) const {
  const bool readsAllGroups = rowGroups_.size() <= kSampledRowGroups;
  std::vector<const RowGroupRef*> groups;
  double numRows = 0;
  for (size_t i = 0, count = std::min(rowGroups_.size(), kSampledRowGroups); i < count; ++i) {
    groups.push_back(&rowGroups_[((2 * i) + 1) * rowGroups_.size() / (2 * count)]);
    numRows += groups.back()->get().numRows;
  }

  const std::unique_ptr<ReaderContext> context = makeContext();
  VectorBuilder sample(column.type);
  for (const RowGroupRef* group : groups) {
    const Row size = group->get().numRows;
    const std::vector<Row> rows = sampleRows(readsAllGroups ? size : std::min(size, kSampleSpread),
                                             static_cast<Row>(size / numRows * kSampleRows));
    const RowSet all = RowSet::of(rows.data(), rows.size());
    std::optional<FileColumn> found = findColumn(*group->footer, column, options_);
    if (!found) {
      sample.appendNulls(all.size());
      continue;
    }
    OpenChunk chunk(*group->footer, group->index, std::move(*found), *context);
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
  std::optional<FileColumn> found;
  for (const RowGroupRef& group : rowGroups_) {
    if (footer != group.footer.get()) {
      footer = group.footer.get();
      found = findColumn(*footer, column, options_);
    }
    const EncodedStatistics allNull{.nullCount = group.get().numRows};
    const EncodedStatistics& chunk = found ? group.get().chunks[found->leaf].statistics : allNull;
    if (!chunk.nullCount) facts.numNulls.reset();
    if (facts.numNulls) *facts.numNulls += static_cast<double>(*chunk.nullCount);
    if (chunk.nullCount == allNull.nullCount) continue;
    std::optional<ValueFilter::Bounds> bounds = boundsOf(chunk, found->converter);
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

TableStatistics::Draw TableStatistics::countDistinctInOneChunk(const StructField& column) const {
  const RowGroupRef& group = rowGroups_[(rowGroups_.size() - 1) / 2];
  std::optional<FileColumn> found = findColumn(*group.footer, column, options_);
  if (!found) return {};
  const std::unique_ptr<ReaderContext> context = makeContext();
  OpenChunk chunk(*group.footer, group.index, std::move(*found), *context);
  const Row numRows = group.get().numRows;

  // The page headers alone tell how many rows the dictionary covers.
  try {
    PageReader pages(chunk.source(), *context);
    Draw draw;
    while (draw.numRows < numRows) {
      const PageHeader header = pages.nextDataPage().header;
      if (!header.holdsCodes()) break;
      draw = {static_cast<double>(pages.dictionarySize()), draw.numRows + header.numValues};
    }
    if (draw.numRows > 0) return draw;
  } catch (const FormatError& error) {
    throw chunk.source().failure(error.what());
  }

  const RowSet rows = RowSet::range(0, std::min(numRows, kCountedRows));
  absl::flat_hash_set<uint64_t> seen(rows.size());
  for (Row done = 0; done < rows.size(); done += kVectorSize) {
    for (const uint64_t hash : hashesOf(chunk.reader().consume(rows.slice(done, kVectorSize)))) {
      seen.insert(hash);
    }
  }
  return {static_cast<double>(seen.size()), static_cast<double>(rows.size())};
}

double TableStatistics::estimateDistinct(size_t column, const FooterFacts& facts) {
  const double numValues = std::max(0.0, numRows_ - facts.numNulls.value_or(0));
  const DataType& type = schema_[column].type;
  double limit = numValues;
  const bool hasRange = facts.bounds && type.storage() <= Storage::kInt128;
  if (hasRange) {
    limit = std::min(limit, static_cast<double>(facts.bounds->max.asInt128()) -
                                static_cast<double>(facts.bounds->min.asInt128()) + 1);
  }
  const Draw draw = countDistinctInOneChunk(schema_[column]);
  limit = std::min(numValues, std::max(limit, draw.numDistinct));
  if (draw.numDistinct == 0) return limit;
  if (draw.numRows >= numRows_) return std::min(limit, draw.numDistinct);
  if (facts.isClustered) return std::min(limit, draw.numDistinct / draw.numRows * numRows_);

  const double numDraws = draw.numRows * numValues / numRows_;
  const double population = populationFor(draw.numDistinct, numDraws, limit);
  if (population > limit / 2 || draw.numDistinct < kSampleRows / kSampleRun) return population;
  // Far fewer than there could be. A run of equal values is really one draw.
  const VectorPtr values = sample(column);
  if (!values) return population;
  const double rate = changeRate(values);
  return populationFor(draw.numDistinct, numDraws * rate,
                       std::max(population, std::min(limit, numValues * rate)));
}

ColumnStat TableStatistics::estimate(size_t column) {
  const FooterFacts facts = summarizeFooters(schema_[column]);
  ColumnStat stat{.distinctCount = std::round(estimateDistinct(column, facts))};
  if (facts.bounds) {
    stat.min = facts.bounds->min;
    stat.max = facts.bounds->max;
  }
  if (facts.numNulls) stat.nullFraction = std::min(1.0, *facts.numNulls / numRows_);
  if (schema_[column].type.storage() == Storage::kString) {
    if (const VectorPtr values = sample(column)) stat.averageLength = averageLength(*values);
  }
  return stat;
}

}  // namespace cerium::parquet
