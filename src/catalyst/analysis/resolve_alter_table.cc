#include "catalyst/analysis/resolve_alter_table.h"

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/resolve_v2_alter_table.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {

std::optional<NameParts> findColumnPath(const CatalogTable& table, const NameParts& name,
                                        NameResolver resolver) {
  const Schema columns = toSchema(table.columns);
  const Schema* fields = &columns;
  NameParts path;
  for (const std::string& part : name) {
    const auto found = std::ranges::find_if(
        *fields, [&](const StructField& field) { return resolver(field.name, part); });
    if (found == fields->end()) return std::nullopt;
    path.push_back(found->name);
    fields = &found->type.fields();
  }
  return path;
}

namespace analysis {
namespace {

NameParts resolveAlteredColumn(const CatalogTable& table, const NameParts& name,
                               NameResolver resolver) {
  std::optional<NameParts> path = findColumnPath(table, name, resolver);
  if (!path) throw errors::unresolvedColumn(name, toAttributes(toSchema(table.columns)));
  return *std::move(path);
}

/// A position must name a column, but has no effect: as in Spark, new columns come last.
void checkAddedColumns(const AddColumns& add, CatalogTable table, NameResolver resolver) {
  for (const auto& [parent, column, position] : add.columns) {
    if (!parent.empty()) {
      resolveAlteredColumn(table, parent, resolver);
      throw errors::unsupportedTableOperation(table.identifier, "new fields within a column");
    }
    if (position && position->after && !findColumnPath(table, {*position->after}, resolver))
      throw errors::noColumnToFollow(table.identifier, *position->after);
    if (!column->nullable) throw errors::addedColumnNotNull();
    table.columns.push_back(*column);
  }
}

/// Returns the name of its one column.
NameParts checkAlteredColumn(const AlterColumns& alter, const CatalogTable& table,
                             NameResolver resolver) {
  NameParts path;
  for (const AlterColumnSpec& each : alter.specs) {
    path = resolveAlteredColumn(table, each.column, resolver);
  }
  if (alter.specs.size() > 1) {
    throw errors::unsupportedTableOperation(table.identifier,
                                            "a change to several columns at once");
  }
  const AlterColumnSpec& spec = alter.specs.front();
  if (spec.position || spec.nullable) {
    throw errors::unsupportedTableOperation(table.identifier,
                                            "a change to a column's position or nullability");
  }
  if (path.size() > 1)
    throw errors::unsupportedTableOperation(table.identifier, "changes to fields within a column");
  if (std::ranges::contains(table.partitionColumnNames, path.front())) {
    throw errors::cannotAlterPartitionColumn(table.identifier, path.front());
  }
  const CatalogColumn& column =
      *std::ranges::find(table.columns, path.front(), &CatalogColumn::name);
  if (spec.type && spec.type->asNullable().sql() != column.type.sql()) {
    throw errors::cannotChangeColumnType(table.identifier, column, *spec.type);
  }
  return path;
}

/// Raises for a change that only a table of DataSource V2 allows, once its columns are found.
void checkAllowedForFiles(const Command& command, const CatalogTable& table,
                          NameResolver resolver) {
  const auto refuse = [&](std::string_view operation) {
    throw errors::unsupportedTableOperation(table.identifier, operation);
  };
  if (const auto* rename = command.as<RenameColumn>()) {
    resolveAlteredColumn(table, rename->column, resolver);
    refuse("RENAME COLUMN");
  }
  if (const auto* drop = command.as<DropColumns>()) {
    for (const NameParts& name : drop->columns) {
      if (!drop->ifExists) resolveAlteredColumn(table, name, resolver);
    }
    refuse("DROP COLUMN");
  }
  if (command.is<ReplaceColumns>()) refuse("REPLACE COLUMNS");
  if (command.is<AlterPartitionField>()) refuse("a change to its partition fields");
  if (command.is<AddCheckConstraint, DropConstraint, UnsupportedTableChange>())
    refuse("constraints");
}

Rewrite resolveChangeOfFiles(const Command& command, const CatalogTable& table,
                             NameResolver resolver) {
  checkAllowedForFiles(command, table, resolver);
  if (const auto* add = command.as<AddColumns>()) checkAddedColumns(*add, table, resolver);
  const auto* alter = command.as<AlterColumns>();
  if (alter == nullptr) return kNoChange;
  const NameParts path = checkAlteredColumn(*alter, table, resolver);
  if (path == alter->specs.front().column) return kNoChange;
  return alter->with([&](AlterColumns& copy) { copy.specs.front().column = path; });
}

}  // namespace

/// Spells the columns that ALTER TABLE names as the table does. For a table of files, it refuses
/// the changes that would need them to be written anew.
Rule resolveAlterTableChanges(const AnalysisContext& context) {
  return Rule::wholePlan("ResolveAlterTableChanges", [&](const Command& command) -> Rewrite {
    if (command.isLeaf()) return kNoChange;
    const LogicalPlan& first = *command.children().front();
    if (first.is<ResolvedV2Table>()) return resolveV2TableChanges(command, context);
    const auto* target = first.as<ResolvedTable>();
    return target ? resolveChangeOfFiles(command, *target->table, context.resolver) : kNoChange;
  });
}

}  // namespace analysis
}  // namespace cerium
