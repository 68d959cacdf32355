#pragma once

#include <span>
#include <vector>

#include "catalyst/trees/rewriter.h"
#include "catalyst/trees/tree_node.h"

namespace cerium {

/// The operations of a family whose nodes are all a `T`: Expression, LogicalPlan or SparkPlan.
/// Traversals follow children only, and so stay out of subquery plans.
template <class T, class Base = TreeNode>
class Tree : public Base {
 public:
  using TreeType = T;

  std::span<const Ptr<T>> children() const { return children_; }
  bool isLeaf() const { return children_.empty(); }

  /// These return the same pointer if no child changes.
  Ptr<T> mapChildren(absl::FunctionRef<Ptr<T>(const Ptr<T>&)> map) const {
    return narrow(this->mapFieldNodes([&](const TreeNode& node) -> Ptr<TreeNode> {
      if (node.family() != T::kFamily) return &node;
      return map(&static_cast<const T&>(node));
    }));
  }
  Ptr<T> withNewChildren(std::span<const Ptr<T>> children) const {
    require(children.size() == children_.size(), "Wrong number of children");
    auto next = children.begin();
    return mapChildren([&](const Ptr<T>&) { return *next++; });
  }
  Ptr<T> withChild(const Ptr<T>& child) const { return withNewChildren({&child, 1}); }

  Ptr<T> withOrigin(Origin origin) const { return narrow(this->copyWithOrigin(std::move(origin))); }

  template <class... Lambdas>
  Ptr<T> transformDown(Lambdas... cases) const {
    return narrow(Cases(std::move(cases)...).rewriter().transform(*this, Traversal::kTopDown));
  }
  template <class... Lambdas>
  Ptr<T> transformUp(Lambdas... cases) const {
    return narrow(Cases(std::move(cases)...).rewriter().transform(*this, Traversal::kBottomUp));
  }

  /// The first node, parents before children, that is a `U` and passes `test`. Null if none is.
  template <class U = T, class Test>
  const U* find(Test test) const {
    const T* found = findNode(kPatternsOf<U>, [&](const T& node) {
      const U* typed = node.template as<U>();
      return typed != nullptr && test(*typed);
    });
    return found ? found->template as<U>() : nullptr;
  }
  template <class U = T, class Test>
  bool exists(Test test) const {
    return find<U>(test) != nullptr;
  }
  template <class... Us>
  bool contains() const {
    return findNode((kPatternsOf<Us> | ...),
                    [](const T& node) { return node.template is<Us...>(); }) != nullptr;
  }
  template <class U = T, class Visit>
  void forEach(Visit visit) const {
    find<U>([&](const U& node) {
      visit(node);
      return false;
    });
  }
  template <class U>
  std::vector<Ptr<U>> collect() const {
    std::vector<Ptr<U>> nodes;
    forEach<U>([&](const U& node) { nodes.emplace_back(&node); });
    return nodes;
  }

 protected:
  explicit Tree(uint64_t kindId) : Base(T::kFamily, kindId) {}
  Tree(const Tree& other) : Base(other) {}

  static Ptr<T> narrow(const Ptr<TreeNode>& node) { return &node->to<T>(); }

  void collectChildren() {
    this->forEachFieldNode([&](const TreeNode& node) {
      if (node.family() == T::kFamily) children_.emplace_back(&static_cast<const T&>(node));
    });
  }

 private:
  const T* findNode(const TreePatterns& patterns, absl::FunctionRef<bool(const T&)> test) const {
    if (!this->patterns().intersects(patterns)) return nullptr;
    if (test(static_cast<const T&>(*this))) return static_cast<const T*>(this);
    for (const Ptr<T>& child : children_) {
      if (const T* found = child->findNode(patterns, test)) return found;
    }
    return nullptr;
  }

  absl::InlinedVector<Ptr<T>, 2> children_;
};

}  // namespace cerium
