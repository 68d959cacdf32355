#include "planner/operators/scans.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/operators/source_filters.h"

namespace cerium {
namespace {

/// As Spark does, keeps each piece of a scan's description short.
std::string abbreviate(std::string text) {
  constexpr size_t kMaxLength = 100;
  if (text.size() <= kMaxLength) return text;
  size_t length = kMaxLength - 3;
  while ((static_cast<unsigned char>(text[length]) & 0xC0) == 0x80) --length;
  return text.substr(0, length) + "...";
}

}  // namespace

std::optional<Attributes> DataSourceScanExec::computeOutput() const {
  return Attributes(std::from_range, std::span(readColumns).first(numOutputColumns));
}

namespace {

/// Empty unless the scan's output has them all.
Expressions bucketColumnsOf(const FileSourceScanExec& scan) {
  Expressions columns;
  for (const std::string& name :
       scan.relation->bucketSpec().value_or(BucketSpec()).bucketColumnNames) {
    const size_t ordinal =
        std::ranges::find(scan.readColumnNames, name) - scan.readColumnNames.begin();
    if (ordinal >= scan.numOutputColumns) return {};
    columns.push_back(scan.readColumns[ordinal]);
  }
  return columns;
}

}  // namespace

bool FileSourceScanExec::bucketedScan() const {
  return bucketingEnabled && !disableBucketedScan && !bucketColumnsOf(*this).empty();
}

Partitioning FileSourceScanExec::outputPartitioning() const {
  if (!bucketedScan()) return {};
  return {Partitioning::Kind::kHash, bucketColumnsOf(*this),
          numCoalescedBuckets.value_or(relation->bucketSpec()->numBuckets)};
}

std::vector<std::string> FileSourceScanExec::describeBuckets() const {
  const std::optional<BucketSpec> spec = relation->bucketSpec();
  if (!spec) return {};
  if (!bucketingEnabled) return {"Bucketed: false (disabled by configuration)"};
  std::vector<std::string> lines = {"Bucketed: true"};
  if (!bucketedScan()) {
    lines = {disableBucketedScan ? "Bucketed: false (disabled by query planner)"
                                 : "Bucketed: false (bucket column(s) not read)"};
    if (!selectedBuckets) return lines;
  }
  lines.push_back(fmt::format("SelectedBucketsCount: {} out of {}",
                              selectedBuckets ? selectedBuckets->size() : spec->numBuckets,
                              spec->numBuckets));
  if (numCoalescedBuckets) lines.back() += fmt::format(" (Coalesced to {})", *numCoalescedBuckets);
  return lines;
}

std::string DataSourceScanExec::describePushedFilters() const {
  std::vector<std::string> pushed;
  for (const ExprPtr& filter : dataFilters) {
    if (auto text = describeAsSourceFilter(*filter)) pushed.push_back(*std::move(text));
  }
  return fmt::to_string(fmt::join(pushed, ", "));
}

DataType FileSourceScanExec::readSchema() const {
  Schema read = toSchema(readColumns);
  std::erase_if(read, [&](const StructField& column) {
    return relation->isPartitionColumn(column.name) ||
           !std::ranges::contains(relation->schema(), column.name, &StructField::name);
  });
  return DataType::structOf(read);
}

std::string FileSourceScanExec::argString() const {
  std::vector<std::string> columns;
  for (const AttributePtr& column : output()) columns.push_back(column->toString());
  const std::vector<std::string>& paths = relation->rootPaths();
  std::string buckets;
  for (const std::string& line : describeBuckets()) buckets += line + ", ";
  return fmt::format(
      "{} {}[{}] {}DataFilters: {}, Location: {}, PartitionFilters: {}, PushedFilters: {}, "
      "ReadSchema: {}",
      relation->formatName(), quoteNameParts(tableName), fmt::join(columns, ","), buckets,
      formatList(dataFilters),
      abbreviate(
          fmt::format("InMemoryFileIndex({} paths)[{}]", paths.size(), fmt::join(paths, ", "))),
      formatList(partitionFilters), abbreviate(fmt::format("[{}]", describePushedFilters())),
      abbreviate(readSchema().simpleString()));
}

std::string BatchScanExec::argString() const {
  return fmt::format(
      "{}{} {} DataFilters: {}, PushedFilters: {}, ReadSchema: {}, RuntimeFilters: {}",
      table->name(), formatList(output()), table->formatName(), formatList(dataFilters),
      abbreviate(fmt::format("[{}]", describePushedFilters())),
      abbreviate(DataType::structOf(toSchema(readColumns)).simpleString()),
      formatList(runtimeFilters));
}

std::string LocalTableScanExec::argString() const {
  return (countRows(data) == 0 ? "<empty>, " : "") + formatList(columns);
}

Partitioning RangeExec::outputPartitioning() const {
  if (numSlices == 1) return {Partitioning::Kind::kSingle, {}, 1};
  return {Partitioning::Kind::kRange, {outputOrdering().front()}, numSlices.value_or(0)};
}

SortOrders RangeExec::outputOrdering() const {
  if (step > 0) return {make<SortOrder>(id)};
  return {make<SortOrder>(id, SortDirection::kDescending, NullOrdering::kNullsLast)};
}

std::string RangeExec::argString() const {
  return fmt::format("({}, {}, step={}{})", start, end, step,
                     numSlices ? fmt::format(", splits={}", *numSlices) : "");
}

}  // namespace cerium
