#pragma once

#include "catalyst/plans/join_hint.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// `/*+ name(parameters) */`, above the SELECT that it stands in.
class UnresolvedHint final : public Node<UnresolvedHint, LogicalPlan> {
 public:
  std::string name;
  Expressions parameters;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.name, self.parameters, self.child); }

 private:
  bool isBound() const override { return false; }
  std::string argString() const override;
};

/// Asks for a strategy for the nearest join above. The optimizer moves it into that join.
class ResolvedHint final : public Node<ResolvedHint, LogicalPlan> {
 public:
  PlanPtr child;
  JoinStrategyHint strategy{};
  auto fields(this auto& self) { return std::tie(self.child, self.strategy); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override { return toString(strategy); }
};

}  // namespace cerium
