#pragma once

#include "catalyst/expressions/expression.h"

namespace cerium {

class Cast final : public Node<Cast, Expression> {
 public:
  ExprPtr child;
  DataType type;
  EvalContext context;
  /// A cast that the analyzer added is left out of the name of a result column.
  bool userSpecified = false;
  auto fields(this auto& self) {
    return std::tie(self.child, self.type, self.context, self.userSpecified);
  }

  bool nullIntolerant() const override { return true; }
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override { return type; }
  bool inferNullable() const override;
  bool inferCanThrow() const override;
};

/// The expression itself if it has the type, and otherwise a cast of it.
ExprPtr castIfNeeded(ExprPtr expression, const DataType& type, const EvalContext& context);

}  // namespace cerium
