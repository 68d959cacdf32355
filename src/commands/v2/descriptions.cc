// DESCRIBE and SHOW of one table, and REFRESH.

#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/show_delta_partitions.h"
#include "catalyst/plans/table_commands.h"
#include "commands/create_clauses.h"
#include "commands/describe_rows.h"
#include "commands/v2/catalog_commands.h"
#include "commands/v2/table_description.h"
#include "types/quoting.h"

namespace cerium::v2 {
namespace {

bool isDelta(const Table& table) { return table.formatName() == "delta"; }

NameParts nameOf(const ResolvedV2Table& target) {
  return fullNameOf(*target.catalog, target.identifier);
}

/// As Spark describes them, with STRING for CHAR and VARCHAR.
CatalogColumns shownColumns(const Table& table) {
  CatalogColumns columns = table.columns();
  for (CatalogColumn& column : columns) {
    if (column.type.limitsLength()) column.type = DeclaredType::of(column.type.dataType);
  }
  return columns;
}

CommandRows partitioningRows(const Table& table, const CatalogColumns& columns,
                             const SqlConf& conf) {
  const Transforms transforms = table.partitioning();
  if (std::ranges::all_of(transforms, &Transform::isIdentity)) {
    const std::vector<NameParts> paths(std::from_range,
                                       transforms | std::views::transform(&Transform::column));
    return columnSection("# Partition Information", fieldsNamed(paths, columns, conf));
  }
  TableDetails parts;
  for (const Transform& transform : transforms) {
    parts.push_back({fmt::format("Part {}", parts.size()), transform.describe()});
  }
  return detailSection("# Partitioning", parts);
}

/// Delta tells Spark neither of its metadata column nor of its size.
CommandRows extendedRows(const ResolvedV2Table& target, CommandContext& context) {
  const Table& table = *target.table;
  CommandRows rows;
  TableDetails hidden;
  for (const StructField& column : table.metadataColumns()) {
    hidden.push_back({column.name, column.type.simpleString()});
  }
  if (!hidden.empty() && !isDelta(table)) rows = detailSection("# Metadata Columns", hidden);

  TableDetails details = detailsOf(describeTable(target, context.catalog()), context.conf());
  details.insert(details.begin(), {"Name", table.name()});
  rows.append_range(detailSection("# Detailed Table Information", details));
  rows.append_range(defaultValueRows(table.columns()));
  if (const std::optional<double> count = isDelta(table) ? std::nullopt : table.rowCount()) {
    const double size = *count * DataType::structOf(table.schema()).defaultSize();
    rows.push_back(textRow({"Statistics", fmt::format("{:.0f} bytes, {:.0f} rows", size, *count)}));
    rows.back().push_back(Value::null(kStringType));
  }
  return rows;
}

CommandRows describeRelation(const DescribeRelation& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  const Table& table = *target.table;
  const CatalogColumns columns = shownColumns(table);
  CommandRows rows = columnRows(columns);
  rows.append_range(partitioningRows(table, columns, context.conf()));
  rows.append_range(columnSection("# Clustering Information",
                                  fieldsNamed(table.clusteringColumns(), columns, context.conf())));
  if (command.isExtended) rows.append_range(extendedRows(target, context));
  return rows;
}

CommandRows describeColumn(const DescribeColumn& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  const CatalogColumns columns = shownColumns(*target.table);
  const CatalogColumn* column =
      describedColumn(command.column, nameOf(target), columns, context.conf());
  if (column == nullptr) {
    throw errors::unresolvedColumn(command.column, toAttributes(target.table->schema()));
  }
  return {textRow({"col_name", command.column.back()}),
          textRow({"data_type", column->type.simpleString()}),
          textRow({"comment", column->comment.value_or("NULL")})};
}

CommandRows showColumns(const ShowColumns& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  const Catalog& catalog = context.catalog();
  if (const NameParts& parent = target.identifier.namespaceParts;
      command.database && !parent.empty() &&
      catalog.normalize(*command.database) != catalog.normalize(parent.back())) {
    throw errors::conflictingDatabases(*command.database, parent.back());
  }
  CommandRows rows;
  for (const StructField& column : target.table->schema()) rows.push_back(textRow({column.name}));
  return rows;
}

CommandRows showProperties(const ShowTableProperties& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  return propertyRows(describeTable(target, context.catalog()).properties, command.propertyKey,
                      nameOf(target), context.conf());
}

CommandRows showCreateTable(const ShowCreateTable& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  if (command.asSerde) throw errors::notSupportedForV2Tables("SHOW CREATE TABLE AS SERDE");
  if (isDelta(*target.table)) throw errors::notAllowedForDelta("SHOW CREATE TABLE");
  const CatalogTable table = describeTable(target, context.catalog());
  Properties options;
  Properties properties;
  for (const auto& [key, value] : Redactor(context.conf())(table.properties)) {
    (key.starts_with("option.") ? options : properties)
        .emplace(absl::StripPrefix(key, "option."), value);
  }
  return {textRow(
      {blockClause("CREATE TABLE " + dottedName(nameOf(target)),
                   textsOf(table.columns, columnDefinition)) +
       fmt::format("USING {}\n", table.provider) + propertiesClause("OPTIONS", options) +
       listClause("PARTITIONED BY", textsOf(target.table->partitioning(), &Transform::describe)) +
       (table.comment ? fmt::format("COMMENT {}\n", quoteString(*table.comment)) : "") +
       fmt::format("LOCATION {}\n", quoteString(table.location)) +
       propertiesClause("TBLPROPERTIES", properties)})};
}

CommandRows showPartitions(const ShowDeltaPartitions& command, CommandContext& context) {
  CommandRows rows;
  BatchStream& stream = context.execute(command.query);
  while (const std::optional<Batch> batch = stream.next()) {
    for (Row row = 0; row < batch->numRows; ++row) {
      std::vector<Value>& values = rows.emplace_back();
      for (const VectorPtr& column : batch->columns) values.push_back(column->valueAt(row));
    }
  }
  return rows;
}

/// Each statement loads the table anew. Its caches are seen to as after any command.
CommandRows refreshTable(const RefreshTable& /*command*/, CommandContext& /*context*/) {
  return {};
}

}  // namespace

std::vector<RunnableCommand> descriptionCommands() {
  return {RunnableCommand(describeRelation), RunnableCommand(describeColumn),
          RunnableCommand(showColumns),      RunnableCommand(showProperties),
          RunnableCommand(showCreateTable),  RunnableCommand(showPartitions),
          RunnableCommand(refreshTable)};
}

}  // namespace cerium::v2
