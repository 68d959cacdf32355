#include "catalyst/plans/query_plan.h"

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
  std::string text;
  std::string indent;
  appendTree(text, indent);
  return text;
}

std::vector<Ptr<QueryPlan>> QueryPlan::innerChildren() const {
  std::vector<Ptr<QueryPlan>> plans;
  collectInnerPlans(*this, plans);
  return plans;
}

void QueryPlan::appendTree(std::string& text, std::string& indent) const {
  text += simpleString() + "\n";
  const size_t indentSize = indent.size();
  const auto appendAll = [&](const std::vector<Ptr<QueryPlan>>& plans, std::string_view lead) {
    for (const Ptr<QueryPlan>& plan : plans) {
      const bool isLast = &plan == &plans.back();
      indent += lead;
      text += indent + (isLast ? "+- " : ":- ");
      indent += isLast ? "   " : ":  ";
      plan->appendTree(text, indent);
      indent.resize(indentSize);
    }
  };
  std::vector<Ptr<QueryPlan>> children;
  forEachChild([&](const QueryPlan& child) { children.emplace_back(&child); });
  appendAll(innerChildren(), children.empty() ? "   " : ":  ");
  appendAll(children, "");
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
