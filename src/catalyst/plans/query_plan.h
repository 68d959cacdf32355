#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/named_expressions.h"
#include "catalyst/trees/tree.h"

namespace cerium {

/// What logical and physical operators share.
class QueryPlan : public TreeNode {
 public:
  /// The columns of the result. A logical operator has none until it is resolved.
  const Attributes& output() const { return *output_; }
  AttributeSet outputSet() const { return AttributeSet(output()); }
  Schema schema() const { return toSchema(output()); }

  /// The roots of this operator's own expressions.
  Expressions expressions() const;
  /// The columns that this operator's expressions read from its children.
  virtual AttributeSet references() const;
  /// The columns that this operator's expressions name without reading them from a child.
  virtual AttributeSet producedAttributes() const;
  /// The references that no child supplies. A valid plan has none.
  AttributeSet missingInput() const;

  /// Whether every expression from here down is.
  bool deterministic() const { return deterministic_; }

  /// Whether both plans give the same rows, whatever their names and ids. "No" may be wrong.
  bool sameResult(const QueryPlan& other) const;

  /// The operator's line in a printed tree.
  virtual std::string simpleString() const;
  std::string treeString() const;

  /// The plans that print as nested under this operator: those of its subqueries.
  virtual std::vector<Ptr<QueryPlan>> innerChildren() const;

 protected:
  using TreeNode::TreeNode;
  QueryPlan(const QueryPlan& other) : TreeNode(other) {}

  /// Nothing means the first child's.
  virtual std::optional<Attributes> computeOutput() const { return std::nullopt; }
  /// What follows the name in the operator's line.
  virtual std::string argString() const { return {}; }

  void deriveOutput();
  void deriveDeterminism();
  void forEachChild(absl::FunctionRef<void(const QueryPlan&)> visit) const;
  Ptr<TreeNode> canonicalForm() const;

 private:
  Attributes ownOutput_;
  const Attributes* output_ = &ownOutput_;
  bool deterministic_ = true;
};

/// The operations of a family of plans that return a plan of that family.
template <class T>
class PlanTree : public Tree<T, QueryPlan> {
 public:
  /// Replaces the roots of this operator's own expressions.
  Ptr<T> mapExpressions(absl::FunctionRef<ExprPtr(const ExprPtr&)> map) const {
    return this->narrow(this->mapFieldNodes([&](const TreeNode& node) -> Ptr<TreeNode> {
      const auto* expression = node.as<Expression>();
      if (expression == nullptr) return &node;
      return map(expression);
    }));
  }

  /// These rewrite within this operator's own expressions.
  template <class... Lambdas>
  Ptr<T> transformExpressionsDown(Lambdas... cases) const {
    return this->narrow(
        Cases(std::move(cases)...).rewriter().transformExpressions(*this, Traversal::kTopDown));
  }
  template <class... Lambdas>
  Ptr<T> transformExpressionsUp(Lambdas... cases) const {
    return this->narrow(
        Cases(std::move(cases)...).rewriter().transformExpressions(*this, Traversal::kBottomUp));
  }

  /// Rewrites bottom-up within the expressions of every operator.
  template <class... Lambdas>
  Ptr<T> transformAllExpressions(Lambdas... cases) const {
    return this->narrow(
        Cases(std::move(cases)...).rewriter().transformAllExpressions(*this, Traversal::kBottomUp));
  }

  /// The plan with no names, and with ids numbered by their first appearance.
  Ptr<T> canonicalized() const { return this->narrow(this->canonicalForm()); }

 protected:
  using Tree<T, QueryPlan>::Tree;
};

/// `[a#1, b#2]`, cut short as Spark does when there are many.
template <class T>
std::string formatList(const std::vector<Ptr<T>>& expressions) {
  constexpr size_t kMaxShown = 25;
  if (expressions.size() <= kMaxShown) return "[" + formatAll(expressions) + "]";
  const std::vector shown(expressions.begin(), expressions.begin() + kMaxShown);
  return "[" + formatAll(shown) + ", ... " + std::to_string(expressions.size() - kMaxShown) +
         " more fields]";
}

}  // namespace cerium
