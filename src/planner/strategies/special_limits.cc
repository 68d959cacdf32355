#include "catalyst/expressions/evaluator.h"
#include "catalyst/plans/basic_operators.h"
#include "planner/operators/limits.h"
#include "planner/strategies/strategy.h"

namespace cerium {
namespace {

/// A top-N of more rows than this gains nothing over a full sort.
constexpr int64_t kTopKSortFallbackThreshold = 1'000'000;

int64_t countOf(const ExprPtr& expression) { return evaluateConstant(*expression).asInt64(); }

/// A run of limits and offsets, as one window on the plan below them.
struct LimitedPlan {
  RowWindow window;
  PlanPtr child;
};

LimitedPlan collectLimits(PlanPtr plan) {
  RowWindow window;
  const auto capAt = [&](int64_t limit) {
    window.limit = std::min(limit, window.limit.value_or(limit));
  };
  for (;; plan = plan->children().front()) {
    if (const auto* limit = plan->as<GlobalLimit>()) {
      capAt(countOf(limit->limitExpr));
    } else if (const auto* offset = plan->as<Offset>()) {
      window.offset += countOf(offset->offsetExpr);
      if (window.limit) *window.limit += countOf(offset->offsetExpr);
    } else if (const auto* local = plan->as<LocalLimit>()) {
      // A local limit that the window already implies says nothing more.
      if (!window.limit || countOf(local->limitExpr) < *window.limit) break;
    } else {
      break;
    }
  }
  return {window, plan};
}

SparkPlanPtr planTakeOrdered(const LimitedPlan& limited) {
  if (!limited.window.limit || *limited.window.limit > kTopKSortFallbackThreshold) return nullptr;
  const auto* project = limited.child->as<Project>();
  const auto* sort = (project ? project->child : limited.child)->as<Sort>();
  if (sort == nullptr || !sort->global) return nullptr;
  return make<TakeOrderedAndProjectExec>(
      limited.window, sort->order, project ? project->projectList : toExpressions(sort->output()),
      planLater(sort->child));
}

SparkPlanPtr planLimit(const LogicalPlan& plan, bool isRoot) {
  const LimitedPlan limited = collectLimits(&plan);
  if (SparkPlanPtr takeOrdered = planTakeOrdered(limited)) return takeOrdered;
  SparkPlanPtr child = planLater(limited.child);
  if (isRoot) return make<CollectLimitExec>(limited.window, child);
  if (limited.window.limit) child = make<LocalLimitExec>(*limited.window.limit, child);
  return make<GlobalLimitExec>(limited.window, child);
}

}  // namespace

/// Plans limits and offsets together with each other, and with a sort below them.
Strategy specialLimits() {
  return Strategy(
      "SpecialLimits",
      [](const ReturnAnswer& root) -> Rewrite {
        if (!root.child->is<GlobalLimit, Offset>()) return planLater(root.child);
        return planLimit(*root.child, /*isRoot=*/true);
      },
      [](const GlobalLimit& limit) -> Rewrite { return planLimit(limit, /*isRoot=*/false); },
      [](const Offset& offset) -> Rewrite { return planLimit(offset, /*isRoot=*/false); },
      [](const LocalLimit& limit) -> Rewrite {
        return make<LocalLimitExec>(countOf(limit.limitExpr), planLater(limit.child));
      });
}

}  // namespace cerium
