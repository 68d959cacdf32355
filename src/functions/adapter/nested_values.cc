#include "functions/adapter/nested_values.h"

#include "vector/keys.h"

namespace cerium {

std::weak_ordering compareElements(const Element& left, const Element& right) {
  if (!left || !right) return left.has_value() <=> right.has_value();
  return compareKeys(*left->vector, left->row, *right->vector, right->row);
}

std::optional<Row> ArrayView::find(const Element& wanted) const {
  if (!wanted && !elements_->mayHaveNulls()) return std::nullopt;
  for (Row index = 0; index < size(); ++index) {
    if (compareElements((*this)[index], wanted) == 0) return index;
  }
  return std::nullopt;
}

size_t ElementSet::Hash::operator()(const Element& element) const {
  return element ? hashKeyAt(*element->vector, element->row) : 0;
}

std::pair<Row, bool> ElementSet::insert(const Element& element) {
  if (!many_.empty()) {
    const auto [entry, isNew] = many_.try_emplace(element, many_.size());
    return {entry->second, isNew};
  }
  if (const std::optional<Row> number = find(element)) return {*number, false};
  few_.push_back(element);
  if (few_.size() > kMaxSearched) {
    for (const Element& each : few_) many_.emplace(each, many_.size());
  }
  return {few_.size() - 1, true};
}

std::optional<Row> ElementSet::find(const Element& element) const {
  if (!many_.empty()) {
    const auto entry = many_.find(element);
    return entry == many_.end() ? std::nullopt : std::optional(entry->second);
  }
  for (Row number = 0; number < few_.size(); ++number) {
    if (Equals{}(few_[number], element)) return number;
  }
  return std::nullopt;
}

void ElementSet::insertAll(const ArrayView& elements) {
  for (const Element element : elements) insert(element);
}

void ElementSet::clear() {
  few_.clear();
  many_.clear();
}

}  // namespace cerium
