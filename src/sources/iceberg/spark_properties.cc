#include "sources/iceberg/spark_properties.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium::iceberg {
namespace {

std::string describeSortField(const Schema& schema, const SortField& field) {
  const std::string column = schema.findColumnName(field.sourceId);
  const Transform& transform = field.transform;
  std::string term = fmt::format("{}({})", transform.sparkName(), column);
  if (transform.is(Transform::Kind::kIdentity)) term = column;
  if (transform.is(Transform::Kind::kBucket))
    term = fmt::format("bucket({}, {})", transform.argument, column);
  if (transform.is(Transform::Kind::kTruncate))
    term = fmt::format("truncate({}, {})", column, transform.argument);
  return fmt::format("{} {} NULLS {}", term, field.ascending ? "ASC" : "DESC",
                     field.nullsFirst ? "FIRST" : "LAST");
}

std::vector<std::string> describeSortOrder(const TableMetadata& table) {
  std::vector<std::string> terms;
  for (const SortOrder& order : table.sortOrders) {
    if (order.orderId != table.defaultSortOrderId) continue;
    for (const SortField& field : order.fields)
      terms.push_back(describeSortField(table.schema(), field));
  }
  return terms;
}

}  // namespace

Properties sparkPropertiesOf(const TableMetadata& table) {
  Properties properties = table.properties;
  for (const char* reserved : {"provider", "location", "sort-order", "identifier-fields"}) {
    properties.erase(reserved);
  }
  const auto format = properties.find("write.format.default");
  properties["format"] = "iceberg/" + (format == properties.end() ? "parquet" : format->second);
  properties["format-version"] = std::to_string(table.formatVersion);
  const SnapshotPtr current = table.currentSnapshot();
  properties["current-snapshot-id"] = current ? std::to_string(current->snapshotId) : "none";

  const std::vector<std::string> order = describeSortOrder(table);
  if (!order.empty()) properties["sort-order"] = fmt::to_string(fmt::join(order, ", "));
  std::vector<std::string> identifiers;
  for (const int32_t id : table.schema().identifierFieldIds) {
    identifiers.push_back(table.schema().findColumnName(id));
  }
  if (!identifiers.empty()) {
    properties["identifier-fields"] = fmt::format("[{}]", fmt::join(identifiers, ","));
  }
  return properties;
}

}  // namespace cerium::iceberg
