#include "catalyst/analysis/recursive_ctes.h"

#include <fmt/format.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/plans/unresolved.h"
#include "catalyst/plans/window.h"

namespace cerium::analysis {
namespace {

Error invalidRecursiveCte() {
  return {ErrorKind::kAnalysis, "INVALID_RECURSIVE_CTE",
          "A definition that refers to itself must be a UNION ALL, with those references only in "
          "its last input."};
}

Error distinctUnionInRecursiveCte() {
  return {ErrorKind::kAnalysis, "UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE",
          "A definition that refers to itself needs UNION ALL, not UNION."};
}

Error misplacedRecursiveReference(std::string_view place) {
  return {ErrorKind::kAnalysis, "INVALID_RECURSIVE_REFERENCE.PLACE",
          fmt::format("A recursive definition sees one level of its own rows at a time, so it "
                      "cannot use them {}.",
                      place)};
}

Error recursionWidensColumn(const AttributeReference& column, const DataType& type) {
  return {ErrorKind::kExecution,
          "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
          fmt::format("The column `{}` starts as {}, but the recursion makes it {}. Cast it before "
                      "UNION ALL.",
                      column.name, column.type.sql(), type.sql()),
          {{"left", column.type.sql()}, {"right", type.sql()}}};
}

/// Whether the tree, with its subqueries, has a reference to this definition from within it.
bool refersToLoop(const TreeNode& node, int64_t id) {
  if (!node.mayContain<CTERelationRef, UnionLoopRef>()) return false;
  if (const auto* reference = node.as<CTERelationRef>()) return reference->cteId == id;
  if (const auto* reference = node.as<UnionLoopRef>()) return reference->loopId == id;
  bool found = false;
  node.forEachFieldNode([&](const TreeNode& field) { found = found || refersToLoop(field, id); });
  return found;
}

/// `plan` is the body of the definition, or what is below its name and an inner WITH. `names` are
/// those that the definition gives to its columns, or null.
PlanPtr loopOf(const PlanPtr& plan, const CTERelationDef& definition,
               const UnresolvedSubqueryColumnAliases* names) {
  if (const auto* aliases = plan->as<UnresolvedSubqueryColumnAliases>(); aliases && !names) {
    return loopOf(aliases->child, definition, aliases);
  }
  if (const auto* with = plan->as<WithCTE>()) {
    for (const auto& inner : with->cteDefs) {
      if (refersToLoop(*inner, definition.id)) throw invalidRecursiveCte();
    }
    return with->with([&](WithCTE& copy) { copy.plan = loopOf(copy.plan, definition, names); });
  }
  if (plan->is<Distinct>() && plan->children().front()->is<Union>()) {
    throw distinctUnionInRecursiveCte();
  }
  const auto* all = plan->as<Union>();
  if (all == nullptr) throw invalidRecursiveCte();
  PlanPtr anchor = make<Union>(Plans(all->inputs.begin(), all->inputs.end() - 1));
  if (refersToLoop(*anchor, definition.id)) throw invalidRecursiveCte();
  if (names != nullptr) anchor = names->withChild(anchor);
  return makeAt<UnionLoop>(all->origin(), definition.id,
                           make<CTERelationDef>(anchor, definition.id), all->inputs.back(),
                           RecursionBounds{.maxDepth = definition.maxDepth});
}

/// Why the operator cannot take one level at a time from this child. Empty if it can.
std::string_view obstacleToRecursion(const LogicalPlan& plan, size_t child) {
  if (plan.is<Aggregate>()) return "in an aggregation";
  if (plan.is<Window>()) return "in a window function";
  if (plan.is<Sort>()) return "under ORDER BY";
  const auto* join = plan.as<Join>();
  if (join == nullptr || isInnerLike(join->joinType)) return {};
  const size_t allowed = join->joinType == JoinType::kRightOuter ? 1 : 0;
  if (child == allowed && join->joinType != JoinType::kFullOuter) return {};
  return "on a side of an outer, semi or anti join that decides the other side's rows";
}

void checkPlacesIn(const LogicalPlan& plan, int64_t id) {
  if (!plan.mayContain<UnionLoopRef>()) return;
  for (size_t i = 0; i < plan.children().size(); ++i) {
    const std::string_view obstacle = obstacleToRecursion(plan, i);
    if (obstacle.empty()) {
      checkPlacesIn(*plan.children()[i], id);
    } else if (refersToLoop(*plan.children()[i], id)) {
      throw misplacedRecursiveReference(obstacle).at(plan.origin());
    }
  }
  for (const auto& subquery : plan.innerChildren()) checkPlacesIn(subquery->to<LogicalPlan>(), id);
}

}  // namespace

Ptr<CTERelationDef> withUnionLoop(const CTERelationDef& definition) {
  const PlanPtr& named = definition.child;
  if (!refersToLoop(*named, definition.id)) return &definition;
  try {
    const PlanPtr loop = loopOf(named->to<SubqueryAlias>().child, definition, nullptr);
    return definition.with([&](CTERelationDef& copy) { copy.child = named->withChild(loop); });
  } catch (const Error& error) {
    throw error.at(named->origin());
  }
}

PlanPtr resolveUnionLoop(const UnionLoop& loop, const AnalysisContext& context) {
  const Attributes& first = loop.anchor->output();
  const Attributes& later = loop.recursion->output();
  if (first.size() != later.size()) {
    throw errors::columnCountMismatch("UNION", 1, later.size(), first.size());
  }
  std::vector<DataType> types;
  for (size_t i = 0; i < first.size(); ++i) {
    types.push_back(first[i]->type.asNullable());
    const auto wider = findWiderTypeForTwo(types[i], later[i]->type, context.ansi());
    if (!wider || !wider->sameType(types[i]))
      throw recursionWidensColumn(*first[i], later[i]->type);
  }
  return loop.with([&](UnionLoop& copy) {
    copy.anchor = loop.anchor->to<CTERelationDef>().child;
    copy.recursion = context.cast(loop.recursion, types);
    copy.columns = toAttributes(toSchema(unionOutput({{&first, &copy.recursion->output()}})));
  });
}

void checkRecursiveReferences(const UnionLoop& loop) { checkPlacesIn(*loop.recursion, loop.id); }

}  // namespace cerium::analysis
