#include "catalyst/trees/rewriter.h"

namespace cerium {

Ptr<TreeNode> Rewriter::apply(const TreeNode& node) const {
  Rewrite replacement;
  try {
    replacement = function_(node);
  } catch (const Error& error) {
    throw error.at(node.origin());
  }
  if (!replacement || replacement->equals(node)) return &node;
  // A node that something else holds, such as the old node's child, must stay as it is.
  if (replacement->origin_.empty() && replacement->references_ == 1) {
    const_cast<TreeNode&>(*replacement).origin_ = node.origin_;
  }
  return replacement;
}

Ptr<TreeNode> Rewriter::transform(const TreeNode& root, Traversal traversal) const {
  if (!mayMatchIn(root)) return &root;
  const auto transformChild = [&](const TreeNode& node) -> Ptr<TreeNode> {
    return node.family() == root.family() ? transform(node, traversal) : &node;
  };
  if (traversal == Traversal::kTopDown) return apply(root)->mapFieldNodes(transformChild);
  return apply(*root.mapFieldNodes(transformChild));
}

Ptr<TreeNode> Rewriter::transformExpressions(const TreeNode& plan, Traversal traversal) const {
  if (!mayMatchIn(plan)) return &plan;
  return plan.mapFieldNodes([&](const TreeNode& node) -> Ptr<TreeNode> {
    return node.family() == Family::kExpression ? transform(node, traversal) : &node;
  });
}

Ptr<TreeNode> Rewriter::transformAllExpressions(const TreeNode& plan, Traversal traversal) const {
  if (!mayMatchIn(plan)) return &plan;
  return plan.mapFieldNodes([&](const TreeNode& node) {
    return node.family() == Family::kExpression ? transform(node, traversal)
                                                : transformAllExpressions(node, traversal);
  });
}

}  // namespace cerium
