// Takes an INSERT from its statement to a command whose query has the table's columns.

#include <absl/strings/match.h>

#include <ranges>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/catalog_rules.h"
#include "catalyst/analysis/default_filler.h"
#include "catalyst/analysis/insert_errors.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/hive_serde.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/insert_commands.h"
#include "types/quoting.h"

namespace cerium::analysis {
namespace {

using InsertCommand = InsertIntoHadoopFsRelationCommand;

/// The columns that a query must give: all but the partition columns that have static values.
ColumnList inputColumns(const CatalogTable& table, size_t numStatic) {
  ColumnList columns;
  for (const CatalogColumn& column : table.dataColumns()) columns.push_back(&column);
  for (const CatalogColumn& column : table.partitionColumns().subspan(numStatic)) {
    columns.push_back(&column);
  }
  return columns;
}

/// The values of the PARTITION clause.
std::vector<Value> staticPartitionsOf(const ResolvedTable& target) {
  const CatalogTable& table = *target.table;
  if (target.partitionKeys.empty()) return {};
  if (target.partitionSpec.empty()) {
    throw errors::notAPartitionColumn(table.identifier, target.partitionKeys.front());
  }
  if (target.partitionKeys.size() != target.partitionSpec.size()) {
    throw errors::partitionClauseMismatch(table);
  }
  std::vector<Value> values;
  for (const auto& value : target.partitionSpec | std::views::take(target.numPartitionValues())) {
    if (!value) throw errors::staticPartitionAfterDynamic(table);
    values.push_back(*value);
  }
  return values;
}

ColumnList inputColumns(const InsertIntoStatement& insert) {
  const auto& target = insert.table->to<ResolvedTable>();
  return inputColumns(*target.table, staticPartitionsOf(target).size());
}

/// The columns of the statement's own list.
ColumnList listedColumns(const InsertIntoStatement& insert, NameResolver resolver) {
  const CatalogTable& table = *insert.table->to<ResolvedTable>().table;
  const ColumnList inputs = inputColumns(insert);
  ColumnList listed;
  for (const std::string& name : insert.userSpecifiedCols) {
    const CatalogColumn* column = findColumn(table.columns, name, resolver);
    if (!column) throw errors::unresolvedColumn({name}, toAttributes(toSchema(table.columns)));
    if (std::ranges::contains(listed, column))
      throw errors::duplicateColumn(table.identifier, name);
    if (!std::ranges::contains(inputs, column)) throw errors::staticPartitionInColumnList(name);
    listed.push_back(column);
  }
  return listed;
}

bool readsFolder(const TreeNode& node, const std::string& location) {
  if (!node.mayContain<LogicalRelation>()) return false;
  const auto* files = node.as<LogicalRelation>();
  bool found = files && std::ranges::contains(files->relation->rootPaths(), location);
  node.forEachFieldNode(
      [&](const TreeNode& field) { found = found || readsFolder(field, location); });
  return found;
}

InsertCommand::Mode modeOf(const InsertIntoStatement& insert, const SqlConf& conf) {
  using enum InsertCommand::Mode;
  if (!insert.overwrite) return kAppend;
  const auto& target = insert.table->to<ResolvedTable>();
  const CatalogTable& table = *target.table;
  std::string overwriteMode = conf.get(conf::kPartitionOverwriteMode);
  for (const auto& [key, value] : table.options) {
    if (absl::EqualsIgnoreCase(key, "partitionOverwriteMode")) overwriteMode = value;
  }
  // Hive knows no other mode.
  if ((absl::EqualsIgnoreCase(overwriteMode, "DYNAMIC") || table.hiveStorage) &&
      target.numPartitionValues() < table.partitionColumnNames.size()) {
    return kOverwriteDynamic;
  }
  if (!isWrittenAsByHive(table, conf) && readsFolder(*insert.query, table.location)) {
    throw errors::overwriteOfInput(table.identifier);
  }
  return insert.ifPartitionNotExists ? kIgnore : kOverwrite;
}

/// The query's column for each of `columns`, or null where it has none.
Attributes matchByName(const Attributes& given, const ColumnList& columns, std::string_view table,
                       NameResolver resolver) {
  Attributes matched(columns.size());
  for (const AttributePtr& input : given) {
    const auto column = std::ranges::find_if(
        columns, [&](const CatalogColumn* each) { return resolver(each->name, input->name); });
    if (column == columns.end()) throw errors::extraInputColumn(table, input->name);
    AttributePtr& slot = matched[column - columns.begin()];
    if (slot) throw errors::ambiguousInputColumn(table, quoteIdentifier(input->name));
    slot = input;
  }
  return matched;
}

Attributes matchInputs(const InsertCommand& insert, const ColumnList& columns,
                       NameResolver resolver) {
  const std::string table = insert.table->identifier.quoted();
  const Attributes& given = insert.query->output();
  const bool byName = insert.matching == InsertCommand::Matching::kByName;
  if (given.size() > columns.size() || (!byName && given.size() < columns.size())) {
    throw insert.staticPartitions.empty()
        ? errors::insertColumnCountMismatch(table, columns.size(), given.size())
        : errors::insertPartitionColumnCountMismatch(table, columns.size(), given.size());
  }
  return byName ? matchByName(given, columns, table, resolver) : given;
}

}  // namespace

/// DEFAULT is a keyword only where no column has that name, so it waits for the other rules.
Rule resolveColumnDefaultInCommandInputQuery(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveColumnDefaultInCommandInputQuery", [&](const InsertIntoStatement& insert) -> Rewrite {
        if (insert.query->resolved()) return kNoChange;
        const ColumnList columns = insert.userSpecifiedCols.empty()
                                       ? inputColumns(insert)
                                       : listedColumns(insert, context.resolver);
        return insert.with([&](InsertIntoStatement& copy) {
          copy.query = fillDefaults(insert.query, columns, insert.byName, context);
        });
      });
}

/// Does away with a list of columns: the query gets the table's order, and defaults for the rest.
Rule resolveUserSpecifiedColumns(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveUserSpecifiedColumns", [&](const InsertIntoStatement& insert) -> Rewrite {
        if (insert.userSpecifiedCols.empty() || !insert.query->resolved()) return kNoChange;
        const ColumnList listed = listedColumns(insert, context.resolver);
        const Attributes& given = insert.query->output();
        if (given.size() != listed.size()) {
          throw errors::insertColumnCountMismatch(
              insert.table->to<ResolvedTable>().table->identifier.quoted(), listed.size(),
              given.size());
        }
        Expressions values;
        for (const CatalogColumn* column : inputColumns(insert)) {
          const auto place = std::ranges::find(listed, column);
          const ExprPtr value =
              place == listed.end()
                  ? context.cast(analyzeDefault(*column, context.catalog), column->type.dataType)
                  : ExprPtr(given[place - listed.begin()]);
          values.push_back(make<Alias>(value, column->name));
        }
        return insert.with([&](InsertIntoStatement& copy) {
          copy.userSpecifiedCols.clear();
          copy.query = make<Project>(std::move(values), insert.query);
        });
      });
}

/// Decides which partitions are written, and what becomes of the rows that they have.
Rule resolveInsertInto(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveInsertInto", [&](const InsertIntoStatement& insert) -> Rewrite {
    using enum InsertCommand::Matching;
    if (!insert.userSpecifiedCols.empty() || !insert.query->resolved()) return kNoChange;
    const auto& target = insert.table->to<ResolvedTable>();
    return make<InsertCommand>(target.table, staticPartitionsOf(target),
                               modeOf(insert, context.catalog.conf()),
                               insert.byName ? kByName : kByPosition, insert.query);
  });
}

/// Projects the query to the table's columns, with their casts, checks, defaults and static values.
Rule resolveOutputRelation(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveOutputRelation", [&](const InsertCommand& insert) -> Rewrite {
    using enum InsertCommand::Matching;
    if (insert.matching == kResolved) return kNoChange;
    const CatalogTable& table = *insert.table;
    const ColumnList columns = inputColumns(table, insert.staticPartitions.size());
    const Attributes inputs = matchInputs(insert, columns, context.resolver);
    const StoreAssignment store(table.identifier.quoted(), {.byName = insert.matching == kByName},
                                context.catalog.conf());

    Expressions values;
    for (const auto& [column, input] : std::views::zip(columns, inputs)) {
      const ExprPtr value =
          input ? ExprPtr(input)
                : context.cast(analyzeDefault(*column, context.catalog), column->type.dataType);
      values.push_back(store.assign(value, *column));
    }
    values.insert_range(values.begin() + std::ssize(table.dataColumns()),
                        insert.staticPartitions | std::views::transform(literal));
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = make<Alias>(values[i], table.columns[i].name);
    }
    return insert.with([&](InsertCommand& copy) {
      copy.matching = kResolved;
      copy.query = makeAt<Project>(insert.origin(), std::move(values), insert.query);
    });
  });
}

}  // namespace cerium::analysis
