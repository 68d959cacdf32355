#include "catalyst/optimizer/alias_helper.h"

#include "catalyst/expressions/subquery.h"

namespace cerium {
namespace {

constexpr int kMaxInlinedNodes = 1000;

/// Takes the expression's nodes from `budget`, and stops when that runs out.
bool spend(const Expression& expression, int& budget) {
  return !expression.exists([&](const Expression&) { return --budget < 0; });
}

}  // namespace

Substitution aliasesOf(const Expressions& selectList) {
  Substitution aliases;
  for (const ExprPtr& entry : selectList) {
    if (const auto* alias = entry->as<Alias>()) aliases.emplace(alias->exprId, alias->child);
  }
  return aliases;
}

Substitution byPosition(const Attributes& columns, const Expressions& replacements) {
  Substitution substitution;
  for (size_t i = 0; i < columns.size(); ++i) {
    substitution.emplace(columns[i]->exprId, replacements[i]);
  }
  return substitution;
}

ExprPtr substitute(const ExprPtr& expression, const Substitution& substitution) {
  if (substitution.empty()) return expression;
  return expression->transformUp([&](const AttributeReference& column) -> Rewrite {
    const auto entry = substitution.find(column.exprId);
    return entry == substitution.end() ? kNoChange : entry->second;
  });
}

Expressions substitute(const Expressions& expressions, const Substitution& substitution) {
  Expressions result;
  for (const ExprPtr& each : expressions) result.push_back(substitute(each, substitution));
  return result;
}

Expressions substituteInSelectList(const Expressions& selectList,
                                   const Substitution& substitution) {
  Expressions result;
  for (const ExprPtr& entry : selectList) {
    const ExprPtr value = substitute(entry, substitution);
    const auto* column = entry->as<AttributeReference>();
    result.push_back(column ? aliasAs(value, *column) : value);
  }
  return result;
}

bool fitsInliningBudget(const ExprPtr& expression, const Substitution& substitution) {
  int budget = kMaxInlinedNodes;
  return !expression->exists<AttributeReference>([&](const AttributeReference& column) {
    const auto entry = substitution.find(column.exprId);
    if (entry == substitution.end() || entry->second->is<AttributeReference>()) return false;
    return entry->second->contains<ScalarSubquery>() || !spend(*entry->second, budget);
  });
}

ExprPtr aliasAs(const ExprPtr& value, const AttributeReference& column) {
  const auto* same = value->as<AttributeReference>();
  if (same && same->exprId == column.exprId) return same->withName(column.name);
  return make<Alias>(value, column.name, column.exprId);
}

PlanPtr projectTo(const Attributes& columns, const PlanPtr& plan) {
  const auto sameId = [](const AttributePtr& left, const AttributePtr& right) {
    return left->exprId == right->exprId;
  };
  if (std::ranges::equal(columns, plan->output(), sameId)) return plan;
  return make<Project>(toExpressions(columns), plan);
}

bool onlyPicksColumns(const Project& project) {
  return std::ranges::all_of(project.projectList,
                             [](const ExprPtr& entry) { return entry->is<AttributeReference>(); });
}

}  // namespace cerium
