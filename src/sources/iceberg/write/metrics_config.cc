#include "sources/iceberg/write/metrics_config.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/strip.h>

#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"
#include "sources/table/truncated_bounds.h"

namespace cerium::iceberg {
namespace {

constexpr const char* kDefaultModeKey = "write.metadata.metrics.default";
constexpr size_t kDefaultLength = 16;
constexpr size_t kFullLength = SIZE_MAX;

void setBounds(FieldMetrics& metrics, const Type& type, const ColumnMetrics& written,
               size_t maxLength) {
  if (!written.min || !written.max) return;
  const std::optional<Value> min = fromSparkValue(type, *written.min);
  const std::optional<Value> max = fromSparkValue(type, *written.max);
  if (!min || !max) return;
  if (type.is(TypeId::kUuid) || type.is(TypeId::kFixed)) maxLength = kFullLength;
  // Readers differ on the order of UUIDs, so only one that is alone makes a safe bound.
  if (type.is(TypeId::kUuid) && *min != *max) return;
  metrics.lowerBound = toBytes(truncateLowerBound(*min, maxLength));
  if (const auto upper = truncateUpperBound(*max, maxLength)) {
    metrics.upperBound = toBytes(*upper);
  }
}

}  // namespace

std::optional<MetricsConfig::Mode> MetricsConfig::parseMode(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  if (lower == "none") return Mode{.hasCounts = false};
  if (lower == "counts") return Mode{};
  if (lower == "full") return Mode{.maxLength = kFullLength};
  std::string_view length = lower;
  Mode mode;
  if (absl::ConsumePrefix(&length, "truncate(") && absl::ConsumeSuffix(&length, ")") &&
      absl::SimpleAtoi(length, &mode.maxLength) && mode.maxLength > 0) {
    return mode;
  }
  return std::nullopt;
}

MetricsConfig MetricsConfig::forTable(const TableMetadata& table) {
  const PropertyReader properties(table.properties);
  // As in Java, a mode that another writer let through and that is none counts as unset.
  const auto modeOf = [&](const std::string& key) {
    return properties.text(key).and_then(parseMode);
  };
  const std::optional<Mode> chosen = modeOf(kDefaultModeKey);
  int64_t numInferred =
      properties.number("write.metadata.metrics.max-inferred-column-defaults").value_or(100);
  const Schema& schema = table.schema();

  MetricsConfig config;
  config.default_ = chosen.value_or(Mode{.hasCounts = false});
  const auto infer = [&](const NestedField& field) {
    if (chosen || field.type.isNested() || numInferred-- <= 0) return;
    config.byFieldId_[field.id] = {.maxLength = kDefaultLength};
  };
  // The table's own columns come before those in structs.
  std::ranges::for_each(schema.columns, infer);
  for (const NestedField& column : schema.columns) forEachField(column.type.fields, infer);
  for (const SortOrder& order : table.sortOrders) {
    if (order.orderId != table.defaultSortOrderId || config.default_.maxLength > 0) continue;
    for (const SortField& field : order.fields) {
      config.byFieldId_[field.sourceId] = {.maxLength = kDefaultLength};
    }
  }
  forEachField(schema.columns, [&](const NestedField& field) {
    if (const auto mode =
            modeOf(std::string(kColumnMetricsPrefix) + schema.findColumnName(field.id))) {
      config.byFieldId_[field.id] = *mode;
    }
  });
  return config;
}

MetricsConfig MetricsConfig::forPositionDeletes() {
  MetricsConfig config;
  config.default_ = {.maxLength = kFullLength};
  return config;
}

void MetricsConfig::validate(const Properties& properties, const Schema& schema) {
  for (const auto& [key, value] : properties) {
    const bool isForColumn = key.starts_with(kColumnMetricsPrefix);
    if (!isForColumn && key != kDefaultModeKey) continue;
    if (!parseMode(value)) {
      throw errors::invalidIcebergProperty(key, value, "none, counts, truncate(N) or full");
    }
    bool isKnown = !isForColumn;
    forEachField(schema.columns, [&](const NestedField& field) {
      isKnown =
          isKnown || key.substr(kColumnMetricsPrefix.size()) == schema.findColumnName(field.id);
    });
    if (!isKnown) throw errors::invalidIcebergProperty(key, value, "a column that the table has");
  }
}

std::vector<FieldMetrics> MetricsConfig::metricsOf(const std::vector<NestedField>& columns,
                                                   std::span<const ColumnMetrics> written) const {
  std::vector<FieldMetrics> all;
  for (size_t i = 0; i < columns.size(); ++i) collect(columns[i], written[i], false, all);
  std::ranges::sort(all, {}, &FieldMetrics::fieldId);
  return all;
}

void MetricsConfig::collect(const NestedField& field, const ColumnMetrics& written, bool isRepeated,
                            std::vector<FieldMetrics>& all) const {
  const Type& type = field.type;
  if (type.isNested()) {
    for (size_t i = 0; i < type.fields.size(); ++i) {
      collect(type.fields[i], written.children.at(i), isRepeated || !type.is(TypeId::kStruct), all);
    }
    return;
  }
  const auto own = byFieldId_.find(field.id);
  const Mode& mode = own == byFieldId_.end() ? default_ : own->second;
  if (!mode.hasCounts) return;
  FieldMetrics& metrics = all.emplace_back(field.id, written.sizeInBytes);
  if (isRepeated) return;
  metrics.valueCount = written.numValues;
  metrics.nullCount = written.numNulls;
  if (type.isFloatingPoint()) metrics.nanCount = written.numNans;
  if (mode.maxLength > 0) setBounds(metrics, type, written, mode.maxLength);
}

}  // namespace cerium::iceberg
