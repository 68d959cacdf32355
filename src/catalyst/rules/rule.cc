#include "catalyst/rules/rule.h"

namespace cerium {

Ptr<TreeNode> Rule::applyToTree(const TreeNode& plan) const {
  const Rewriter rewriter(cases_, patterns_);
  if (target_ == Target::kOperators) return rewriter.transform(plan, traversal_);
  if (target_ == Target::kExpressions) return rewriter.transformAllExpressions(plan, traversal_);
  return rewriter.apply(plan);
}

Ptr<TreeNode> Rule::applyToOperator(const TreeNode& plan) const {
  const Rewriter rewriter(cases_, patterns_);
  if (target_ == Target::kExpressions) return rewriter.transformExpressions(plan, traversal_);
  return rewriter.apply(plan);
}

}  // namespace cerium
