#include "catalyst/optimizer/v2_scan_relation_push_down.h"

#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {
namespace {

PlanPtr scanOf(const DataSourceV2Relation& relation, Attributes columns) {
  std::vector<std::string> names;
  for (const AttributePtr& column : columns) names.push_back(column->name);
  return make<DataSourceV2ScanRelation>(std::move(columns), relation.table, std::move(names));
}

PlanPtr withoutNoopProject(const PlanPtr& plan) {
  const auto& project = plan->to<Project>();
  const auto isSame = [](const ExprPtr& entry, const AttributePtr& column) {
    return entry->equals(*column);
  };
  return std::ranges::equal(project.projectList, project.child->output(), isSame) ? project.child
                                                                                  : plan;
}

}  // namespace

/// Narrows each table of DataSource V2 to the columns that are read. The filter above it stays in
/// the plan, where it may yet gain runtime filters, until DataSourceV2Strategy hands it to the
/// scan.
///
///     Project [a]                         Project [a]
///     +- Filter (b > 1)             =>    +- Filter (b > 1)
///        +- RelationV2[a, b, c]              +- RelationV2[a, b]
Rule v2ScanRelationPushDown() {
  return Rule::topDown(
      "V2ScanRelationPushDown",
      [](const Project& project, const Filter& filter,
         const DataSourceV2Relation& relation) -> Rewrite {
        const AttributeSet needed = project.references() + filter.references();
        const PlanPtr scan = scanOf(relation, needed.filter(relation.columns));
        return withoutNoopProject(project.withChild(filter.withChild(scan)));
      },
      [](const Project& project, const DataSourceV2Relation& relation) -> Rewrite {
        const PlanPtr scan = scanOf(relation, project.references().filter(relation.columns));
        return withoutNoopProject(project.withChild(scan));
      },
      [](const DataSourceV2Relation& relation) -> Rewrite {
        return scanOf(relation, relation.columns);
      });
}

}  // namespace cerium
