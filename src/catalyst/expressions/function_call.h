#pragma once

#include "catalyst/expressions/expression.h"
#include "functions/function.h"

namespace cerium {

/// Describes a call to its function. The arguments are resolved.
CallSite callSiteOf(const Function& function, const Expressions& arguments,
                    const EvalContext& context);

/// A call of a function from the registry. It is resolved once its arguments have the types that
/// the function asks for.
class ScalarFunctionCall final : public Node<ScalarFunctionCall, Expression> {
 public:
  ScalarFunctionPtr function;
  Expressions arguments;
  EvalContext context;
  auto fields(this auto& self) { return std::tie(self.function, self.arguments, self.context); }

  CallSite callSite() const { return callSiteOf(*function, arguments, context); }

  bool nullIntolerant() const override { return function->nullIntolerant(); }
  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
  bool inferDeterministic() const override;
  bool inferCanThrow() const override;
};

/// A call of a built-in scalar function.
ExprPtr call(std::string_view name, Expressions arguments, EvalContext context = {});

/// The call, if `expression` is one of the function of this name. Otherwise null.
const ScalarFunctionCall* asCallOf(const Expression& expression, std::string_view name);

/// A call of an aggregate function. `count(*)` is `count(1)`.
class AggregateExpression final : public Node<AggregateExpression, Expression> {
 public:
  AggregateFunctionPtr function;
  Expressions arguments;
  EvalContext context;
  bool isDistinct = false;
  ExprPtr filter;  ///< May be null.
  auto fields(this auto& self) {
    return std::tie(self.function, self.arguments, self.context, self.isDistinct, self.filter);
  }

  CallSite callSite() const { return callSiteOf(*function, arguments, context); }

  std::optional<TypeMismatch> checkInputDataTypes() const override;
  std::string format(Notation notation) const override;

 private:
  DataType inferType() const override;
  bool inferNullable() const override;
  bool inferFoldable() const override { return false; }
  bool inferCanThrow() const override;
};

}  // namespace cerium
