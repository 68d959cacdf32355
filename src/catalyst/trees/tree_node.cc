#include "catalyst/trees/tree_node.h"

#include <fmt/format.h>

#include "base/large_stack.h"

namespace cerium {
namespace {

Error tooDeep() {
  return {ErrorKind::kAnalysis, "FAILED_TO_PARSE_TOO_COMPLEX",
          fmt::format("The query is nested more than {} levels deep.", kMaxDepth)};
}

}  // namespace

void TreeNode::seal(TreeNode& node) {
  node.hash_ = node.kindId_;
  node.patterns_ = TreePatterns::ofKind(node.kindId_);
  for (const FieldRef& field : node.listFields()) {
    node.hash_ = combineHashes(node.hash_, field.type->hash(field.address));
    field.type->forEachNode(field.address, [&](const TreeNode& inner) {
      node.patterns_ = node.patterns_ | inner.patterns_;
      node.height_ = std::max(node.height_, inner.height_ + 1);
    });
  }
  if (node.height_ > kMaxDepth) throw tooDeep();
  node.deriveProperties();
}

bool TreeNode::equals(const TreeNode& other) const {
  if (this == &other) return true;
  if (hash_ != other.hash_ || kindId_ != other.kindId_) return false;
  return std::ranges::equal(listFields(), other.listFields(), [](FieldRef left, FieldRef right) {
    return left.type->equals(left.address, right.address);
  });
}

void TreeNode::forEachFieldNode(NodeVisitor visit) const {
  for (const FieldRef& field : listFields()) field.type->forEachNode(field.address, visit);
}

Ptr<TreeNode> TreeNode::mapFieldNodes(NodeMapper map) const {
  absl::InlinedVector<Ptr<TreeNode>, 4> mapped;
  bool changed = false;
  forEachFieldNode([&](const TreeNode& node) {
    mapped.push_back(map(node));
    changed |= mapped.back().get() != &node;
  });
  if (!changed) return this;

  std::unique_ptr<TreeNode> copy(clone());
  auto next = mapped.begin();
  for (const FieldRef& field : copy->listFields()) {
    field.type->mapNodes(const_cast<void*>(field.address),
                         [&](const TreeNode&) { return *next++; });
  }
  seal(*copy);
  return copy.release();
}

Ptr<TreeNode> TreeNode::copyWithOrigin(Origin origin) const {
  std::unique_ptr<TreeNode> copy(clone());
  copy->origin_ = std::move(origin);
  seal(*copy);
  return copy.release();
}

void TreeNode::failedCast(std::string_view expected) const {
  throw errors::internal(fmt::format("Expected {} but found {}", expected, nodeName()));
}

/// Frees a tree with a loop, because the last owner of a deep one may be on any thread.
void TreeNode::destroy() const {
  thread_local std::vector<const TreeNode*>* pending = nullptr;
  if (pending != nullptr) {
    pending->push_back(this);
    return;
  }
  std::vector<const TreeNode*> nodes;
  pending = &nodes;
  delete this;
  while (!nodes.empty()) {
    const TreeNode* node = nodes.back();
    nodes.pop_back();
    delete node;
  }
  pending = nullptr;
}

}  // namespace cerium
