#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catalyst/rules/query_planning_tracker.h"
#include "catalyst/rules/rule.h"

namespace cerium {

/// Runs batches of rules over a plan. The analyzer, the optimizer and the preparation for execution
/// are each one of these.
class RuleExecutor {
 public:
  struct Strategy {
    int64_t maxIterations = 1;
    /// Whether the batch settles each operator, children first, instead of sweeping the whole plan
    /// again and again. Analyzed subtrees are skipped.
    bool perOperator = false;
    /// Whether it is an error to run out of iterations. Otherwise the plan is taken as it is.
    bool errorOnExceed = false;
    /// Whether a second run must change nothing.
    bool idempotent = false;
  };

  static constexpr Strategy once() { return {.idempotent = true}; }
  static constexpr Strategy fixedPoint(int64_t maxIterations) { return {maxIterations}; }
  static constexpr Strategy fixedPointPerOperator(int64_t maxIterations) {
    return {.maxIterations = maxIterations, .perOperator = true, .errorOnExceed = true};
  }

  struct Batch {
    std::string name;
    Strategy strategy;
    std::vector<Rule> rules;
  };

  /// Says what is wrong with a rule's result, if anything.
  using Validator =
      std::function<std::optional<std::string>(const QueryPlan& before, const QueryPlan& after)>;

  /// With a validator, each change is checked, and so is the idempotence of `once` batches.
  explicit RuleExecutor(std::vector<Batch> batches, Validator validator = nullptr)
      : batches_(std::move(batches)), validator_(std::move(validator)) {}

  const std::vector<Batch>& batches() const { return batches_; }

  template <class T>
  Ptr<typename T::TreeType> execute(const Ptr<T>& plan,
                                    QueryPlanningTracker* tracker = nullptr) const {
    return &executeBatches(plan, tracker)->template to<typename T::TreeType>();
  }

 private:
  class Run;

  Ptr<TreeNode> executeBatches(Ptr<TreeNode> plan, QueryPlanningTracker* tracker) const;

  std::vector<Batch> batches_;
  Validator validator_;
};

}  // namespace cerium
