#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// The columns of the plan that have one literal in every row.
Substitution constantColumnsOf(const LogicalPlan& plan) {
  if (plan.is<Filter, GlobalLimit, LocalLimit, Offset>()) {
    return constantColumnsOf(*plan.children().front());
  }
  Substitution constants;
  if (const auto* project = plan.as<Project>()) constants = aliasesOf(project->projectList);
  if (const auto* groups = plan.as<Aggregate>())
    constants = aliasesOf(groups->aggregateExpressions);
  absl::erase_if(constants,
                 [](const auto& entry) { return !entry.second->template is<Literal>(); });
  return constants;
}

}  // namespace

/// Puts the literal in place of a constant column among the keys of a sort, which EliminateSorts
/// then drops. CollapseProject and PushDownPredicates do the same for select lists and conditions.
Rule foldablePropagation() {
  return Rule::bottomUp("FoldablePropagation", [](const Sort& sort) -> Rewrite {
    const Substitution constants = constantColumnsOf(*sort.child);
    if (constants.empty()) return kNoChange;
    return sort.mapExpressions([&](const ExprPtr& key) { return substitute(key, constants); });
  });
}

}  // namespace cerium
