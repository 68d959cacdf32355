// SHOW, DESCRIBE and ANALYZE of the partitions of a table of DataSource V2.

#include "catalyst/analysis/resolve_tables.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/plans/analyze_commands.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/show_delta_partitions.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium::analysis {
namespace {

/// The table, with a PARTITION clause or without. Null for any other kind of table.
const ResolvedV2Table* tableOf(const PlanPtr& target) {
  const auto* spec = target->as<UnresolvedPartitionSpec>();
  return (spec ? spec->table : target)->as<ResolvedV2Table>();
}

ExprPtr conditionOf(const UnresolvedPartitionSpec& spec, const Attributes& columns,
                    const AnalysisContext& context) {
  Expressions conditions;
  for (const auto& [name, value] : spec.entries) {
    const auto column = std::ranges::find_if(
        columns, [&](const AttributePtr& each) { return context.resolver(each->name, name); });
    if (column == columns.end()) throw errors::noDeltaPartitionColumn(name);
    conditions.push_back(value->isNull()
                             ? ExprPtr(make<IsNull>(*column))
                             : equalTo(*column, context.cast(literal(*value), (*column)->type)));
  }
  return conjunction(std::move(conditions));
}

Rewrite showPartitions(const ShowPartitions& show, const AnalysisContext& context) {
  const ResolvedV2Table* target = tableOf(show.table);
  if (target == nullptr) return kNoChange;
  const NameParts name = fullNameOf(*target->catalog, target->identifier);
  if (target->table->formatName() != "delta") throw errors::noPartitionManagement(name);

  PlanPtr rows = DataSourceV2Relation::create(target->table, name);
  Attributes columns;
  SortOrders order;
  for (const StructField& field : target->table->partitionSchema()) {
    columns.push_back(*std::ranges::find(rows->output(), field.name, &AttributeReference::name));
    order.push_back(make<SortOrder>(columns.back()));
  }
  if (columns.empty()) throw errors::noDeltaPartitions(*target->table);
  if (const auto* spec = show.table->as<UnresolvedPartitionSpec>()) {
    rows = make<Filter>(conditionOf(*spec, columns, context), rows);
  }
  rows = make<Distinct>(make<Project>(toExpressions(columns), rows));
  return make<ShowDeltaPartitions>(make<Sort>(std::move(order), true, rows));
}

}  // namespace

Rule resolveV2Partitions(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveV2Partitions",
      [&](const ShowPartitions& show) { return showPartitions(show, context); },
      [](const ShowTablePartition& show) -> Rewrite {
        const ResolvedV2Table* target = tableOf(show.table);
        if (target == nullptr) return kNoChange;
        throw errors::noPartitionManagement(fullNameOf(*target->catalog, target->identifier));
      },
      [](const DescribeRelation& describe) -> Rewrite {
        if (describe.table->resolved() || !tableOf(describe.table)) return kNoChange;
        throw errors::noPartitionToDescribe();
      },
      [](const DescribeRelationJson& describe) -> Rewrite {
        if (!tableOf(describe.table)) return kNoChange;
        throw errors::notSupportedForV2Tables("DESCRIBE TABLE AS JSON");
      },
      [](const AnalyzeTable& analyze) -> Rewrite {
        if (!tableOf(analyze.table)) return kNoChange;
        throw errors::notSupportedForV2Tables("ANALYZE TABLE");
      },
      [](const AnalyzeColumn& analyze) -> Rewrite {
        if (!tableOf(analyze.table)) return kNoChange;
        throw errors::notSupportedForV2Tables("ANALYZE TABLE");
      });
}

}  // namespace cerium::analysis
