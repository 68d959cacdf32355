#include "catalyst/plans/logical_plan.h"

namespace cerium {

bool LogicalPlan::childrenResolved() const {
  return std::ranges::all_of(children(), [](const PlanPtr& child) { return child->resolved(); });
}

void LogicalPlan::markAnalyzed() const {
  if (analyzed_.exchange(true, std::memory_order_relaxed)) return;
  for (const PlanPtr& child : children()) child->markAnalyzed();
}

PlanPtr LogicalPlan::resolveOperatorsUpWith(const Rewriter& rewriter) const {
  if (analyzed() || !rewriter.mayMatchIn(*this)) return this;
  return narrow(rewriter.apply(
      *mapChildren([&](const PlanPtr& child) { return child->resolveOperatorsUpWith(rewriter); })));
}

std::string LogicalPlan::simpleString() const {
  if (!resolved()) return "'" + QueryPlan::simpleString();
  return (missingInput().empty() ? "" : "!") + QueryPlan::simpleString();
}

void LogicalPlan::deriveProperties() {
  collectChildren();
  deriveDeterminism();
  resolved_ = childrenResolved();
  forEachFieldNode([&](const TreeNode& node) {
    if (const auto* expression = node.as<Expression>()) resolved_ &= expression->resolved();
  });
  resolved_ = resolved_ && isBound();
  if (resolved_) deriveOutput();
}

}  // namespace cerium
