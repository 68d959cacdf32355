// DESCRIBE of a table, a partition, a column or a query.

#include <fmt/format.h>

#include <ranges>

#include "catalyst/analysis/column_sources.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/plans/show_commands.h"
#include "commands/describe_rows.h"
#include "text/datetime_formatter.h"
#include "types/datetime_text.h"

namespace cerium {
namespace {

/// As a query gives them, with STRING for CHAR and VARCHAR.
CommandRows resultColumnRows(CatalogColumns columns) {
  for (CatalogColumn& column : columns) column.type = DeclaredType::of(column.type.dataType);
  return columnRows(columns);
}

CommandRows describeRelation(const DescribeRelation& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  const SqlConf& conf = context.conf();
  TableDetails partition;
  if (!target.partitionKeys.empty()) partition = partitionDetails(target, conf);
  if (table.identifier.isTemporary()) return resultColumnRows(table.columns);

  CommandRows rows = columnRows(table.columns);
  rows.append_range(columnSection("# Partition Information", table.partitionColumns()));
  rows.append_range(columnSection("# Clustering Information",
                                  fieldsNamed(clusteringColumnsOf(table), table.columns, conf)));
  if (command.isExtended && partition.empty()) {
    rows.append_range(detailSection("# Detailed Table Information", tableDetails(table, conf)));
  } else if (command.isExtended) {
    partition.insert(partition.begin(),
                     {{"Database", table.identifier.database}, {"Table", table.identifier.table}});
    rows.append_range(detailSection("# Detailed Partition Information", partition));
    rows.append_range(detailSection("# Storage Information", storageDetails(table, conf)));
  }
  rows.append_range(defaultValueRows(table.columns));
  return rows;
}

/// A least or a greatest value. That of a timestamp gets all its digits, and the session's zone.
std::string boundText(const std::optional<std::string>& stored, const DataType& type,
                      const SqlConf& conf) {
  if (!stored) return "NULL";
  const bool hasZone = type.is(TypeKind::kTimestamp);
  if (!hasZone && !type.is(TypeKind::kTimestampNtz)) return *stored;
  const std::optional<Timestamp> instant = parseTimestamp(*stored, TimeZone());
  if (!instant) return *stored;
  const TimeZone zone = hasZone ? TimeZone::of(conf.get(conf::kSessionTimeZone)) : TimeZone();
  std::string text;
  TimestampFormatter(hasZone ? "yyyy-MM-dd HH:mm:ss.SSSSSS Z" : "yyyy-MM-dd HH:mm:ss.SSSSSS", zone,
                     {})
      .format(*instant, text);
  return text;
}

CommandRows columnStatisticRows(const CatalogTable& table, const CatalogColumn& column,
                                const SqlConf& conf) {
  CatalogColumnStat stat;
  if (table.stats && table.stats->columnStats.contains(column.name)) {
    stat = table.stats->columnStats.at(column.name);
  }
  const auto count = [](std::optional<int64_t> number) {
    return number ? std::to_string(*number) : "NULL";
  };
  return {textRow({"min", boundText(stat.min, column.type.dataType, conf)}),
          textRow({"max", boundText(stat.max, column.type.dataType, conf)}),
          textRow({"num_nulls", count(stat.nullCount)}),
          textRow({"distinct_count", count(stat.distinctCount)}),
          textRow({"avg_col_len", count(stat.averageLength)}),
          textRow({"max_col_len", count(stat.maxLength)}),
          textRow({"histogram", "NULL"})};
}

CommandRows describeColumn(const DescribeColumn& command, CommandContext& context) {
  const CatalogTable& table = *command.table->to<ResolvedTable>().table;
  const NameParts& name = command.column;
  const CatalogColumn* found =
      describedColumn(name, table.identifier.nameParts(), table.columns, context.conf());
  if (found == nullptr) throw errors::noColumnToDescribe(table.identifier, quoteNameParts(name));
  const CatalogColumn& column = *found;
  CommandRows rows{textRow({"col_name", name.back()}),
                   textRow({"data_type", column.type.simpleString()}),
                   textRow({"comment", column.comment.value_or("NULL")})};
  if (!command.isExtended) return rows;
  rows.append_range(columnStatisticRows(table, column, context.conf()));
  if (column.defaultValue) rows.push_back(textRow({"default", *column.defaultValue}));
  return rows;
}

CommandRows describeQuery(const DescribeQuery& command, CommandContext& context) {
  return resultColumnRows(ColumnSources::describe(*command.query, context.catalog()));
}

}  // namespace

std::vector<RunnableCommand> describeCommands() {
  return {RunnableCommand(describeRelation), RunnableCommand(describeColumn),
          RunnableCommand(describeQuery)};
}

}  // namespace cerium
