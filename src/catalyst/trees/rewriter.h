#pragma once

// Pattern matching over trees. A case is a lambda that returns a Rewrite, and its parameter types
// are its pattern: `(const Filter&, const Project&)` matches a Filter whose first child is a
// Project.

#include <tuple>

#include "catalyst/trees/tree_node.h"

namespace cerium {

enum class Traversal : uint8_t { kTopDown, kBottomUp };

/// A view of some cases, with the traversals that apply them.
class Rewriter {
 public:
  using Function = absl::FunctionRef<Rewrite(const TreeNode&)>;

  /// `function` can match only in subtrees that hold one of `patterns`.
  Rewriter(Function function, const TreePatterns& patterns)
      : function_(function), patterns_(patterns) {}

  bool mayMatchIn(const TreeNode& tree) const { return tree.patterns().intersects(patterns_); }

  /// Rewrites this one node. A replacement with no origin takes the node's.
  Ptr<TreeNode> apply(const TreeNode& node) const;

  /// Rewrites each node of the root's family, without entering subquery plans.
  Ptr<TreeNode> transform(const TreeNode& root, Traversal traversal) const;

  /// Rewrites each expression of one operator.
  Ptr<TreeNode> transformExpressions(const TreeNode& plan, Traversal traversal) const;

  /// Rewrites each expression of each operator, without entering subquery plans.
  Ptr<TreeNode> transformAllExpressions(const TreeNode& plan, Traversal traversal) const;

 private:
  Function function_;
  TreePatterns patterns_;
};

namespace pattern {

template <class Method>
struct Of;

template <class Result, class Lambda, class First, class... Rest>
struct Of<Result (Lambda::*)(const First&, const Rest&...) const> {
  static constexpr TreePatterns kPatterns = kPatternsOf<First>;

  static Rewrite apply(const Lambda& lambda, const TreeNode& node) {
    return descend<First, Rest...>(lambda, node);
  }

 private:
  template <class Next, class... Later>
  static Rewrite descend(const Lambda& lambda, const TreeNode& node, const auto&... matched) {
    const Next* next = node.as<Next>();
    if (next == nullptr) return kNoChange;
    if constexpr (sizeof...(Later) == 0) {
      return lambda(matched..., *next);
    } else {
      if (next->children().empty()) return kNoChange;
      return descend<Later...>(lambda, *next->children().front(), matched..., *next);
    }
  }
};

}  // namespace pattern

/// Cases, tried in order until one returns a replacement.
template <class... Lambdas>
class Cases {
 public:
  static constexpr TreePatterns kPatterns =
      (pattern::Of<decltype(&Lambdas::operator())>::kPatterns | ...);

  explicit Cases(Lambdas... lambdas) : lambdas_(std::move(lambdas)...) {}

  Rewrite operator()(const TreeNode& node) const {
    Rewrite result;
    std::apply(
        [&](const Lambdas&... each) {
          (void)((result = pattern::Of<decltype(&Lambdas::operator())>::apply(each, node)) || ...);
        },
        lambdas_);
    return result;
  }

  Rewriter rewriter() const [[clang::lifetimebound]] { return {*this, kPatterns}; }

 private:
  std::tuple<Lambdas...> lambdas_;
};

}  // namespace cerium
