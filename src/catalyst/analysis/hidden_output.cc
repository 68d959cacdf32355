#include "catalyst/analysis/hidden_output.h"

#include <absl/strings/match.h>

#include <ranges>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/data_frame_errors.h"
#include "catalyst/analysis/data_frame_search.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/catalog/metadata_columns.h"
#include "catalyst/expressions/data_frame_expressions.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/data_frame_operators.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/lateral_join.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/unresolved.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// Whether the hidden columns of its children are within reach of the operator above it.
bool passesHiddenColumnsOn(const LogicalPlan& plan) {
  return plan.is<Project, Filter, Generate, Sample, Join, LateralJoin, Sort, Window, GlobalLimit,
                 LocalLimit, Offset, Deduplicate, ResolvedHint, Repartition,
                 RepartitionByExpression, RebalancePartitions>();
}

Rewrite asPlainProject(const ProjectWithHiddenOutput& project) {
  return make<Project>(project.projectList, project.child);
}

}  // namespace

Attributes hiddenOutput(const LogicalPlan& plan) {
  if (!plan.mayContain<ProjectWithHiddenOutput>()) return {};
  if (const auto* project = plan.as<ProjectWithHiddenOutput>()) return project->hidden;
  if (!passesHiddenColumnsOn(plan)) return {};
  const auto* join = plan.as<Join>();
  if (join == nullptr) return hiddenOutput(*plan.children().front());
  if (join->exists) return {};
  return joinOutput(join->joinType, hiddenOutput(*join->left), hiddenOutput(*join->right), nullptr);
}

Attributes hiddenInput(const LogicalPlan& plan) {
  Attributes columns;
  for (const PlanPtr& child : plan.children()) {
    std::ranges::copy(hiddenOutput(*child), std::back_inserter(columns));
  }
  return columns;
}

Rule eliminateHiddenOutput() {
  return Rule::bottomUp("EliminateHiddenOutput", [](const ProjectWithHiddenOutput& project) {
    return asPlainProject(project);
  });
}

namespace analysis {
namespace {

/// `plan`, with those of its hidden columns that are `wanted` added to its output.
PlanPtr expose(const PlanPtr& plan, const AttributeSet& wanted) {
  if (!plan->mayContain<ProjectWithHiddenOutput>()) return plan;
  const auto widen = [&]<class T>(const T& project) -> PlanPtr {
    const Attributes exposed = (wanted - plan->outputSet()).filter(hiddenOutput(project));
    if (exposed.empty()) return plan;
    return project.with([&](T& copy) {
      copy.projectList.append_range(exposed);
      copy.child = expose(copy.child, AttributeSet(exposed));
    });
  };
  if (const auto* project = plan->as<ProjectWithHiddenOutput>()) return widen(*project);
  if (const auto* project = plan->as<Project>()) return widen(*project);
  if (!passesHiddenColumnsOn(*plan)) return plan;
  return plan->mapChildren([&](const PlanPtr& child) { return expose(child, wanted); });
}

/// Names that could be those of metadata columns, which all start with an underscore.
using MetadataNames = std::vector<std::string>;

/// Looks in subqueries too, which may name a column of the query around them.
void collectMetadataNames(const TreeNode& node, MetadataNames& names) {
  const auto add = [&](const NameParts& parts) {
    for (const std::string& part : parts) {
      if (part.starts_with('_')) names.push_back(part);
    }
  };
  if (const auto* column = node.as<UnresolvedMetadataColumn>()) add({column->name});
  if (const auto* name = node.as<UnresolvedAttribute>()) add(name->nameParts);
  if (const auto* star = node.as<Star>()) add(star->target);
  node.forEachFieldNode([&](const TreeNode& field) { collectMetadataNames(field, names); });
}

/// Null unless one of the names is that of a metadata column of its.
PlanPtr widenRelation(const SourceRelation& relation, const MetadataNames& names) {
  if (const auto* files = relation.as<LogicalRelation>()) {
    return std::ranges::any_of(names, isMetadataName) ? withMetadataColumn(*files) : nullptr;
  }
  const auto& table = relation.to<DataSourceV2Relation>();
  const auto isItsOwn = [&](const std::string& name) { return hasMetadataColumn(table, name); };
  return std::ranges::any_of(names, isItsOwn) ? withMetadataColumns(table) : nullptr;
}

/// The relation under the Project, if that only pads the CHAR values of the table that is named.
const SourceRelation* paddedTable(const SubqueryAlias& alias) {
  const auto* padding = alias.child->as<Project>();
  if (padding == nullptr) return nullptr;
  if (const auto* files = padding->child->as<LogicalRelation>()) {
    return files->tableName == alias.identifier ? files : nullptr;
  }
  const auto* table = padding->child->as<DataSourceV2Relation>();
  if (table == nullptr) return nullptr;
  // Only a path is named without a name of the relation's own.
  const bool isNamed =
      table->tableName.empty() ? alias.identifier.size() > 1 : table->tableName == alias.identifier;
  return isNamed ? table : nullptr;
}

/// The table with its metadata columns, under its aliases. Null for anything else, such as a view.
PlanPtr widenTable(const LogicalPlan& plan, const MetadataNames& names) {
  if (const auto* table = plan.as<SourceRelation>()) return widenRelation(*table, names);
  const auto* alias = plan.as<SubqueryAlias>();
  if (alias == nullptr) return nullptr;
  const SourceRelation* padded = paddedTable(*alias);
  const PlanPtr wider = widenTable(padded ? *padded : *alias->child, names);
  if (!wider) return nullptr;
  if (padded == nullptr) return alias->withChild(wider);
  Expressions columns = alias->child->to<Project>().projectList;
  columns.append_range(wider->output() | std::views::drop(padded->output().size()));
  return alias->withChild(make<Project>(std::move(columns), wider));
}

/// Gives its hidden metadata columns to each table within reach. The output stays as it is.
PlanPtr offerMetadata(const PlanPtr& plan, const MetadataNames& names, bool looksBelowSelectList) {
  if (!plan->mayContain<SourceRelation>()) return plan;
  const auto offer = [&](const PlanPtr& child) {
    return offerMetadata(child, names, looksBelowSelectList);
  };
  if (plan->is<SourceRelation, SubqueryAlias>()) {
    const PlanPtr wider = widenTable(*plan, names);
    if (!wider || wider->output().size() == plan->output().size()) return plan;
    const Attributes hidden(wider->output().begin() + plan->output().size(), wider->output().end());
    return makeAt<ProjectWithHiddenOutput>(plan->origin(), toExpressions(plan->output()), hidden,
                                           wider);
  }
  if (const auto* project = plan->as<ProjectWithHiddenOutput>()) {
    if (project->child->is<SourceRelation, SubqueryAlias>()) return plan;
    const PlanPtr child = offer(project->child);
    if (child == project->child) return plan;
    const AttributeSet hidden = AttributeSet(project->hidden) + AttributeSet(hiddenOutput(*child));
    return makeAt<ProjectWithHiddenOutput>(plan->origin(), project->projectList, hidden.toVector(),
                                           child);
  }
  const bool isCrossed = looksBelowSelectList && plan->is<Aggregate>();
  return isCrossed || passesHiddenColumnsOn(*plan) ? plan->mapChildren(offer) : plan;
}

ExprPtr findMetadataColumn(const UnresolvedMetadataColumn& wanted, const LogicalPlan& plan) {
  const auto pick = [&](const PlanPtr& dataFrame) -> std::optional<Expressions> {
    for (const AttributePtr& column : hiddenOutput(*dataFrame)) {
      const bool isIt = isMetadataColumn(*column)
                            ? isMetadataName(wanted.name)
                            : isMetadataColumn(*column, *dataFrame) &&
                                  absl::EqualsIgnoreCase(column->name, wanted.name);
      if (isIt) return Expressions{column};
    }
    return std::nullopt;
  };
  const DataFrameSearch found(plan.children(), wanted.origin().planId.value(), pick);
  if (!found.isFound()) throw errors::cannotResolveDataFrameColumn(wanted);
  if (found.isAmbiguous()) throw errors::ambiguousColumnReference(wanted);
  if (found.matches().empty()) throw errors::unresolvedColumn({wanted.name}, hiddenInput(plan));
  return found.matches().front().front();
}

}  // namespace

/// Brings the metadata columns of the tables below an operator within its reach, if it names one.
/// Until then a table has no such column, so that it is the same plan wherever it is used.
Rule resolveMetadataColumns() {
  return Rule::bottomUp("ResolveMetadataColumns", [](const LogicalPlan& plan) -> Rewrite {
    if (plan.resolved() || !plan.mayContain<SourceRelation, UnresolvedMetadataColumn>() ||
        !plan.childrenResolved()) {
      return kNoChange;
    }
    MetadataNames names;
    for (const ExprPtr& each : plan.expressions()) {
      if (!each->resolved()) collectMetadataNames(*each, names);
    }
    if (names.empty() && !plan.mayContain<UnresolvedMetadataColumn>()) return kNoChange;
    const bool looksBelow = plan.is<Sort, Filter, UnresolvedHaving, RepartitionByExpression>();
    const PlanPtr offered = plan.mapChildren(
        [&](const PlanPtr& child) { return offerMetadata(child, names, looksBelow); });
    return offered->transformExpressionsUp([&](const UnresolvedMetadataColumn& wanted) -> Rewrite {
      return findMetadataColumn(wanted, *offered);
    });
  });
}

/// Brings up the hidden columns that an operator has named, without adding them to its output.
Rule addMetadataColumns() {
  return Rule::bottomUp("AddMetadataColumns", [](const LogicalPlan& plan) -> Rewrite {
    if (!plan.resolved() || !plan.mayContain<ProjectWithHiddenOutput>()) return kNoChange;
    const AttributeSet missing = plan.missingInput();
    const AttributeSet wanted(missing.empty() ? Attributes() : missing.filter(hiddenInput(plan)));
    if (wanted.empty()) return kNoChange;
    const PlanPtr wider =
        plan.mapChildren([&](const PlanPtr& child) { return expose(child, wanted); });
    if (wider->output().size() == plan.output().size()) return wider;
    return make<ProjectWithHiddenOutput>(toExpressions(plan.output()), hiddenOutput(plan), wider);
  });
}

Rule removeHiddenOutput() {
  return Rule::wholePlan("RemoveHiddenOutput", [](const LogicalPlan& root) -> Rewrite {
    return root.resolveOperatorsUp([](const ProjectWithHiddenOutput& project) {
      return project.origin().planId ? kNoChange : asPlainProject(project);
    });
  });
}

}  // namespace analysis
}  // namespace cerium
