#include "catalyst/analysis/name_scope.h"

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/hidden_output.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {

AttributePtr NameScope::find(const NameParts& name) const {
  buildIndexes();
  // The longest qualifier wins: `a.b` is column b of table a before it is field b of column a.
  for (size_t length = name.size(); length-- > 0;) {
    AttributeSet columns = candidates(visible_, name, length);
    if (columns.empty() && length > 0) columns = candidates(hidden_, name, length);
    if (columns.empty()) continue;

    const AttributePtr& column = *columns.begin();
    const bool isField = length + 1 < name.size();
    if (columns.size() == 1 && !isField) return column->withName(name.back());
    if (columns.size() == 1 && column->type.isNested()) {
      throw errors::notImplemented("access to the fields of a column");
    }
    if (onAmbiguity_ == OnAmbiguity::kFindNothing) return nullptr;
    if (columns.size() > 1) throw errors::ambiguousReference(name, columns.toVector());
    throw errors::noFieldsToExtract(*column);
  }
  return nullptr;
}

Expressions NameScope::expandStar(const NameParts& target) const {
  Expressions columns;
  const auto append = [&](const Attributes& candidates) {
    for (const AttributePtr& column : candidates) {
      if (endsWith(column->qualifier, target)) columns.push_back(column);
    }
  };
  for (const PlanPtr& input : inputs_) {
    if (!target.empty()) append(hiddenOutput(*input));
    append(input->output());
  }
  if (!columns.empty() || target.empty()) return columns;
  if (const AttributePtr column = find(target)) {
    if (column->type.is(TypeKind::kStruct)) throw errors::notImplemented("`.*` on a struct");
    throw errors::starOnNonStruct(*column);
  }
  return {};
}

void NameScope::buildIndexes() const {
  if (std::exchange(indexed_, true)) return;
  const auto add = [&](Index& index, const Attributes& columns) {
    for (const AttributePtr& each : columns) index[resolver_.keyOf(each->name)].push_back(each);
  };
  for (const PlanPtr& input : inputs_) {
    add(visible_, input->output());
    add(hidden_, hiddenOutput(*input));
  }
}

AttributeSet NameScope::candidates(const Index& index, const NameParts& name, size_t length) const {
  AttributeSet columns;
  const auto entry = index.find(resolver_.keyOf(name[length]));
  if (entry == index.end()) return columns;
  for (const AttributePtr& column : entry->second) {
    if (endsWith(column->qualifier, std::span(name).first(length))) columns.insert(column);
  }
  return columns;
}

bool NameScope::endsWith(const NameParts& qualifier, std::span<const std::string> suffix) const {
  return suffix.size() <= qualifier.size() &&
         std::ranges::equal(std::span(qualifier).last(suffix.size()), suffix, resolver_);
}

ExprPtr bindNames(const ExprPtr& expression, absl::FunctionRef<ExprPtr(const NameParts&)> lookUp) {
  if (expression->resolved()) return expression;
  return expression->transformUp([&](const UnresolvedAttribute& name) -> Rewrite {
    const ExprPtr bound = lookUp(name.nameParts);
    if (!bound) return kNoChange;
    return bound->withOrigin(name.origin());
  });
}

ExprPtr bindNames(const ExprPtr& expression, const NameScope& scope) {
  return bindNames(expression, [&](const NameParts& name) -> ExprPtr { return scope.find(name); });
}

Attributes inputOf(const LogicalPlan& plan) {
  Attributes columns;
  for (const PlanPtr& child : plan.children()) {
    columns.insert(columns.end(), child->output().begin(), child->output().end());
  }
  return columns;
}

}  // namespace cerium
