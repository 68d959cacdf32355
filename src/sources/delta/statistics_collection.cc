#include "sources/delta/statistics_collection.h"

#include <absl/strings/ascii.h>

#include <cmath>
#include <ranges>

#include "catalyst/parser/parser.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/field_tree.h"
#include "sources/delta/statistics.h"
#include "sources/delta/table_features.h"
#include "sources/table/truncated_bounds.h"

namespace cerium::delta {
namespace {

constexpr std::string_view kEmptyObject = "{}";

void addLeaves(const StructField& field, NameParts path, std::vector<NameParts>& leaves) {
  path.push_back(field.name);
  if (!field.type.is(TypeKind::kStruct)) return leaves.push_back(std::move(path));
  for (const StructField& inner : field.type.fields()) addLeaves(inner, path, leaves);
}

/// NaN is the greatest value, and metrics leave it out.
std::optional<Value> nanIn(const DataType& type, const ColumnMetrics& metrics) {
  if (metrics.numNans == 0) return std::nullopt;
  return Value::ofFloating(type, std::nan(""));
}

}  // namespace

std::optional<std::vector<NameParts>> configuredStatsColumns(const Properties& configuration) {
  if (!configs::kStatsColumns.isSetIn(configuration)) return std::nullopt;
  std::vector<NameParts> columns;
  std::string name;
  bool isQuoted = false;
  for (const char character : configs::kStatsColumns.from(configuration) + ',') {
    if (character == '`') isQuoted = !isQuoted;
    if (character != ',' || isQuoted) {
      name += character;
    } else if (!absl::StripAsciiWhitespace(name).empty()) {
      columns.push_back(parseMultipartIdentifier(std::exchange(name, {}), {}));
    }
  }
  if (isQuoted) parseMultipartIdentifier(name, {});  // Raises.
  return columns;
}

std::vector<NameParts> indexedLeaves(const TableDefinition& table) {
  std::vector<NameParts> leaves;
  for (size_t i = 0; i < table.schema.size(); ++i) {
    if (!std::ranges::contains(table.partitionColumns, i)) addLeaves(table.schema[i], {}, leaves);
  }
  if (const auto named = configuredStatsColumns(table.configuration())) {
    std::erase_if(leaves, [&](const NameParts& leaf) {
      return std::ranges::none_of(*named,
                                  [&](const NameParts& path) { return leadsTo(path, leaf); });
    });
  } else if (const int64_t limit = configs::kNumIndexedColumns.from(table.configuration());
             limit >= 0 && limit < std::ssize(leaves)) {
    leaves.resize(limit);
  }
  return leaves;
}

StatisticsCollection::StatisticsCollection(TableDefinitionPtr table,
                                           const std::vector<NameParts>& clusteringColumns)
    : table_(std::move(table)),
      leaves_(std::from_range, indexedLeaves(*table_)),
      prefixLength_(configs::kStringPrefixLength.from(table_->configuration())),
      statesTightBounds_(isFeatureSupported(table_->protocol, "deletionVectors")) {
  leaves_.insert_range(clusteringColumns);
}

std::string StatisticsCollection::statsOf(const WrittenFile& file) const {
  JsonObject stats;
  stats.set("numRecords", std::to_string(file.numRows));
  const auto add = [&](std::string_view name, LeafStat stat) {
    NameParts path;
    stats.set(name, collect(table_->schema, file.metrics, path, stat));
  };
  add("minValues", [&](const DataType& type, const ColumnMetrics& metrics) -> std::optional<Value> {
    if (!isSkippingEligible(type)) return std::nullopt;
    return metrics.min ? truncateLowerBound(*metrics.min, prefixLength_) : nanIn(type, metrics);
  });
  add("maxValues", [&](const DataType& type, const ColumnMetrics& metrics) -> std::optional<Value> {
    if (!isSkippingEligible(type)) return std::nullopt;
    if (metrics.numNans > 0 || !metrics.max) return nanIn(type, metrics);
    return truncateUpperBound(*metrics.max, prefixLength_);
  });
  add("nullCount", [&](const DataType& type, const ColumnMetrics& metrics) {
    return Value::ofLong(type == kNullType ? file.numRows : metrics.numNulls);
  });
  if (statesTightBounds_) stats.set("tightBounds", "true");
  return stats.toString();
}

std::string StatisticsCollection::collect(const Schema& fields,
                                          const std::vector<ColumnMetrics>& metrics,
                                          NameParts& path, LeafStat stat) const {
  JsonObject object;
  for (const auto& [field, own] : std::views::zip(fields, metrics)) {
    path.push_back(field.name);
    if (field.type.is(TypeKind::kStruct)) {
      std::string inner = collect(field.type.fields(), own.children, path, stat);
      if (inner != kEmptyObject) object.set(table_->physicalName(field), std::move(inner));
    } else if (leaves_.contains(path)) {
      const std::optional<Value> value = stat(field.type, own);
      if (value) object.set(table_->physicalName(field), formatStats(*value));
    }
    path.pop_back();
  }
  return object.toString();
}

}  // namespace cerium::delta
