#include "sources/iceberg/write/table_definition.h"

#include <fmt/format.h>

#include "catalyst/catalog/current_user.h"
#include "sources/iceberg/metadata_json.h"
#include "sources/iceberg/spark_schema.h"
#include "sources/iceberg/write/metrics_config.h"
#include "sources/iceberg/write/partition_spec_update.h"
#include "sources/iceberg/write/schema_update.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"
#include "sources/table/uuid.h"

namespace cerium::iceberg {
namespace {

constexpr const char* kFormatVersion = "format-version";
constexpr int kDefaultFormatVersion = 2;

Json unsorted() { return {{"order-id", 0}, {"fields", Json::array()}}; }

int formatVersionIn(const Properties& properties, int byDefault) {
  const int64_t version = PropertyReader(properties).number(kFormatVersion, 1).value_or(byDefault);
  if (version > kMaxFormatVersion) {
    throw errors::notImplemented(fmt::format("Iceberg tables of format version {}", version));
  }
  return static_cast<int>(version);
}

Properties withoutReserved(Properties properties) {
  for (const char* key : {kFormatVersion, "uuid", "snapshot-count", "current-snapshot-id",
                          "current-snapshot-summary", "current-snapshot-timestamp-ms",
                          "current-schema", "default-partition-spec", "default-sort-order"}) {
    properties.erase(key);
  }
  return properties;
}

/// With fresh ids, from 1 on.
Schema schemaOf(const TableInfo& info, int formatVersion) {
  if (!info.clusteringColumns.empty()) throw errors::unsupportedByIceberg("CLUSTER BY");
  for (const CatalogColumn& column : info.columns) {
    if (column.defaultValue) throw errors::unsupportedByIceberg("setting default values");
    if (column.generationExpression) throw errors::unsupportedByIceberg("generated columns");
  }
  int32_t lastId = 0;
  Schema schema{.columns = fromCatalogColumns(info.columns, lastId)};
  checkTypes(schema, formatVersion);
  return schema;
}

Properties propertiesOf(const TableInfo& info) {
  Properties properties = info.properties;
  properties.erase("provider");
  properties.emplace("owner", currentUserName());
  const std::string& provider = info.provider;
  if (provider == "parquet" || provider == "orc" || provider == "avro") {
    properties["write.format.default"] = provider;
  } else if (!provider.empty() && provider != "iceberg") {
    throw errors::unsupportedByIceberg(fmt::format("the format {} after USING", provider));
  }
  return properties;
}

/// A field keeps the id that its name had, and a struct's fields come before those within them.
void reassignIds(std::vector<NestedField>& fields, const std::vector<NestedField>& old,
                 int32_t& lastId) {
  const auto oldField = [&](const NestedField& field) {
    return std::ranges::find(old, field.name, &NestedField::name);
  };
  for (NestedField& field : fields) {
    field.id = oldField(field) == old.end() ? ++lastId : oldField(field)->id;
  }
  for (NestedField& field : fields) {
    const auto before = oldField(field);
    reassignIds(field.type.fields,
                before == old.end() ? std::vector<NestedField>{} : before->type.fields, lastId);
  }
}

}  // namespace

void setTableProperties(Properties properties, const Schema& schema, MetadataBuilder& builder) {
  const int current = builder.metadata().at(kFormatVersion);
  const int version = formatVersionIn(properties, current);
  if (version < current) {
    throw errors::invalidIcebergProperty(kFormatVersion, std::to_string(version),
                                         fmt::format("no version before the table's, {}", current));
  }
  if (version > current) {
    // Only version 1 allows a table to have none.
    if (!builder.metadata().contains("table-uuid")) builder.assignUuid(Uuid::random().toString());
    builder.upgradeFormatVersion(version);
  }
  MetricsConfig::validate(properties, schema);
  builder.setProperties(withoutReserved(std::move(properties)));
}

Json createTableRequest(const std::string& name, const TableInfo& info) {
  const Properties properties = propertiesOf(info);
  const Schema schema = schemaOf(info, formatVersionIn(properties, kDefaultFormatVersion));
  MetricsConfig::validate(properties, schema);
  Json request = {{"name", name},
                  {"schema", toJson(schema)},
                  {"partition-spec", toJson(newPartitionSpec(schema, info.partitioning))},
                  {"write-order", unsorted()},
                  {"properties", properties}};
  if (!info.location.empty()) request["location"] = info.location;
  return request;
}

TableMetadataPtr newTableMetadata(const Json& request, const std::string& location) {
  auto properties = request.at("properties").get<Properties>();
  properties.emplace("write.parquet.compression-codec", "zstd");
  MetadataBuilder builder{Json()};
  builder.assignUuid(Uuid::random().toString());
  builder.upgradeFormatVersion(formatVersionIn(properties, kDefaultFormatVersion));
  builder.setCurrentSchema(request.at("schema"));
  builder.setDefaultSpec(request.at("partition-spec"));
  builder.setDefaultSortOrder(request.at("write-order"));
  builder.setLocation(location);
  builder.setProperties(withoutReserved(std::move(properties)));
  return parseTableMetadata(builder.metadata(), "");
}

void addCreateChanges(const TableMetadata& staged, MetadataBuilder& builder) {
  builder.assignUuid(staged.uuid);
  builder.upgradeFormatVersion(staged.formatVersion);
  builder.setCurrentSchema(toJson(staged.schema()));
  builder.setDefaultSpec(toJson(staged.spec()));
  builder.setDefaultSortOrder(unsorted());
  builder.setLocation(staged.location);
  builder.setProperties(staged.properties);
}

Transaction replaceTable(const Transaction& transaction, const TableInfo& info) {
  return transaction.with([info, name = transaction.name(), before = transaction.current()](
                              const TableMetadata& table, MetadataBuilder& builder) {
    requireSameDefinition(name, *before, table);
    Schema schema = schemaOf(info, formatVersionIn(info.properties, table.formatVersion));
    int32_t lastId = table.lastColumnId;
    reassignIds(schema.columns, table.schema().columns, lastId);
    checkPartitionNames(table, schema);
    builder.removeRef(kMainBranch);
    builder.setCurrentSchema(toJson(schema));
    builder.setDefaultSpec(
        toJson(reassignPartitionIds(newPartitionSpec(schema, info.partitioning), table)));
    builder.setDefaultSortOrder(unsorted());
    if (!info.location.empty()) builder.setLocation(info.location);
    setTableProperties(propertiesOf(info), schema, builder);
  });
}

}  // namespace cerium::iceberg
