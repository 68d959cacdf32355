#pragma once

// Operators that read what another part of the plan computes.

#include <fmt/format.h>

#include "planner/spark_plan.h"

namespace cerium {

/// An operator that stands elsewhere in the plan. As a field it is not a child, so traversals meet
/// it only once.
struct Original {
  SparkPlanPtr plan;

  bool operator==(const Original& other) const { return plan == other.plan; }
  uint64_t hash() const { return plan->hash(); }
};

/// Stands for an exchange that has the same result as an earlier one, and keeps its own columns.
class ReusedExchangeExec final : public Node<ReusedExchangeExec, SparkPlan> {
 public:
  Attributes columns;
  Partitioning partitioning;
  Original exchange;
  auto fields(this auto& self) { return std::tie(self.columns, self.partitioning, self.exchange); }

  Partitioning outputPartitioning() const override { return partitioning; }

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override {
    return fmt::format("{}, {}", formatList(columns), exchange.plan->simpleString());
  }
};

class ReusedSubqueryExec final : public Node<ReusedSubqueryExec, SparkPlan> {
 public:
  Original subquery;
  auto fields(this auto& self) { return std::tie(self.subquery); }

 private:
  std::optional<Attributes> computeOutput() const override { return subquery.plan->output(); }
  std::string argString() const override { return subquery.plan->simpleString(); }
};

/// The operator that computes the rows of `plan`: itself, unless it is one of the two above.
inline const SparkPlan& originalOf(const SparkPlan& plan [[clang::lifetimebound]]) {
  if (const auto* reused = plan.as<ReusedExchangeExec>()) return *reused->exchange.plan;
  if (const auto* reused = plan.as<ReusedSubqueryExec>()) return *reused->subquery.plan;
  return plan;
}

/// A common table expression that is computed once, and kept for its scans.
class CTERelationDefExec final : public Node<CTERelationDefExec, SparkPlan> {
 public:
  int64_t id = 0;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.id, self.child); }

 private:
  std::string argString() const override { return std::to_string(id); }
};

/// `columns` match the definition's by position.
class CTERelationScanExec final : public Node<CTERelationScanExec, SparkPlan> {
 public:
  int64_t cteId = 0;
  Attributes columns;
  auto fields(this auto& self) { return std::tie(self.cteId, self.columns); }

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override {
    return fmt::format("{}, {}", cteId, formatList(columns));
  }
};

/// Gives the rows of `plan`. A definition runs only if something scans it.
class WithCTEExec final : public Node<WithCTEExec, SparkPlan> {
 public:
  SparkPlans definitions;
  SparkPlanPtr plan;
  auto fields(this auto& self) { return std::tie(self.definitions, self.plan); }

  Partitioning outputPartitioning() const override { return plan->outputPartitioning(); }
  SortOrders outputOrdering() const override { return plan->outputOrdering(); }

 private:
  std::optional<Attributes> computeOutput() const override { return plan->output(); }
};

}  // namespace cerium
