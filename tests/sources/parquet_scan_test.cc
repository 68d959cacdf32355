#include "sources/parquet/parquet_scan.h"

#include <gtest/gtest.h>

#include <random>

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "sources/test_files.h"

namespace cerium::parquet {
namespace {

using enum PhysicalType;

/// Passes the integers from `min` to `max` that are multiples of `divisor`.
class MultiplesFilter final : public ValueFilter {
 public:
  MultiplesFilter(int64_t min, int64_t max, int64_t divisor)
      : min_(min), max_(max), divisor_(divisor) {}

  std::optional<Bounds> bounds() const override {
    return Bounds{Value::ofLong(min_), Value::ofLong(max_)};
  }
  Row select(const Vector& values, const Selection& rows, Row* passed) const override {
    Row count = 0;
    rows.forEach([&](Row row) {
      const int64_t value = values.values<int64_t>()[row];
      if (!values.isNull(row) && value >= min_ && value <= max_ && value % divisor_ == 0) {
        passed[count++] = row;
      }
    });
    return count;
  }

 private:
  int64_t min_, max_, divisor_;
};

ExprPtr comparison(ComparisonOp op, ExprPtr left, Value right) {
  return make<BinaryComparison>(op, std::move(left), literal(std::move(right)));
}

/// Makes tables, layouts and filters from a seed.
class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed) {}

  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }
  template <class T>
  T oneOf(const std::vector<T>& choices) {
    return choices[below(std::ssize(choices))];
  }

  FileLayout layout() {
    return {.codec = oneOf<std::string>(
                {"snappy", "snappy", "uncompressed", "zstd", "gzip", "lz4_raw", "brotli"}),
            .rowsPerGroup = oneOf<int64_t>({700, 5000, 100'000, 100'000}),
            .rowsPerPage = oneOf<int64_t>({37, 1000, 3000, 100'000}),
            .dictionaryBytes = oneOf<int64_t>({2000, 1 << 20}),
            .hasV2Pages = below(2) == 0,
            .hasStatistics = below(5) != 0,
            .hasPageIndex = below(3) != 0};
  }

  TestColumn column(std::string name, int64_t numRows) {
    TestColumn column = oneOf(kinds());
    column.name = std::move(name);
    column.isOptional = below(3) != 0;
    column.usesDictionary = below(3) != 0;
    column.encoding = oneOf(encodingsOf(column.physicalType));
    const int64_t nullPercent = column.isOptional ? oneOf<int64_t>({0, 1, 50, 99, 100}) : 0;
    const int64_t numDistinct = oneOf<int64_t>({1, 3, 40, 600, 1'000'000});
    const int64_t runLength = oneOf<int64_t>({1, 1, 12, 900});
    const bool isSorted = below(3) == 0;
    while (std::ssize(column.values) < numRows) {
      const int64_t row = std::ssize(column.values);
      const int64_t key = isSorted ? row * numDistinct / numRows : below(numDistinct);
      column.values.resize(std::min(numRows, row + 1 + below(runLength)),
                           below(100) < nullPercent ? Value::null(column.type)
                                                    : valueFor(column, key - (numDistinct / 2)));
    }
    return column;
  }

  ExprPtr condition(const std::vector<TestColumn>& columns, const Attributes& attributes) {
    const size_t index = below(std::ssize(columns));
    const ExprPtr column = attributes[index];
    const auto constant = [&] { return oneOf(columns[index].values); };
    switch (below(12)) {
      case 0:
        return make<IsNull>(column);
      case 1:
        return make<IsNotNull>(column);
      case 2:
        return make<In>(column, Expressions{literal(constant()), literal(constant())});
      case 3:
        return make<Not>(condition(columns, attributes));
      case 4:
      case 5:
        return disjunction({condition(columns, attributes), condition(columns, attributes)});
      case 6:
        return conjunction({condition(columns, attributes), condition(columns, attributes)});
      default:
        return comparison(static_cast<ComparisonOp>(below(6)), column, constant());
    }
  }

 private:
  static std::vector<TestColumn> kinds() {
    return {{"", kBooleanType, kBoolean},
            {"", kByteType, kInt32},
            {"", kShortType, kInt32},
            {"", kIntegerType, kInt32},
            {"", kLongType, kInt64},
            {.type = kLongType, .physicalType = kInt32, .isUnsigned = true},
            {.type = DataType::decimal(20, 0), .physicalType = kInt64, .isUnsigned = true},
            {"", kFloatType, kFloat},
            {"", kDoubleType, kDouble},
            {"", DataType::decimal(9, 2), kInt32},
            {"", DataType::decimal(15, 2), kInt64},
            {"", DataType::decimal(15, 2), kFixedLengthByteArray},
            {"", DataType::decimal(15, 2), kByteArray},
            {"", DataType::decimal(38, 5), kFixedLengthByteArray},
            {"", kDateType, kInt32},
            {"", kTimestampNtzType, kInt64},
            {.type = kTimestampType, .physicalType = kInt64, .isMillis = true},
            {"", kTimestampType, kInt96},
            {"", kStringType, kByteArray},
            {"", kStringType, kByteArray},
            {"", kBinaryType, kByteArray}};
  }

  static std::vector<Encoding> encodingsOf(PhysicalType type) {
    using enum Encoding;
    if (type == kBoolean) return {kPlain, kRle};
    if (type == kInt32 || type == kInt64) return {kPlain, kDeltaBinaryPacked, kByteStreamSplit};
    if (type == kByteArray) return {kPlain, kDeltaLengthByteArray, kDeltaByteArray};
    if (type == kFixedLengthByteArray) return {kPlain, kDeltaByteArray, kByteStreamSplit};
    return type == kInt96 ? std::vector{kPlain} : std::vector{kPlain, kByteStreamSplit};
  }

  static Value valueFor(const TestColumn& column, int64_t key) {
    const DataType& type = column.type;
    if (column.isUnsigned) {
      return Value::ofInteger(
          type, type.isDecimal() ? static_cast<uint64_t>(key) : static_cast<uint32_t>(key));
    }
    switch (type.storage()) {
      case Storage::kInt8:
        return Value::ofInteger(type, type == kBooleanType ? key & 1 : key % 128);
      case Storage::kInt16:
        return Value::ofInteger(type, key % 32768);
      case Storage::kInt128:
        return Value::ofInteger(type, key * ((Int128{1} << 80) + 1));
      case Storage::kFloat:
      case Storage::kDouble:
        return Value::ofFloating(type, key % 17 == 1 ? std::nan("") : static_cast<double>(key) / 4);
      case Storage::kString:
        return Value::ofBytes(type, key == 0 ? ""
                                             : fmt::format("{}{}{}", key < 0 ? "" : "é", key,
                                                           std::string(std::abs(key) % 20, 'x')));
      default:
        return Value::ofInteger(type, column.physicalType == kInt32 ? key : key * 1'000'001'000);
    }
  }

  std::mt19937_64 random_;
};

/// The rows that pass, as found with no scan.
std::vector<size_t> passingRows(const std::vector<TestColumn>& columns,
                                const Attributes& attributes, const Expressions& filters) {
  RowFilter filter(filters.empty() ? booleanLiteral(true) : conjunction(filters), attributes);
  std::vector<size_t> rows;
  const size_t numRows = columns.front().values.size();
  for (size_t first = 0; first < numRows; first += kVectorSize) {
    Batch batch{.numRows = static_cast<Row>(std::min<size_t>(kVectorSize, numRows - first))};
    for (const TestColumn& column : columns) {
      batch.columns.push_back(
          Vector::fromValues(column.type, std::span(column.values).subspan(first, batch.numRows)));
    }
    filter.select(batch, Selection::all(batch.numRows)).forEach([&](Row row) {
      rows.push_back(first + row);
    });
  }
  return rows;
}

TEST(ParquetScan, AgreesWithAPlainEvaluationOnRandomFiles) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < 100; ++seed) {
    Generator generator(seed);
    const auto numRows = generator.oneOf<int64_t>({1, 300, 5000, 20'000});
    std::vector<TestColumn> columns;
    for (const char* name : {"a", "b", "c"}) columns.push_back(generator.column(name, numRows));
    writeParquet(folder / "t", columns, generator.layout());
    const FileRelationPtr table = openTable(folder / "t");
    const Attributes attributes = toAttributes(table->schema());

    for (int numFilters : {0, 1, 1, 2, 3}) {
      ScanRequest request;
      while (numFilters-- > 0) request.filters.push_back(generator.condition(columns, attributes));
      const size_t firstOutput = request.filters.empty() ? 0 : generator.below(3);
      request.output.assign(attributes.begin() + firstOutput, attributes.end());
      const std::vector<size_t> rows = passingRows(columns, attributes, request.filters);
      const std::vector<Batch> batches = readBatches(*table->newScan(request));
      for (size_t i = firstOutput; i < columns.size(); ++i) {
        Values expected;
        for (const size_t row : rows) expected.push_back(columns[i].values[row]);
        ASSERT_EQ(firstDifference(columnOf(batches, i - firstOutput), expected), "")
            << "seed " << seed << ", column " << i << ", " << formatAll(request.filters);
      }
    }
  }
}

/// Four row groups of ten pages each. `id` counts the rows, `even` cycles through the even digits,
/// and `word` through three strings and NULL.
class SortedTable : public testing::Test {
 protected:
  static constexpr int64_t kNumRows = 40'000;

  SortedTable() {
    TestColumn word{"word", kStringType, kByteArray};
    for (int64_t row = 0; row < kNumRows; ++row) {
      word.values.push_back(row % 4 == 0 ? Value::null(kStringType)
                                         : Value::ofString(std::string(row % 4, 'w')));
    }
    writeParquet(folder_ / "t",
                 {longColumn("id", kNumRows, std::identity()),
                  longColumn("even", kNumRows, [](int64_t row) { return row % 5 * 2; }), word},
                 {.rowsPerGroup = kNumRows / 4});
    table_ = openTable(folder_ / "t");
    const Attributes attributes = toAttributes(table_->schema());
    std::tie(id_, even_, word_) = std::tie(attributes[0], attributes[1], attributes[2]);
  }

  /// Returns the number of rows.
  size_t scan(ScanRequest request) {
    counters_ = request.counters;
    scan_ = table_->newScan(std::move(request));
    batches_ = readBatches(*scan_);
    size_t numRows = 0;
    for (const Batch& batch : batches_) numRows += batch.numRows;
    return numRows;
  }

  const ScanMetrics& metrics() const { return static_cast<const ParquetScan&>(*scan_).metrics(); }

  TemporaryFolder folder_;
  FileRelationPtr table_;
  AttributePtr id_, even_, word_;
  std::unique_ptr<Scan> scan_;
  std::shared_ptr<ScanCounters> counters_;
  std::vector<Batch> batches_;
};

TEST_F(SortedTable, CountsRowsWithoutPagesWhenStatisticsProveTheFilters) {
  EXPECT_EQ(scan({.filters = {make<IsNotNull>(id_),
                              comparison(ComparisonOp::kLess, even_, Value::ofLong(9))}}),
            kNumRows);
  EXPECT_EQ(metrics().dataPagesRead, 0);
}

TEST_F(SortedTable, PrunesRowGroupsAndPages) {
  EXPECT_EQ(scan({.output = {word_}, .filters = {equalTo(id_, literal(Value::ofLong(12'345)))}}),
            1);
  EXPECT_EQ(counters_->rowGroupsSkipped, 3);
  EXPECT_EQ(metrics().rowsPruned, 9000);
  EXPECT_EQ(metrics().dataPagesRead, 2);
}

TEST_F(SortedTable, SkipsAChunkWhoseDictionaryHasNoMatch) {
  EXPECT_EQ(scan({.output = {id_}, .filters = {equalTo(even_, literal(Value::ofLong(3)))}}), 0);
  EXPECT_EQ(metrics().dictionariesFiltered, 4);
  EXPECT_EQ(metrics().dataPagesRead, 0);
}

TEST_F(SortedTable, AppliesARuntimeFilterAndReadsOnlyTheSurvivorsPages) {
  const auto filter = std::make_shared<MultiplesFilter>(10'000, 19'999, 5000);
  scan({.output = {id_, even_}, .runtimeFilters = {{id_, filter}}});
  EXPECT_EQ(firstDifference(columnOf(batches_, 0), {Value::ofLong(10'000), Value::ofLong(15'000)}),
            "");
  EXPECT_EQ(counters_->rowGroupsSkipped, 3);
  EXPECT_EQ(metrics().dataPagesRead, 10 + 2);
}

TEST_F(SortedTable, DropsARuntimeFilterThatRejectsNothing) {
  EXPECT_EQ(scan({.runtimeFilters = {{id_, std::make_shared<MultiplesFilter>(0, kNumRows, 1)}}}),
            kNumRows);
  EXPECT_EQ(metrics().runtimeFiltersDropped, 4);
}

TEST_F(SortedTable, FillsBatchesUnderASelectiveFilterAndSharesDictionaries) {
  scan({.output = {word_}, .filters = {equalTo(even_, literal(Value::ofLong(4)))}});
  EXPECT_EQ(batches_.size(), 4);
  scan({.output = {word_}});
  ASSERT_TRUE(batches_[0].columns[0]->isDictionary());
  EXPECT_EQ(batches_[0].columns[0]->dictionary(), batches_[1].columns[0]->dictionary());
}

TEST_F(SortedTable, RaisesOnlyForALiveRow) {
  const ExprPtr remainder =
      make<BinaryArithmetic>(ArithmeticOp::kRemainder, literal(Value::ofLong(12)), even_);
  const ExprPtr divides = equalTo(remainder, literal(Value::ofLong(0)));
  ASSERT_TRUE(divides->canThrow());
  EXPECT_EQ(
      scan({.filters = {comparison(ComparisonOp::kGreater, even_, Value::ofLong(0)), divides}}),
      kNumRows / 5 * 3);
  EXPECT_TRUE(errorOf([&] { scan({.filters = {divides}}); }).contains("_BY_ZERO"));
}

TEST_F(SortedTable, ChargesItsBuffers) {
  const auto memory = std::make_shared<MemoryTracker>("scan");
  scan({.output = {id_}, .memory = memory});
  EXPECT_GT(memory->peak(), 80'000);
  EXPECT_EQ(memory->used(), 0);
  const auto small = std::make_shared<MemoryTracker>("scan", nullptr, 1000);
  EXPECT_TRUE(errorOf([&] {
                scan({.output = {id_}, .memory = small});
              }).starts_with("[UNABLE_TO_ACQUIRE_MEMORY]"));
}

}  // namespace
}  // namespace cerium::parquet
