#pragma once

#include "planner/spark_plan.h"

namespace cerium {

class ProjectExec final : public Node<ProjectExec, OrderPreservingExec> {
 public:
  Expressions projectList;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.projectList, self.child); }

  Partitioning outputPartitioning() const override;
  SortOrders outputOrdering() const override;

 private:
  std::optional<Attributes> computeOutput() const override { return toAttributes(projectList); }
  std::string argString() const override { return formatList(projectList); }
};

/// What is left of a partitioning above a select list: the same under the list's aliases, or
/// nothing known if the list drops one of its columns.
Partitioning projectPartitioning(Partitioning partitioning, const Expressions& projectList);

class FilterExec final : public Node<FilterExec, OrderPreservingExec> {
 public:
  ExprPtr condition;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.condition, self.child); }

 private:
  std::string argString() const override { return condition->toString(); }
};

class ExpandExec final : public Node<ExpandExec, SparkPlan> {
 public:
  std::vector<Expressions> projections;
  Attributes columns;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.projections, self.columns, self.child); }

  AttributeSet references() const override;

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override;
};

class UnionExec final : public Node<UnionExec, SparkPlan> {
 public:
  SparkPlans inputs;
  auto fields(this auto& self) { return std::tie(self.inputs); }

 private:
  std::optional<Attributes> computeOutput() const override;
};

class SortExec final : public Node<SortExec, SparkPlan> {
 public:
  SortOrders sortOrder;
  bool global = true;
  SparkPlanPtr child;
  auto fields(this auto& self) { return std::tie(self.sortOrder, self.global, self.child); }

  Partitioning outputPartitioning() const override { return child->outputPartitioning(); }
  SortOrders outputOrdering() const override { return sortOrder; }
  std::vector<Distribution> requiredChildDistribution() const override;

 private:
  std::string argString() const override;
};

}  // namespace cerium
