#include "catalyst/optimizer/hint_rules.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/hints.h"

namespace cerium {
namespace {

/// `plan` without the hints in its top run of unary operators. The first sets `strategy`, unless
/// that is set.
PlanPtr takeHints(const PlanPtr& plan, std::optional<JoinStrategyHint>& strategy) {
  if (!plan->mayContain<ResolvedHint>() || plan->children().size() != 1) return plan;
  const auto* hint = plan->as<ResolvedHint>();
  if (hint == nullptr) return plan->withChild(takeHints(plan->children().front(), strategy));
  if (!strategy) strategy = hint->strategy;
  return takeHints(hint->child, strategy);
}

}  // namespace

/// Moves each hint into the nearest join above it, where it is in no other rule's way.
///
///     Join Inner                     Join Inner, rightHint=(strategy=merge)
///     :- l                     =>    :- l
///     +- Filter                      +- Filter
///        +- ResolvedHint merge          +- r
///           +- r
Rule eliminateResolvedHint(UnusedHints unused) {
  return Rule::wholePlan("EliminateResolvedHint", [=](const LogicalPlan& plan) -> Rewrite {
    if (!plan.mayContain<ResolvedHint>()) return kNoChange;
    const PlanPtr hinted = plan.transformUp([](const Join& join) -> Rewrite {
      return join.with([](Join& copy) {
        copy.left = takeHints(copy.left, copy.hint.leftHint);
        copy.right = takeHints(copy.right, copy.hint.rightHint);
      });
    });
    return hinted->transformUp([=](const ResolvedHint& hint) -> Rewrite {
      // Decorrelation does not look through a hint.
      const bool stays = unused == UnusedHints::kKeep && !hint.mayContain<OuterReference>();
      return stays ? kNoChange : hint.child;
    });
  });
}

}  // namespace cerium
