#pragma once

// Immutable, shared trees. A node class is final, holds public fields, and lists them once:
//
//   class Filter final : public Node<Filter, LogicalPlan> {
//    public:
//     ExprPtr condition;
//     PlanPtr child;
//     auto fields(this auto& self) { return std::tie(self.condition, self.child); }
//   };
//
// `make<Filter>(condition, child)` builds one. Its children, equality, hash and copying all come
// from that list.

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "base/origin.h"
#include "catalyst/trees/field.h"
#include "catalyst/trees/node_kind.h"
#include "catalyst/trees/ptr.h"

namespace cerium {

/// A node's children are those of its fields that are of its own family.
enum class Family : uint8_t { kExpression, kLogicalPlan, kSparkPlan };

/// What a case of a transform returns: the node's replacement, or kNoChange.
using Rewrite = Ptr<TreeNode>;
inline constexpr std::nullptr_t kNoChange = nullptr;

class TreeNode {
 public:
  virtual ~TreeNode() = default;
  TreeNode& operator=(const TreeNode&) = delete;

  Family family() const { return family_; }
  /// The name of the class, unless the node prints as something else.
  virtual std::string_view nodeName() const = 0;

  /// This node, if it is a T. Otherwise null.
  template <class T>
  const T* as() const {
    if constexpr (std::is_final_v<T>) {
      return kindId_ == kKindId<T> ? static_cast<const T*>(this) : nullptr;
    } else if constexpr (requires { requires std::same_as<T, typename T::TreeType>; }) {
      return family_ == T::kFamily ? static_cast<const T*>(this) : nullptr;
    } else {
      return dynamic_cast<const T*>(this);
    }
  }

  /// This node, which must be a T.
  template <class T>
  const T& to() const {
    const T* node = as<T>();
    if (node == nullptr) failedCast(classNameOf<T>());
    return *node;
  }

  template <class... Ts>
  bool is() const {
    return ((as<Ts>() != nullptr) || ...);
  }

  /// The classes of all the nodes from here down, with expressions and subquery plans.
  const TreePatterns& patterns() const { return patterns_; }
  template <class... Ts>
  bool mayContain() const {
    return patterns_.intersects((kPatternsOf<Ts> | ...));
  }

  /// Whether both trees have the same classes and fields. Origins do not count.
  bool equals(const TreeNode& other) const;
  uint64_t hash() const { return hash_; }
  /// The length of the longest path down from here.
  int height() const { return height_; }

  const Origin& origin() const { return origin_; }

  /// Each node in the fields: the children, a plan's expressions, a subquery's plan.
  void forEachFieldNode(NodeVisitor visit) const;
  /// This node with those replaced. It is the same pointer if they all stay.
  Ptr<TreeNode> mapFieldNodes(NodeMapper map) const;

  /// Makes a new node ready for use: its fields are set, and will not change again.
  static void seal(TreeNode& node);
  /// Gives a new node its origin. One that is shared already needs `withOrigin`.
  static void place(TreeNode& node, Origin origin) { node.origin_ = std::move(origin); }

  void retain() const { references_.fetch_add(1, std::memory_order_relaxed); }
  void release() const {
    if (references_.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy();
  }

 protected:
  TreeNode(Family family, uint64_t kindId) : family_(family), kindId_(kindId) {}
  /// Copies only the origin. Sealing derives the rest.
  TreeNode(const TreeNode& other)
      : family_(other.family_), kindId_(other.kindId_), origin_(other.origin_) {}

  virtual FieldList listFields() const = 0;
  /// An unsealed copy.
  virtual TreeNode* clone() const = 0;
  /// Computes what a family keeps about each node. Sealing calls it once.
  virtual void deriveProperties() = 0;

  Ptr<TreeNode> copyWithOrigin(Origin origin) const;

 private:
  friend class Rewriter;

  [[noreturn]] void failedCast(std::string_view expected) const;
  void destroy() const;

  mutable std::atomic<uint32_t> references_ = 0;
  Family family_;
  int height_ = 1;
  uint64_t kindId_;
  uint64_t hash_ = 0;
  TreePatterns patterns_;
  Origin origin_;
};

/// The base of each concrete node class.
template <class Self, class Base>
class Node : public Base {
 public:
  std::string_view nodeName() const override { return classNameOf<Self>(); }

  /// A copy, with the changes that `edit` makes to its fields.
  template <class Edit>
  Ptr<Self> with(Edit edit) const {
    auto copy = std::make_unique<Self>(self());
    edit(*copy);
    TreeNode::seal(*copy);
    return copy.release();
  }

 protected:
  Node() : Base(kKindId<Self>) {}

 private:
  const Self& self() const { return static_cast<const Self&>(*this); }

  FieldList listFields() const final {
    return std::apply(
        []<class... Fields>(const Fields&... each) {
          return FieldList{FieldRef{&each, &field::kTypeOf<Fields>}...};
        },
        self().fields());
  }

  TreeNode* clone() const final { return new Self(self()); }
};

/// Builds a node from its fields, in the order of their list. Those left out keep their defaults.
template <class T, class... Arguments>
Ptr<T> make(Arguments&&... arguments) {
  auto node = std::make_unique<T>();
  [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    [[maybe_unused]] auto fields = node->fields();
    ((std::get<kIndex>(fields) = std::forward<Arguments>(arguments)), ...);
  }(std::index_sequence_for<Arguments...>());
  TreeNode::seal(*node);
  return node.release();
}

/// Like `make`, for a node that comes from a place in the query.
template <class T, class... Arguments>
Ptr<T> makeAt(Origin origin, Arguments&&... arguments) {
  Ptr<T> node = make<T>(std::forward<Arguments>(arguments)...);
  TreeNode::place(const_cast<T&>(*node), std::move(origin));
  return node;
}

/// Lets a hash table take trees as keys by their content.
struct TreeHash {
  template <class T>
  size_t operator()(const Ptr<T>& node) const {
    return node->hash();
  }
};

struct TreeEquals {
  template <class T>
  bool operator()(const Ptr<T>& left, const Ptr<T>& right) const {
    return left->equals(*right);
  }
};

}  // namespace cerium
