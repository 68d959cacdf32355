#pragma once

#include "catalyst/expressions/expression.h"
#include "functions/function.h"

namespace cerium {

/// Describes a call to its function. The arguments are resolved.
CallSite callSiteOf(const Function& function, const Expressions& arguments,
                    const EvalContext& context);

/// An expression whose type, nullability and errors a Function decides. It is resolved once its
/// arguments have the types that the function asks for.
class FunctionExpression : public Expression {
 public:
  virtual const Function& callee() const = 0;
  virtual CallSite callSite() const = 0;

  std::optional<TypeMismatch> checkInputDataTypes() const override;

 protected:
  using Expression::Expression;

  /// Why an argument that has yet to be cast does not fit.
  virtual TypeMismatch wrongArgumentType(const CallSite& site, size_t index,
                                         const DataType& expected) const;

 private:
  std::expected<Signature, TypeMismatch> bind() const;

  void deriveProperties() final;
  DataType inferType() const final { return signature_->resultType; }
  bool inferNullable() const final { return signature_->nullable; }
  bool inferCanThrow() const final { return signature_->canThrow || Expression::inferCanThrow(); }

  std::expected<Signature, TypeMismatch> signature_;
};

/// A call of a function from the registry.
class ScalarFunctionCall final : public Node<ScalarFunctionCall, FunctionExpression> {
 public:
  ScalarFunctionPtr function;
  Expressions arguments;
  EvalContext context;
  auto fields(this auto& self) { return std::tie(self.function, self.arguments, self.context); }

  const Function& callee() const override { return *function; }
  CallSite callSite() const override { return callSiteOf(*function, arguments, context); }

  bool nullIntolerant() const override { return function->nullIntolerant(); }
  std::string format(Notation notation) const override;

 private:
  bool inferDeterministic() const override;
};

/// A call of a built-in scalar function.
ExprPtr call(std::string_view name, Expressions arguments, EvalContext context = {});

/// The call, if `expression` is one of the function of this name. Otherwise null.
const ScalarFunctionCall* asCallOf(const Expression& expression, std::string_view name);

/// A call of an aggregate function. `count(*)` is `count(1)`.
class AggregateExpression final : public Node<AggregateExpression, FunctionExpression> {
 public:
  AggregateFunctionPtr function;
  Expressions arguments;
  EvalContext context;
  bool isDistinct = false;
  ExprPtr filter;  ///< May be null.
  auto fields(this auto& self) {
    return std::tie(self.function, self.arguments, self.context, self.isDistinct, self.filter);
  }

  const Function& callee() const override { return *function; }
  CallSite callSite() const override { return callSiteOf(*function, arguments, context); }

  std::string format(Notation notation) const override;

 private:
  bool inferFoldable() const override { return false; }
};

}  // namespace cerium
