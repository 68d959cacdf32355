#pragma once

#include <fmt/format.h>

#include "planner/spark_plan.h"

namespace cerium {

/// The root of a subquery's plan.
class SubqueryExec final : public Node<SubqueryExec, OrderPreservingExec> {
 public:
  ExprId exprId{};
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.exprId, self.child); }

 private:
  std::string argString() const override { return fmt::format("subquery#{}", exprId); }
};

/// A planned scalar subquery. It runs before its operator, which then sees its value as a literal.
class ExecScalarSubquery final : public Node<ExecScalarSubquery, Expression> {
 public:
  SparkPlanPtr plan;
  auto fields(this auto& self) { return std::tie(self.plan); }

  std::string format(Notation /*notation*/) const override { return plan->simpleString(); }

 private:
  DataType inferType() const override { return plan->output().front()->type; }
  bool inferNullable() const override { return true; }
  bool inferDeterministic() const override { return plan->deterministic(); }
};

}  // namespace cerium
