#pragma once

#include <atomic>
#include <optional>

#include "catalyst/plans/query_plan.h"

namespace cerium {

class LogicalPlan;
using PlanPtr = Ptr<LogicalPlan>;
using Plans = std::vector<PlanPtr>;

class LogicalPlan : public PlanTree<LogicalPlan> {
 public:
  static constexpr Family kFamily = Family::kLogicalPlan;

  /// Whether all names from here down are bound, and all types fit.
  bool resolved() const { return resolved_; }
  bool childrenResolved() const;

  /// A bound on the number of rows, if the operators imply one.
  virtual std::optional<int64_t> maxRows() const { return std::nullopt; }

  /// Whether this subtree has passed CheckAnalysis. It is a memo, and no part of the node's value.
  bool analyzed() const { return analyzed_.load(std::memory_order_relaxed); }
  void markAnalyzed() const;

  /// Like transformUp, but it leaves analyzed subtrees alone.
  template <class... Lambdas>
  PlanPtr resolveOperatorsUp(Lambdas... cases) const {
    return resolveOperatorsUpWith(Cases(std::move(cases)...).rewriter());
  }
  PlanPtr resolveOperatorsUpWith(const Rewriter& rewriter) const;

  /// Starts with `'` if the operator is not resolved, and with `!` if it lacks an input.
  std::string simpleString() const override;

 protected:
  using PlanTree::PlanTree;
  LogicalPlan(const LogicalPlan& other) : PlanTree(other) {}

  /// False for an operator that the analyzer still has to work on, although its children and
  /// expressions are resolved.
  virtual bool isBound() const { return true; }

 private:
  void deriveProperties() final;

  bool resolved_ = false;
  mutable std::atomic<bool> analyzed_ = false;
};

}  // namespace cerium
