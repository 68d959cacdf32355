#include "commands/table_definition.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalog/folders.h"
#include "catalyst/analysis/resolve_alter_table.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/current_user.h"
#include "catalyst/catalog/hive_serde.h"
#include "catalyst/catalog/table_errors.h"
#include "sources/file_format.h"
#include "text/json/json_quoting.h"
#include "text/json/metadata_json.h"
#include "types/quoting.h"

namespace cerium {
namespace {

void checkFieldNames(const Schema& fields, const TableIdentifier& table, const Catalog& catalog) {
  absl::flat_hash_set<std::string> seen;
  for (const StructField& field : fields) {
    if (!seen.insert(catalog.normalize(field.name)).second) {
      throw errors::duplicateColumn(table, field.name);
    }
    checkFieldNames(field.type.fields(), table, catalog);
  }
}

void movePartitionColumnsLast(CatalogTable& table, NameResolver resolver) {
  CatalogColumns partitionColumns;
  for (std::string& name : table.partitionColumnNames) {
    if (findColumn(partitionColumns, name, resolver)) {
      throw errors::duplicateColumn(table.identifier, name);
    }
    const CatalogColumn* column = findColumn(table.columns, name, resolver);
    if (column == nullptr) throw errors::partitionColumnNotDefined(table.identifier, name);
    name = column->name;
    partitionColumns.push_back(*column);
    table.columns.erase(table.columns.begin() + (column - table.columns.data()));
  }
  table.columns.append_range(partitionColumns);
}

/// Spells the names as the table does.
void resolveBucketing(std::vector<std::string>& names, std::string_view role,
                      const CatalogTable& table, NameResolver resolver) {
  absl::flat_hash_set<std::string> seen;
  for (std::string& name : names) {
    const CatalogColumn* column = findColumn(table.columns, name, resolver);
    if (column == nullptr) throw errors::bucketingColumnNotDefined(table.identifier, role, name);
    name = column->name;
    if (!seen.insert(name).second) throw errors::duplicateColumn(table.identifier, name);
    if (std::ranges::contains(table.partitionColumnNames, name)) {
      throw errors::bucketingByPartitionColumn(role, name);
    }
    if (role == "sort" && !column->type.dataType.isOrderable()) {
      throw errors::sortColumnWithoutOrder(*column);
    }
  }
}

void resolveBucketSpec(CatalogTable& table, const SqlConf& conf) {
  BucketSpec& spec = *table.bucketSpec;
  const int64_t limit = conf.get(kMaxBuckets);
  if (spec.numBuckets < 1 || spec.numBuckets > limit)
    throw errors::invalidBucketCount(spec.numBuckets, limit);
  const NameResolver resolver{conf.get(conf::kCaseSensitive)};
  resolveBucketing(spec.bucketColumnNames, "bucket", table, resolver);
  resolveBucketing(spec.sortColumnNames, "sort", table, resolver);
}

void chooseProvider(CatalogTable& table, const SqlConf& conf) {
  if (table.provider.empty()) {
    table.provider = conf.get(kCreateHiveTableByDefault) ? std::string(kHiveProvider)
                                                         : conf.get(kDefaultDataSource);
  }
  if (absl::EqualsIgnoreCase(table.provider, kHiveProvider) && !table.hiveStorage) {
    applyHiveOptions(table, conf);
  }
}

/// An Avro schema in a Hive table's properties gives the columns before those of its partitions.
void adoptAvroSchema(CatalogTable& table, const Catalog& catalog) {
  const FileTable files = fileTableOf(table);
  if (!files.options.contains("avroSchema") && !files.options.contains("avroSchemaUrl")) return;
  if (table.columns.size() != table.partitionColumnNames.size()) return;
  CatalogTable described{.provider = files.format, .options = files.options};
  adoptColumns(described, *catalog.listFiles(described));
  table.columns.insert_range(table.columns.begin(), described.columns);
}

/// STORED AS PARQUET allows all that USING parquet does, where Hive's metastore would refuse.
bool hasHivesLimits(const CatalogTable& table) {
  return table.hiveStorage && formatOfHiveStorage(*table.hiveStorage) != "parquet";
}

void inferColumns(CatalogTable& table, const Catalog& catalog) {
  if (hasHivesLimits(table)) throw errors::hiveTableNeedsColumns(table.identifier);
  if (!table.partitionColumnNames.empty()) throw errors::partitionedTableNeedsColumns();
  if (table.bucketSpec) throw errors::bucketedTableNeedsColumns();
  const Location folder(table.location, catalog.conf(), table.options);
  if (table.type == CatalogTableType::kManaged || (!folder.isGlob() && isVacant(folder))) {
    throw table.hiveStorage ? errors::hiveTableNeedsColumns(table.identifier)
                            : errors::tableNeedsColumns(table.identifier);
  }
  const FileTable files = fileTableOf(table);
  CatalogTable source{.provider = files.format, .options = files.options};
  source.options["path"] = table.location;
  adoptColumns(table, *catalog.listFiles(source));
}

bool holdsAnsiInterval(const DataType& type) {
  return type.is(TypeKind::kDayTimeInterval) || type.is(TypeKind::kYearMonthInterval) ||
         std::ranges::any_of(type.fields(), holdsAnsiInterval, &StructField::type);
}

void fitToHive(CatalogTable& table) {
  const bool isLimited = hasHivesLimits(table);
  const bool isExternal = table.type == CatalogTableType::kExternal;
  for (const auto& [key, value] : table.properties) {
    if (isLimited && key.starts_with("spark.sql.")) throw errors::hivePropertyOfSpark(key);
    // It must never mislead about whether a drop takes the files.
    if (key == "EXTERNAL" && (isLimited || absl::EqualsIgnoreCase(value, "true") != isExternal)) {
      throw errors::hivePropertyExternal();
    }
  }
  if (isLimited && holdsAnsiInterval(DataType::structOf(toSchema(table.columns)))) {
    throw errors::hiveTableWithIntervals(table.identifier);
  }
  if (formatOfHiveStorage(*table.hiveStorage) != "hivecsv") return;
  for (CatalogColumn& column : std::span(table.columns).first(table.dataColumns().size())) {
    column.type = DeclaredType::of(kStringType);
    column.comment = "from deserializer";
  }
}

}  // namespace

void checkColumnNames(const CatalogTable& table, const Catalog& catalog) {
  checkFieldNames(toSchema(table.columns), table.identifier, catalog);
}

void adoptColumns(CatalogTable& table, const FileRelation& files) {
  const CatalogColumns listed = std::exchange(table.columns, {});
  table.partitionColumnNames.clear();
  for (const StructField& field : files.schema()) {
    table.columns.push_back(
        {field.name, DeclaredType::of(field.type), field.nullable, commentOf(field.metadata)});
    if (const CatalogColumn* own = findColumn(listed, field.name, {})) {
      table.columns.back().comment = own->comment;
    }
  }
  for (const StructField& field : files.partitionSchema()) {
    table.partitionColumnNames.push_back(field.name);
  }
}

CatalogTable completeTable(const TableIdentifier& name, CatalogTable table,
                           const Catalog& catalog) {
  if (!isValidObjectName(name.table)) throw errors::invalidObjectName(name.table);
  table.identifier = name;
  table.owner = currentUserName();
  chooseProvider(table, catalog.conf());
  const bool managed = table.type == CatalogTableType::kManaged;
  if (!managed && table.location.empty()) throw errors::externalTableNeedsLocation();
  table.location = resolveLocation(managed ? name.table : table.location,
                                   catalog.external().getDatabase(name.database).location);

  if (table.hiveStorage) adoptAvroSchema(table, catalog);
  if (table.columns.empty()) inferColumns(table, catalog);
  checkColumnNames(table, catalog);
  movePartitionColumnsLast(table, {catalog.conf().get(conf::kCaseSensitive)});
  if (table.bucketSpec) resolveBucketSpec(table, catalog.conf());
  for (CatalogColumn& column : table.columns) completeColumn(column, table, catalog);
  fitToFormat(table);
  return table;
}

void fitToFormat(CatalogTable& table) {
  if (table.hiveStorage) fitToHive(table);
  if (shortProviderOf(table) != "binaryfile")
    checkTable(fileTableOf(table));  // That one is only read.
}

std::string shortProviderOf(const CatalogTable& table) {
  if (table.hiveStorage) return std::string(kHiveProvider);
  return absl::AsciiStrToLower(lookUpFormat(table.provider, SourceOptions({}), SqlConf())->name());
}

bool takesDefaults(const CatalogTable& table) {
  constexpr auto kProviders =
      std::to_array<std::string_view>({"csv", "hive", "json", "orc", "parquet"});
  return std::ranges::contains(kProviders, shortProviderOf(table));
}

void completeColumn(CatalogColumn& column, const CatalogTable& table, const Catalog& catalog) {
  // As in Spark, a table of files takes NOT NULL, and does not hold to it.
  column.nullable = true;
  column.type = column.type.asNullable();
  if (!column.defaultValue) return;
  if (!takesDefaults(table)) throw errors::defaultsUnsupported(table.provider);
  analyzeDefault(column, catalog);
}

void setClustering(CatalogTable& table, const std::vector<NameParts>& columns,
                   const SqlConf& conf) {
  std::vector<std::string> arrays;
  for (const NameParts& name : columns) {
    const std::optional<NameParts> path =
        findColumnPath(table, name, {conf.get(conf::kCaseSensitive)});
    if (!path) throw errors::clusteringColumnNotFound(table.identifier, quoteNameParts(name));
    std::vector<std::string> parts;
    for (const std::string& part : *path) appendJsonString(parts.emplace_back(), part);
    const std::string array = fmt::format("[{}]", fmt::join(parts, ","));
    if (std::ranges::contains(arrays, array))
      throw errors::duplicateColumn(table.identifier, name.back());
    arrays.push_back(array);
  }
  table.properties["clusteringColumns"] = fmt::format("[{}]", fmt::join(arrays, ","));
}

}  // namespace cerium
