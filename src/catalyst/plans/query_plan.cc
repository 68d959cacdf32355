#include "catalyst/plans/query_plan.h"

#include "catalyst/plans/tree_printer.h"

namespace cerium {
namespace {

/// Collects the plans that the expressions in `node`'s fields hold.
void collectInnerPlans(const TreeNode& node, std::vector<Ptr<QueryPlan>>& plans) {
  node.forEachFieldNode([&](const TreeNode& field) {
    if (field.family() == Family::kExpression) {
      collectInnerPlans(field, plans);
    } else if (field.family() != node.family()) {
      plans.emplace_back(&field.to<QueryPlan>());
    }
  });
}

}  // namespace

Expressions QueryPlan::expressions() const {
  Expressions roots;
  forEachFieldNode([&](const TreeNode& node) {
    if (const auto* expression = node.as<Expression>()) roots.emplace_back(expression);
  });
  return roots;
}

AttributeSet QueryPlan::references() const {
  return referencesOf(expressions()) - producedAttributes();
}

AttributeSet QueryPlan::producedAttributes() const {
  bool isLeaf = true;
  forEachChild([&](const QueryPlan&) { isLeaf = false; });
  return isLeaf ? outputSet() : AttributeSet();
}

AttributeSet QueryPlan::missingInput() const {
  AttributeSet input;
  forEachChild([&](const QueryPlan& child) { input.insertAll(child.output()); });
  return references() - input;
}

bool QueryPlan::sameResult(const QueryPlan& other) const {
  return deterministic() && other.deterministic() &&
         (this == &other || canonicalForm()->equals(*other.canonicalForm()));
}

std::string QueryPlan::simpleString() const {
  const std::string arguments = argString();
  return std::string(nodeName()) + (arguments.empty() ? "" : " ") + arguments;
}

std::string QueryPlan::treeString() const {
  return printTree(*this, [](const QueryPlan& each) { return each.simpleString(); });
}

std::vector<Ptr<QueryPlan>> QueryPlan::innerChildren() const {
  std::vector<Ptr<QueryPlan>> plans;
  collectInnerPlans(*this, plans);
  return plans;
}

void QueryPlan::deriveOutput() {
  if (std::optional<Attributes> computed = computeOutput()) {
    ownOutput_ = *std::move(computed);
    return;
  }
  forEachChild([&](const QueryPlan& child) {
    if (output_ == &ownOutput_) output_ = child.output_;
  });
}

void QueryPlan::deriveDeterminism() {
  forEachFieldNode([&](const TreeNode& node) {
    const auto* expression = node.as<Expression>();
    deterministic_ &= expression ? expression->deterministic()
                                 : static_cast<const QueryPlan&>(node).deterministic();
  });
}

void QueryPlan::forEachChild(absl::FunctionRef<void(const QueryPlan&)> visit) const {
  forEachFieldNode([&](const TreeNode& node) {
    if (node.family() == family()) visit(static_cast<const QueryPlan&>(node));
  });
}

}  // namespace cerium
