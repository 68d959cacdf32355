#pragma once

#include "catalyst/expressions/expression.h"

namespace cerium {

enum class SortDirection : uint8_t { kAscending, kDescending };
enum class NullOrdering : uint8_t { kNullsFirst, kNullsLast };

class SortOrder final : public Node<SortOrder, Expression> {
 public:
  ExprPtr child;
  SortDirection direction = SortDirection::kAscending;
  NullOrdering nullOrdering = NullOrdering::kNullsFirst;
  auto fields(this auto& self) { return std::tie(self.child, self.direction, self.nullOrdering); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return child->dataType(); }
  bool inferFoldable() const override { return false; }
};

using SortOrders = std::vector<Ptr<SortOrder>>;

}  // namespace cerium
