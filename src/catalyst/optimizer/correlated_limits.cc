#include "catalyst/optimizer/correlated_limits.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// Removes the sort that gives `plan` its order, if there is one, and keeps the columns it reads.
PlanPtr takeOrder(const PlanPtr& plan, SortOrders& order) {
  if (const auto* sort = plan->as<Sort>()) {
    order = sort->order;
    return sort->child;
  }
  if (!plan->is<Project, Filter>()) return plan;
  const PlanPtr input = takeOrder(plan->children().front(), order);
  const auto* project = plan->as<Project>();
  if (project == nullptr) return plan->withChild(input);
  return projectAlso(*project, referencesOf({order.begin(), order.end()}), input);
}

int32_t rowCountOf(const ExprPtr& count) {
  return static_cast<int32_t>(count->to<Literal>().value.asInt64());
}

/// The rows of `plan` that follow the first `skipped`, up to `limit` of them.
PlanPtr keepRowNumbers(const PlanPtr& plan, int32_t skipped, std::optional<int32_t> limit) {
  SortOrders order;
  const PlanPtr input = takeOrder(replaceCorrelatedLimits(plan), order);
  const Ptr<Alias> numbering = make<Alias>(rowNumberOver({}, order), "row_number");
  const AttributePtr number = numbering->toAttribute();
  const auto compare = [&](ComparisonOp op, int64_t bound) -> ExprPtr {
    const int64_t reachable = std::min<int64_t>(bound, std::numeric_limits<int32_t>::max());
    return make<BinaryComparison>(op, number,
                                  literal(Value::ofInt(static_cast<int32_t>(reachable))));
  };
  Expressions bounds;
  if (skipped > 0) bounds.push_back(compare(ComparisonOp::kGreater, skipped));
  if (limit) bounds.push_back(compare(ComparisonOp::kLessOrEqual, int64_t{skipped} + *limit));
  PlanPtr kept =
      filterBy(bounds, make<Window>(Expressions{numbering}, Expressions{}, order, input));
  // A further limit, or an aggregate such as `first`, may observe the order.
  if (!order.empty()) kept = make<Sort>(SortOrders{make<SortOrder>(number)}, true, kept);
  return projectTo(plan->output(), kept);
}

}  // namespace

PlanPtr replaceCorrelatedLimits(const PlanPtr& subquery) {
  if (!subquery->mayContain<GlobalLimit, Offset>() || !isCorrelated(*subquery)) return subquery;
  PlanPtr rows = subquery;
  std::optional<int32_t> limit;
  if (const auto* global = rows->as<GlobalLimit>()) {
    limit = rowCountOf(global->limitExpr);
    rows = global->child->to<LocalLimit>().child;
  }
  if (const auto* offset = rows->as<Offset>()) {
    return keepRowNumbers(offset->child, rowCountOf(offset->offsetExpr), limit);
  }
  return limit ? keepRowNumbers(rows, 0, limit) : subquery->mapChildren(replaceCorrelatedLimits);
}

}  // namespace cerium
