#include "catalyst/optimizer/limit_recursion.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/union_loop.h"

namespace cerium {
namespace {

int64_t rowsIn(const ExprPtr& count) { return count->to<Literal>().value.asInt64(); }

/// `plan`, of which only the first rows are read.
PlanPtr withLoopsLimitedTo(int64_t rows, const PlanPtr& plan) {
  if (const auto* loop = plan->as<UnionLoop>()) {
    if (loop->bounds.limit && *loop->bounds.limit <= rows) return plan;
    return loop->with([&](UnionLoop& copy) { copy.bounds.limit = rows; });
  }
  if (const auto* offset = plan->as<Offset>()) {
    rows += rowsIn(offset->offsetExpr);
  } else if (!plan->is<Project, Union, GlobalLimit, LocalLimit>()) {
    return plan;
  }
  return plan->mapChildren([&](const PlanPtr& child) { return withLoopsLimitedTo(rows, child); });
}

}  // namespace

Rule limitRecursion() {
  return Rule::bottomUp("LimitRecursion", [](const LocalLimit& limit) -> Rewrite {
    if (!limit.mayContain<UnionLoop>()) return kNoChange;
    return limit.withChild(withLoopsLimitedTo(rowsIn(limit.limitExpr), limit.child));
  });
}

}  // namespace cerium
