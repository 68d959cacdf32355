// SHOW CREATE TABLE.

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "catalog/locations.h"
#include "catalyst/catalog/description_errors.h"
#include "catalyst/catalog/view_settings.h"
#include "catalyst/plans/show_commands.h"
#include "commands/create_clauses.h"
#include "commands/describe_details.h"
#include "types/quoting.h"

namespace cerium {
namespace {

std::string commentClause(const CatalogTable& table) {
  return table.comment ? fmt::format("COMMENT {}\n", quoteString(*table.comment)) : "";
}

std::string bucketClauses(const CatalogTable& table, std::string_view direction) {
  if (!table.bucketSpec) return {};
  const auto ordered = [&](const std::string& name) {
    return quoteIfNeeded(name).append(direction);
  };
  return listClause("CLUSTERED BY", textsOf(table.bucketSpec->bucketColumnNames, quoteIfNeeded)) +
         listClause("SORTED BY", textsOf(table.bucketSpec->sortColumnNames, ordered)) +
         fmt::format("INTO {} BUCKETS\n", table.bucketSpec->numBuckets);
}

std::string locationClause(const CatalogTable& table) {
  if (table.type != CatalogTableType::kExternal) return {};
  return fmt::format("LOCATION {}\n", quoteString(locationUri(table.location)));
}

std::string nameInDatabase(const CatalogTable& table) {
  return dottedName({table.identifier.database, table.identifier.table});
}

/// The data source that is nearest to the format of a Hive table.
std::string_view dataSourceOfSerde(const CatalogTable& table, const HiveStorage& storage) {
  for (const std::string_view format : {"parquet", "orc", "avro"}) {
    if (absl::StrContainsIgnoreCase(storage.serde, format)) return format;
  }
  if (storage.serde.ends_with(".LazySimpleSerDe") &&
      storage.inputFormat.ends_with(".TextInputFormat")) {
    return "text";
  }
  throw errors::noDataSourceForSerde(table.identifier);
}

std::string dataSourceStatement(const CatalogTable& table, Redactor& redact) {
  const std::optional<HiveStorage>& hive = table.hiveStorage;
  const std::string name = hive ? nameInDatabase(table) : dottedName(table.identifier.nameParts());
  return blockClause("CREATE TABLE " + name, textsOf(table.columns, columnDefinition)) +
         fmt::format("USING {}\n",
                     hive ? dataSourceOfSerde(table, *hive) : std::string_view(table.provider)) +
         (hive ? "" : propertiesClause("OPTIONS", redact(table.options))) +
         listClause("PARTITIONED BY", textsOf(table.partitionColumnNames, quoteIfNeeded)) +
         listClause("CLUSTER BY", textsOf(clusteringColumnsOf(table), dottedName)) +
         bucketClauses(table, "") + commentClause(table) + locationClause(table) +
         propertiesClause("TBLPROPERTIES", redact(shownProperties(table)));
}

std::string serdeStatement(const CatalogTable& table, Redactor& redact) {
  if (!table.hiveStorage) throw errors::notAHiveTable(table.identifier);
  const bool isExternal = table.type == CatalogTableType::kExternal;
  return blockClause(
             fmt::format("CREATE {}TABLE {}", isExternal ? "EXTERNAL " : "", nameInDatabase(table)),
             textsOf(table.dataColumns(), columnDefinition)) +
         commentClause(table) +
         listClause("PARTITIONED BY", textsOf(table.partitionColumns(), columnDefinition)) +
         bucketClauses(table, " ASC") +
         fmt::format("ROW FORMAT SERDE {}\n", quoteString(table.hiveStorage->serde)) +
         propertiesClause("WITH SERDEPROPERTIES", redact(shownOptions(table))) +
         fmt::format("STORED AS\n  INPUTFORMAT {}\n  OUTPUTFORMAT {}\n",
                     quoteString(table.hiveStorage->inputFormat),
                     quoteString(table.hiveStorage->outputFormat)) +
         locationClause(table) + propertiesClause("TBLPROPERTIES", redact(shownProperties(table)));
}

/// As in Spark, the properties of a view are not redacted here.
std::string viewStatement(const CatalogTable& view, const SqlConf& conf) {
  const auto nameAndComment = [](const CatalogColumn& column) {
    return quoteIfNeeded(column.name) + commentSuffix(column.comment);
  };
  std::string text =
      blockClause("CREATE VIEW " + nameInDatabase(view), textsOf(view.columns, nameAndComment)) +
      commentClause(view) + propertiesClause("TBLPROPERTIES", view.properties);
  if (conf.get(conf::kViewSchemaModes)) {
    text += fmt::format("WITH SCHEMA {}\n", schemaModeName(view.view.schemaMode));
  }
  return fmt::format("{}AS {}\n", text, view.view.text);
}

CommandRows showCreateTable(const ShowCreateTable& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  if (table.identifier.isTemporary()) throw errors::temporaryViewHasNoStatement(table.identifier);
  if (table.isView()) return {textRow({viewStatement(table, context.conf())})};
  Redactor redact(context.conf());
  return {textRow(
      {command.asSerde ? serdeStatement(table, redact) : dataSourceStatement(table, redact)})};
}

}  // namespace

std::vector<RunnableCommand> showCreateCommands() { return {RunnableCommand(showCreateTable)}; }

}  // namespace cerium
