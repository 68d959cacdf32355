#include "catalyst/plans/set_operations.h"

namespace cerium {

bool SetOperation::duplicateResolved() const {
  return !left->outputSet().intersects(right->outputSet());
}

bool SetOperation::isBound() const {
  const auto sameType = [](const AttributePtr& one, const AttributePtr& other) {
    return one->type.sameType(other->type);
  };
  return std::ranges::equal(left->output(), right->output(), sameType) && duplicateResolved();
}

std::string SetOperation::argString() const { return isAll ? "All true" : "false"; }

std::optional<int64_t> Intersect::maxRows() const {
  const std::optional<int64_t> leftRows = left->maxRows();
  const std::optional<int64_t> rightRows = right->maxRows();
  if (leftRows && rightRows) return std::min(leftRows, rightRows);
  return leftRows ? leftRows : rightRows;
}

std::optional<Attributes> Intersect::computeOutput() const {
  Attributes columns = left->output();
  for (size_t i = 0; i < columns.size(); ++i) {
    if (!right->output()[i]->mayBeNull) columns[i] = columns[i]->withNullability(false);
  }
  return columns;
}

}  // namespace cerium
