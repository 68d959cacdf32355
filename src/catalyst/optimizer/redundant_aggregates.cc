#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// Whether no two rows of the plan are equal in all of `columns`.
bool isDistinctOn(const LogicalPlan& plan, const AttributeSet& columns) {
  const auto* join = plan.as<Join>();
  if (plan.is<Filter>() || (join != nullptr && isLeftExistence(join->joinType))) {
    return isDistinctOn(*plan.children().front(), columns);
  }
  const auto* project = plan.as<Project>();
  const auto* aggregate = plan.as<Aggregate>();
  if (project == nullptr && aggregate == nullptr) return false;
  AttributeSet sources;
  for (const ExprPtr& entry : project ? project->projectList : aggregate->aggregateExpressions) {
    const auto* source = stripAlias(entry)->as<AttributeReference>();
    if (source != nullptr && columns.contains(toAttribute(*entry))) sources.insert(source);
  }
  if (project != nullptr) return isDistinctOn(*project->child, sources);
  return allDeterministic(aggregate->groupingExpressions) &&
         referencesOf(aggregate->groupingExpressions).subsetOf(sources);
}

/// The keys that are columns. Grouping would turn a -0.0 into 0.0, so none may hold one.
std::optional<AttributeSet> plainKeysOf(const Aggregate& aggregate) {
  AttributeSet keys;
  for (const ExprPtr& key : aggregate.groupingExpressions) {
    const auto* column = key->as<AttributeReference>();
    if (column == nullptr || column->type.isFloatingPoint() || column->type.isNested()) {
      return std::nullopt;
    }
    keys.insert(column);
  }
  return keys;
}

}  // namespace

/// Removes a grouping that only removes duplicates, where its input has none, or where the
/// aggregate right above it does not see them.
Rule removeRedundantAggregates() {
  return Rule::bottomUp(
      "RemoveRedundantAggregates",
      [](const Aggregate& aggregate) -> Rewrite {
        const std::optional<AttributeSet> keys = plainKeysOf(aggregate);
        if (!keys || keys->empty() || !aggregateCallsOf(aggregate).empty()) return kNoChange;
        if (!isDistinctOn(*aggregate.child, *keys)) return kNoChange;
        return make<Project>(aggregate.aggregateExpressions, aggregate.child);
      },
      [](const Aggregate& upper, const Aggregate& lower) -> Rewrite {
        const auto seesDuplicates = [](const Ptr<AggregateExpression>& call) {
          return !call->isDistinct && !ignoresDuplicates(*call->function);
        };
        if (!upper.deterministic() ||
            std::ranges::any_of(aggregateCallsOf(upper), seesDuplicates) ||
            lower.groupingExpressions.empty() || !plainKeysOf(lower) ||
            !aggregateCallsOf(lower).empty()) {
          return kNoChange;
        }
        return upper.withChild(make<Project>(lower.aggregateExpressions, lower.child));
      });
}

/// Drops the FILTER of an aggregate call that passes every row.
Rule eliminateAggregateFilter() {
  return Rule::expressionsUp(
      "EliminateAggregateFilter", [](const AggregateExpression& call) -> Rewrite {
        if (!call.filter || !isTrueLiteral(*call.filter)) return kNoChange;
        return call.with([](AggregateExpression& copy) { copy.filter = nullptr; });
      });
}

}  // namespace cerium
