#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Compares the rows of two inputs by position, with NULL equal to NULL. The columns have the left
/// input's names and ids. The optimizer replaces each by joins or aggregates.
class SetOperation : public LogicalPlan {
 public:
  PlanPtr left;
  PlanPtr right;
  /// Whether a row's copies count one by one. Otherwise the result is distinct.
  bool isAll = false;
  auto fields(this auto& self) { return std::tie(self.left, self.right, self.isAll); }

  /// Whether the inputs have no column in common.
  bool duplicateResolved() const;

 protected:
  using LogicalPlan::LogicalPlan;

 private:
  bool isBound() const final;
  std::string argString() const final;
};

class Intersect final : public Node<Intersect, SetOperation> {
 public:
  std::optional<int64_t> maxRows() const override;

 private:
  std::optional<Attributes> computeOutput() const override;
};

class Except final : public Node<Except, SetOperation> {
 public:
  std::optional<int64_t> maxRows() const override { return left->maxRows(); }
};

}  // namespace cerium
