#pragma once

#include <functional>
#include <string>

#include "catalyst/plans/logical_plan.h"
#include "catalyst/trees/rewriter.h"

namespace cerium {

/// A named rewrite of a logical or a physical plan. It returns the plan that it was given if it has
/// nothing to do. Its cases are kept, so what they capture by reference must outlive it.
class Rule {
 public:
  /// These match operators.
  template <class... Lambdas>
  static Rule topDown(std::string name, Lambdas... cases) {
    return of(std::move(name), Target::kOperators, Traversal::kTopDown, Cases(std::move(cases)...));
  }
  template <class... Lambdas>
  static Rule bottomUp(std::string name, Lambdas... cases) {
    return of(std::move(name), Target::kOperators, Traversal::kBottomUp,
              Cases(std::move(cases)...));
  }

  /// These match expressions, in every operator.
  template <class... Lambdas>
  static Rule expressionsDown(std::string name, Lambdas... cases) {
    return of(std::move(name), Target::kExpressions, Traversal::kTopDown,
              Cases(std::move(cases)...));
  }
  template <class... Lambdas>
  static Rule expressionsUp(std::string name, Lambdas... cases) {
    return of(std::move(name), Target::kExpressions, Traversal::kBottomUp,
              Cases(std::move(cases)...));
  }

  /// A rule that makes its own way through the plan. Its cases see only the root.
  template <class... Lambdas>
  static Rule wholePlan(std::string name, Lambdas... cases) {
    return of(std::move(name), Target::kRoot, Traversal::kTopDown, Cases(std::move(cases)...));
  }

  const std::string& name() const { return name_; }

  template <class T>
  Ptr<typename T::TreeType> apply(const Ptr<T>& plan) const {
    return &applyToTree(*plan)->template to<typename T::TreeType>();
  }

  Ptr<TreeNode> applyToTree(const TreeNode& plan) const;
  /// Rewrites only the root of `plan`, or the root's own expressions.
  Ptr<TreeNode> applyToOperator(const TreeNode& plan) const;

  bool mayMatchIn(const TreeNode& plan) const { return plan.patterns().intersects(patterns_); }

 private:
  enum class Target : uint8_t { kOperators, kExpressions, kRoot };

  template <class... Lambdas>
  static Rule of(std::string name, Target target, Traversal traversal, Cases<Lambdas...> cases) {
    Rule rule;
    rule.name_ = std::move(name);
    rule.target_ = target;
    rule.traversal_ = traversal;
    rule.patterns_ = Cases<Lambdas...>::kPatterns;
    rule.cases_ = std::move(cases);
    return rule;
  }

  Rule() = default;

  std::string name_;
  Target target_{};
  Traversal traversal_{};
  TreePatterns patterns_;
  std::function<Rewrite(const TreeNode&)> cases_;
};

}  // namespace cerium
