#include "sources/parquet/value_ranges.h"

#include <cmath>

#include "sources/parquet/thrift_reader.h"

namespace cerium::parquet {
namespace {

constexpr const char* kBadIndex = "the page index is damaged";

std::vector<uint8_t> readRange(const InputFile& file, FileRange range) {
  std::vector<uint8_t> bytes(range.size);
  file.read(range.offset, bytes.size(), bytes.data());
  return bytes;
}

// The numbers are the ids of the fields in parquet.thrift.

/// The first row of each page, and then the number of rows.
std::vector<Row> readOffsetIndex(const ChunkSource& source) {
  const std::vector<uint8_t> bytes = readRange(source.file, source.chunk().offsetIndex);
  ThriftReader thrift(bytes);
  std::vector<Row> starts;
  const auto readLocation = [&] {
    thrift.readStruct([&](int field) {
      if (field == 3) starts.push_back(thrift.readCount());
    });
  };
  thrift.readStruct([&](int field) {
    if (field == 1) thrift.readList(readLocation);
  });
  starts.push_back(source.numRows());
  checkFormat(starts.front() == 0 && std::ranges::is_sorted(starts), kBadIndex);
  return starts;
}

std::vector<EncodedStatistics> readColumnIndex(const ChunkSource& source,
                                               const std::vector<Row>& starts) {
  const std::vector<uint8_t> bytes = readRange(source.file, source.chunk().columnIndex);
  ThriftReader thrift(bytes);
  std::vector<bool> isAllNull;
  std::vector<std::string_view> minimums;
  std::vector<std::string_view> maximums;
  std::vector<int64_t> nullCounts;
  thrift.readStruct([&](int field) {
    if (field == 1) thrift.readList([&] { isAllNull.push_back(thrift.readBoolean()); });
    if (field == 2) thrift.readList([&] { minimums.push_back(thrift.readBinary()); });
    if (field == 3) thrift.readList([&] { maximums.push_back(thrift.readBinary()); });
    if (field == 5) thrift.readList([&] { nullCounts.push_back(thrift.readInteger()); });
  });

  std::vector<EncodedStatistics> pages(starts.size() - 1);
  checkFormat(isAllNull.size() == pages.size() && minimums.size() == pages.size() &&
                  maximums.size() == pages.size(),
              kBadIndex);
  nullCounts.resize(pages.size(), -1);
  for (size_t i = 0; i < pages.size(); ++i) {
    // Only the count is believed: some writers mark a page that has no statistics as all NULL.
    if (nullCounts[i] >= 0) pages[i].nullCount = nullCounts[i];
    if (!isAllNull[i] && source.column.converter.leaf().hasOrderedBounds) {
      pages[i].bounds.emplace(minimums[i], maximums[i]);
    }
  }
  return pages;
}

}  // namespace

std::optional<ValueFilter::Bounds> boundsOf(const EncodedStatistics& statistics,
                                            const ValueConverter& converter) {
  if (!statistics.bounds) return std::nullopt;
  std::optional<Value> min = converter.convertBound(statistics.bounds->first);
  std::optional<Value> max = converter.convertBound(statistics.bounds->second);
  if (!min || !max || compare(*min, *max) > 0) return std::nullopt;
  // A writer that let a NaN in has compared the other values with it too.
  if (max->type().isFloatingPoint() && std::isnan(max->asDouble())) return std::nullopt;
  return ValueFilter::Bounds{std::move(*min), std::move(*max)};
}

ValueRange rangeOf(const EncodedStatistics& statistics, Row numRows,
                   const ValueConverter& converter) {
  ValueRange range{.bounds = boundsOf(statistics, converter),
                   .mayHaveNulls = statistics.nullCount != 0,
                   .mayHaveValues = statistics.nullCount != int64_t{numRows}};
  // Statistics do not say whether there is a NaN, which in SQL is above all else.
  if (range.bounds && converter.type().isFloatingPoint()) {
    range.bounds->max =
        Value::ofFloating(converter.type(), std::numeric_limits<double>::quiet_NaN());
  }
  return range;
}

std::vector<PageRange> readPageIndex(const ChunkSource& source) try {
  if (source.chunk().columnIndex.size == 0 || source.chunk().offsetIndex.size == 0) return {};
  const std::vector<Row> starts = readOffsetIndex(source);
  const std::vector<EncodedStatistics> statistics = readColumnIndex(source, starts);
  std::vector<PageRange> pages;
  for (size_t i = 0; i < statistics.size(); ++i) {
    pages.push_back({{starts[i], starts[i + 1]},
                     rangeOf(statistics[i], starts[i + 1] - starts[i], source.column.converter)});
  }
  return pages;
} catch (const FormatError&) {
  throw source.failure(kBadIndex);
}

}  // namespace cerium::parquet
