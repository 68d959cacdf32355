#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

/// The upper select list in terms of the lower one's input, unless that computes something twice.
std::optional<Expressions> merge(const Expressions& upper, const Expressions& lower) {
  if (!allDeterministic(lower)) return std::nullopt;
  const Substitution aliases = aliasesOf(lower);
  AttributeSet used;
  const auto isRecomputed = [&](const AttributeReference& column) {
    const auto alias = aliases.find(column.exprId);
    return alias != aliases.end() && !alias->second->is<AttributeReference, Literal>() &&
           !used.insert(&column);
  };
  for (const ExprPtr& entry : upper) {
    if (entry->exists<AttributeReference>(isRecomputed)) return std::nullopt;
    if (!entry->is<AttributeReference>() && !fitsInliningBudget(entry, aliases)) {
      return std::nullopt;
    }
  }
  return substituteInSelectList(upper, aliases);
}

}  // namespace

/// Merges a projection into the projection or the aggregate below it.
Rule collapseProject() {
  return Rule::bottomUp(
      "CollapseProject",
      [](const Project& upper, const Project& lower) -> Rewrite {
        const std::optional<Expressions> list = merge(upper.projectList, lower.projectList);
        if (!list) return kNoChange;
        return make<Project>(*list, lower.child);
      },
      [](const Project& project, const Aggregate& aggregate) -> Rewrite {
        if (!allDeterministic(project.projectList)) return kNoChange;
        const std::optional<Expressions> list =
            merge(project.projectList, aggregate.aggregateExpressions);
        if (!list) return kNoChange;
        return make<Aggregate>(aggregate.groupingExpressions, *list, aggregate.child);
      });
}

/// Removes a projection that gives its input as it is.
Rule removeNoopOperators() {
  return Rule::bottomUp("RemoveNoopOperators", [](const Project& project) -> Rewrite {
    const auto isSameColumn = [](const ExprPtr& entry, const AttributePtr& input) {
      const auto* column = entry->as<AttributeReference>();
      return column && column->exprId == input->exprId && column->name == input->name;
    };
    const bool isNoop =
        std::ranges::equal(project.projectList, project.child->output(), isSameColumn);
    return isNoop ? project.child : kNoChange;
  });
}

}  // namespace cerium
