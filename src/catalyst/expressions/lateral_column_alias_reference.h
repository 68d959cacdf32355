#pragma once

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

/// A use of an earlier alias of the same select list, or of a field within it. It is a leaf, since
/// the operator's input has no such column. Analysis ends with none left.
class LateralColumnAliasReference final : public Node<LateralColumnAliasReference, Expression> {
 public:
  /// The alias, and then any fields, as the query spells them.
  NameParts nameParts;
  /// The id of the alias.
  ExprId exprId{};
  DataType type;
  bool mayBeNull = true;
  auto fields(this auto& self) {
    return std::tie(self.nameParts, self.exprId, self.type, self.mayBeNull);
  }

  std::string format(Notation /*notation*/) const override {
    return "lateralAliasReference(" + nameParts.back() + ")";
  }

 private:
  DataType inferType() const override { return type; }
  bool inferNullable() const override { return mayBeNull; }
};

}  // namespace cerium
