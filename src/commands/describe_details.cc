#include "commands/describe_details.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "catalog/locations.h"
#include "catalog/views.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/current_user.h"
#include "catalyst/catalog/description_errors.h"
#include "catalyst/catalog/hive_serde.h"
#include "catalyst/catalog/view_settings.h"
#include "commands/partition_entries.h"
#include "sources/location.h"
#include "sources/partition_paths.h"
#include "text/datetime_formatter.h"
#include "text/json/json_quoting.h"
#include "text/json/json_tokenizer.h"
#include "types/quoting.h"

namespace cerium {
namespace {

constexpr int64_t kMillisInSecond = 1000;
constexpr int64_t kMicrosInMilli = 1000;

TableDetail textDetail(std::string label, std::string_view text) {
  return {std::move(label), std::string(text), jsonOfText(text)};
}

TableDetail namesDetail(std::string label, std::span<const std::string> names) {
  return {std::move(label),
          fmt::format("[{}]", fmt::join(names | std::views::transform(quoteIdentifier), ", ")),
          jsonOfTexts(names)};
}

/// `entries` are pairs of a key and a value.
std::string jsonOfEntries(const auto& entries) {
  std::vector<std::string> members;
  for (const auto& [key, value] : entries) {
    members.push_back(jsonOfText(key) + ":" + jsonOfText(value));
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

TableDetail entriesDetail(std::string label, const auto& entries) {
  std::vector<std::string> texts;
  for (const auto& [key, value] : entries) texts.push_back(fmt::format("{}={}", key, value));
  return {std::move(label), fmt::format("[{}]", fmt::join(texts, ", ")), jsonOfEntries(entries)};
}

/// As in Spark, the text is in the machine's time zone, and the JSON in UTC.
TableDetails timeDetails(int64_t createdMillis) {
  const auto format = [&](std::string_view pattern, const TimeZone& zone) {
    std::string text;
    if (createdMillis == 0) return std::string("UNKNOWN");
    TimestampFormatter(pattern, zone, {}).format(Timestamp{createdMillis * kMicrosInMilli}, text);
    return text;
  };
  const TimeZone local = TimeZone::find(SqlConf().get(conf::kSessionTimeZone)).value_or(TimeZone());
  return {{"Created Time", format("EEE MMM dd HH:mm:ss zzz yyyy", local),
           jsonOfText(format("yyyy-MM-dd'T'HH:mm:ss'Z'", TimeZone()))},
          textDetail("Last Access", "UNKNOWN")};
}

/// As in Spark, a table whose rows were not counted shows 0 of them.
TableDetail statisticsDetail(const CatalogStatistics& stats) {
  const int64_t numRows = stats.rowCount.value_or(0);
  return {"Statistics", fmt::format("{} bytes, {} rows", stats.sizeInBytes, numRows),
          fmt::format(R"({{"size_in_bytes":{},"num_rows":{}}})", stats.sizeInBytes, numRows)};
}

TableDetails bucketDetails(const CatalogTable& table) {
  if (!table.bucketSpec) return {};
  const std::string count = std::to_string(table.bucketSpec->numBuckets);
  return {{"Num Buckets", count, count},
          namesDetail("Bucket Columns", table.bucketSpec->bucketColumnNames),
          namesDetail("Sort Columns", table.bucketSpec->sortColumnNames)};
}

/// Only Hive's metastore tells of owners and classes.
bool isShownAsInMetastore(const CatalogTable& table, const SqlConf& conf) {
  return !table.identifier.isTemporary() &&
         (table.hiveStorage || conf.get(kCatalogImplementation) == "hive");
}

/// Of a table, or of one of its partitions.
TableDetails formatDetails(const CatalogTable& table, const std::string& location,
                           const Properties& options, const SqlConf& conf) {
  if (table.isView()) return {};
  TableDetails details{textDetail("Location", locationUri(location))};
  if (isShownAsInMetastore(table, conf)) {
    const HiveStorage storage = storageInMetastore(table);
    details.push_back(textDetail("Serde Library", storage.serde));
    details.push_back(textDetail("InputFormat", storage.inputFormat));
    details.push_back(textDetail("OutputFormat", storage.outputFormat));
  }
  if (!options.empty()) {
    details.push_back(entriesDetail("Storage Properties", Redactor(conf)(options)));
  }
  return details;
}

TableDetails viewDetails(const CatalogTable& table, const SqlConf& conf) {
  const ViewDefinition& view = table.view;
  const bool isTemporary = table.identifier.isTemporary();
  TableDetails details;
  if (!view.text.empty()) details.push_back(textDetail("View Text", view.text));
  if (!isTemporary) details.push_back(textDetail("View Original Text", view.text));
  if (conf.get(conf::kViewSchemaModes)) {
    const ViewSchemaMode mode = isTemporary ? ViewSchemaMode::kBinding : view.schemaMode;
    details.push_back(textDetail("View Schema Mode", schemaModeName(mode)));
  }
  if (view.text.empty()) return details;
  details.push_back(
      textDetail("View Catalog and Namespace", dottedName(catalogAndNamespaceOf(view))));
  details.push_back(namesDetail("View Query Output Columns", view.queryColumnNames));
  return details;
}

std::string_view tableTypeName(CatalogTableType type) {
  constexpr auto kNames = std::to_array<std::string_view>({"MANAGED", "EXTERNAL", "VIEW"});
  return kNames[std::to_underlying(type)];
}

/// The path of the partition that the target names, as in `year=2024/city=Oslo`.
std::string describedPartition(const ResolvedTable& target, const SqlConf& conf) {
  const CatalogTable& table = *target.table;
  if (table.isView()) throw errors::viewHasNoPartitions(table.identifier);
  if (target.partitionSpec.empty()) {
    if (!table.hiveStorage) throw errors::noPartitionsToDescribe(table.identifier);
    throw errors::notAPartitionColumn(table.identifier, target.partitionKeys.front());
  }
  if (target.numPartitionValues() < target.partitionSpec.size()) {
    throw errors::incompletePartitionSpec(table);
  }
  const std::vector<std::string> paths =
      listPartitions(fileTableOf(table), target.partitionSpec, conf);
  if (paths.empty()) throw errors::partitionNotFound(table.identifier).at(target.origin());
  return paths.front();
}

}  // namespace

TableDetails tableDetails(const CatalogTable& table, const SqlConf& conf) {
  const TableIdentifier& name = table.identifier;
  TableDetails details;
  if (!name.isTemporary()) details.push_back(textDetail("Catalog", kSessionCatalogName));
  if (!name.database.empty()) details.push_back(textDetail("Database", name.database));
  details.push_back(textDetail("Table", name.table));
  if (isShownAsInMetastore(table, conf)) {
    details.push_back(textDetail("Owner", table.owner.empty() ? currentUserName() : table.owner));
  }
  details.append_range(timeDetails(table.createTime));
  details.push_back(textDetail("Created By", "Spark 4.1.2"));
  details.push_back(textDetail("Type", tableTypeName(table.type)));
  if (!table.isView()) details.push_back(textDetail("Provider", table.provider));
  details.append_range(bucketDetails(table));
  if (table.comment && !name.isTemporary()) {
    details.push_back(textDetail("Comment", *table.comment));
  }
  if (table.isView()) details.append_range(viewDetails(table, conf));
  if (const Properties properties = shownProperties(table); !properties.empty()) {
    details.push_back(entriesDetail("Table Properties", Redactor(conf)(properties)));
  }
  if (table.stats) details.push_back(statisticsDetail(*table.stats));
  details.append_range(formatDetails(table, table.location, shownOptions(table), conf));
  const bool isPartitioned = !table.isView() && !table.partitionColumnNames.empty();
  if (isPartitioned || table.hiveStorage) {
    details.push_back(textDetail("Partition Provider", "Catalog"));
  }
  if (isPartitioned)
    details.push_back(namesDetail("Partition Columns", table.partitionColumnNames));
  return details;
}

TableDetails partitionDetails(const ResolvedTable& target, const SqlConf& conf) {
  const CatalogTable& table = *target.table;
  CatalogTablePartition partition{.path = describedPartition(target, conf)};
  if (const auto* entry = findPartitionEntry(table, partition.path)) partition = *entry;
  const std::string location = locationOfPartition(table, partition.path);
  partition.options.insert_range(shownOptions(table));

  std::vector<std::pair<std::string, std::string>> values;
  for (const auto& folder : std::views::split(partition.path, '/')) {
    const PartitionName name =
        parsePartitionName(std::string_view(folder)).value_or(PartitionName{});
    values.emplace_back(name.column, name.value.value_or(std::string(kDefaultPartitionName)));
  }
  // The catalog keeps no time for a partition, so that of its folder stands in.
  const std::optional<FileStatus> folder = Location(location, conf, table.options).status();
  const int64_t seconds = folder ? folder->modifiedMillis / kMillisInSecond : 0;

  TableDetails details{entriesDetail("Partition Values", values)};
  details.append_range(formatDetails(table, location, partition.options, conf));
  if (table.hiveStorage) {
    details.push_back(entriesDetail(
        "Partition Parameters", Properties{{"transient_lastDdlTime", std::to_string(seconds)}}));
  }
  details.append_range(timeDetails(seconds * kMillisInSecond));
  if (partition.stats) {
    std::string text = fmt::format("{} bytes", partition.stats->sizeInBytes);
    if (partition.stats->rowCount) text += fmt::format(", {} rows", *partition.stats->rowCount);
    details.push_back(textDetail("Partition Statistics", text));
  }
  return details;
}

TableDetails storageDetails(const CatalogTable& table, const SqlConf& conf) {
  TableDetails details = bucketDetails(table);
  details.append_range(formatDetails(table, table.location, shownOptions(table), conf));
  return details;
}

Properties shownProperties(const CatalogTable& table) {
  Properties properties = table.properties;
  if (table.hiveStorage) {
    // The statements that Hive shows have these counts, which say nothing of the files here.
    for (const char* key : {"COLUMN_STATS_ACCURATE", "numFiles", "numPartitions", "numRows",
                            "rawDataSize", "totalSize"}) {
      properties.erase(key);
    }
    properties.emplace("transient_lastDdlTime", std::to_string(table.createTime / kMillisInSecond));
  }
  return properties;
}

Properties shownOptions(const CatalogTable& table) {
  if (table.isView()) return {};
  Properties options = table.options;
  if (table.hiveStorage) options.emplace("serialization.format", "1");
  return options;
}

/// The property holds them as JSON: `[["a"],["b","c"]]`.
std::vector<NameParts> clusteringColumnsOf(const CatalogTable& table) {
  const auto property = table.properties.find("clusteringColumns");
  if (property == table.properties.end()) return {};
  JsonTokenizer json;
  json.reset(property->second);
  if (json.next() != JsonToken::kStartArray) return {};
  std::vector<NameParts> columns;
  while (json.next() == JsonToken::kStartArray) {
    NameParts name;
    while (json.next() == JsonToken::kString) name.emplace_back(json.text().value_or(""));
    if (!name.empty()) columns.push_back(std::move(name));
  }
  return columns;
}

std::string dottedName(const NameParts& name) {
  return fmt::to_string(fmt::join(name | std::views::transform(quoteIfNeeded), "."));
}

std::string_view schemaModeName(ViewSchemaMode mode) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"BINDING", "COMPENSATION", "TYPE EVOLUTION", "EVOLUTION"});
  return kNames[std::to_underlying(mode)];
}

std::string jsonOfText(std::string_view text) {
  std::string json;
  appendJsonString(json, text);
  return json;
}

std::string jsonOfTexts(std::span<const std::string> texts) {
  return fmt::format("[{}]", fmt::join(texts | std::views::transform(jsonOfText), ","));
}

std::string jsonOfProperties(const Properties& properties) { return jsonOfEntries(properties); }

}  // namespace cerium
