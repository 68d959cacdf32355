#include "catalyst/analysis/semantic_map.h"

namespace cerium {

SemanticMap::SemanticMap(const Expressions& selectList) {
  for (const ExprPtr& entry : selectList) insert(stripAlias(entry), toAttribute(*entry));
}

void SemanticMap::insert(const ExprPtr& expression, AttributePtr column) {
  if (!expression->deterministic()) return;
  rootNames_.insert(expression->nodeName());
  columns_.try_emplace(expression->canonicalized(), std::move(column));
}

AttributePtr SemanticMap::find(const Expression& expression) const {
  const AttributePtr* column = lookUp(expression);
  return column ? *column : nullptr;
}

const AttributePtr* SemanticMap::lookUp(const Expression& expression) const {
  if (!expression.resolved() || !rootNames_.contains(expression.nodeName())) return nullptr;
  const auto entry = columns_.find(expression.canonicalized());
  return entry == columns_.end() ? nullptr : &entry->second;
}

}  // namespace cerium
