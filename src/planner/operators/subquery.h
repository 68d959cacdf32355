#pragma once

// Planned subqueries. Each finishes before the operator that holds it runs.

#include <fmt/format.h>

#include "planner/spark_plan.h"

namespace cerium {

/// Tells subqueries apart for whoever reads a plan, and not for its comparison.
struct SubqueryLabel {
  ExprId id{};

  bool operator==(const SubqueryLabel& /*other*/) const { return true; }
  static uint64_t hash() { return 0; }
};

/// What a subquery keeps of its one column.
enum class SubqueryResult : uint8_t { kValue, kKeySet, kBloomFilter };

/// The root of a subquery's plan.
class SubqueryExec final : public Node<SubqueryExec, OrderPreservingExec> {
 public:
  SubqueryLabel label;
  SparkPlanPtr child;
  SubqueryResult result = SubqueryResult::kValue;
  auto fields(this auto& self) { return std::tie(self.label, self.child, self.result); }

 private:
  std::string argString() const override {
    constexpr std::array kNames = {"subquery", "dynamicpruning", "bloomfilter"};
    return fmt::format("{}#{}", kNames[std::to_underlying(result)], label.id);
  }
};

/// The set of the values of one key of a join's broadcast.
class SubqueryBroadcastExec final : public Node<SubqueryBroadcastExec, SparkPlan> {
 public:
  SubqueryLabel label;
  /// A named expression.
  ExprPtr buildKey;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.label, self.buildKey, self.child); }

 private:
  std::optional<Attributes> computeOutput() const override { return toAttributes({buildKey}); }
  std::string argString() const override {
    return fmt::format("dynamicpruning#{}, [{}]", label.id, buildKey->toString());
  }
};

class ExecSubqueryExpression : public Expression {
 public:
  /// One of the two above, or a ReusedSubqueryExec.
  SparkPlanPtr plan;

 protected:
  using Expression::Expression;

 private:
  bool inferNullable() const final { return true; }
  bool inferFoldable() const final { return false; }
  bool inferDeterministic() const final {
    return Expression::inferDeterministic() && plan->deterministic();
  }
};

/// Its operator sees its value as a literal.
class ExecScalarSubquery final : public Node<ExecScalarSubquery, ExecSubqueryExpression> {
 public:
  auto fields(this auto& self) { return std::tie(self.plan); }

  std::string format(Notation /*notation*/) const override { return plan->simpleString(); }

 private:
  DataType inferType() const override { return plan->output().front()->type; }
};

/// Whether `value` passes the filter that the subquery makes of its rows.
class SubqueryFilter : public ExecSubqueryExpression {
 public:
  ExprPtr value;
  auto fields(this auto& self) { return std::tie(self.value, self.plan); }

 protected:
  using ExecSubqueryExpression::ExecSubqueryExpression;

 private:
  DataType inferType() const final { return kBooleanType; }
};

class InSubqueryExec final : public Node<InSubqueryExec, SubqueryFilter> {
 public:
  std::string format(Notation notation) const override {
    return fmt::format("{} IN {}", value->format(notation), plan->simpleString());
  }
};

class MightContainExec final : public Node<MightContainExec, SubqueryFilter> {
 public:
  std::string format(Notation notation) const override {
    return fmt::format("might_contain({}, {})", plan->simpleString(), value->format(notation));
  }
};

/// Marks a partition filter that is there only to save work.
class DynamicPruningExpression final : public Node<DynamicPruningExpression, Expression> {
 public:
  ExprPtr child;
  auto fields(this auto& self) { return std::tie(self.child); }

  std::string format(Notation notation) const override {
    return fmt::format("dynamicpruningexpression({})", child->format(notation));
  }

 private:
  DataType inferType() const override { return kBooleanType; }
};

/// Whether a plan or an expression may hold a planned subquery. "No" is certain.
inline bool mayContainPlannedSubquery(const TreeNode& tree) {
  return tree.mayContain<ExecScalarSubquery, InSubqueryExec, MightContainExec>();
}

}  // namespace cerium
