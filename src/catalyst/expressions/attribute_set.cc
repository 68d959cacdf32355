#include "catalyst/expressions/attribute_set.h"

namespace cerium {

bool AttributeSet::insert(const AttributePtr& attribute) {
  const bool isNew = ids_.insert(attribute->exprId).second;
  if (isNew) attributes_.push_back(attribute);
  return isNew;
}

void AttributeSet::insertAll(const Attributes& attributes) {
  for (const AttributePtr& attribute : attributes) insert(attribute);
}

bool AttributeSet::subsetOf(const AttributeSet& other) const {
  return std::ranges::all_of(*this, [&](const AttributePtr& each) { return other.contains(each); });
}

bool AttributeSet::intersects(const AttributeSet& other) const {
  return std::ranges::any_of(*this, [&](const AttributePtr& each) { return other.contains(each); });
}

AttributeSet AttributeSet::operator+(const AttributeSet& other) const {
  AttributeSet sum = *this;
  sum.insertAll(other);
  return sum;
}

AttributeSet AttributeSet::operator-(const AttributeSet& other) const {
  AttributeSet difference;
  for (const AttributePtr& attribute : attributes_) {
    if (!other.contains(attribute)) difference.insert(attribute);
  }
  return difference;
}

Attributes AttributeSet::filter(const Attributes& attributes) const {
  Attributes kept;
  for (const AttributePtr& attribute : attributes) {
    if (contains(attribute)) kept.push_back(attribute);
  }
  return kept;
}

AttributeSet referencesOf(const Expressions& expressions) {
  AttributeSet attributes;
  for (const ExprPtr& expression : expressions) {
    expression->forEach<AttributeReference>(
        [&](const AttributeReference& each) { attributes.insert(&each); });
  }
  return attributes;
}

std::optional<size_t> ordinalOf(ExprId id, const Attributes& attributes) {
  for (size_t i = 0; i < attributes.size(); ++i) {
    if (attributes[i]->exprId == id) return i;
  }
  return std::nullopt;
}

}  // namespace cerium
