#include "catalyst/expressions/evaluator/lambda.h"

#include "catalyst/expressions/attribute_set.h"
#include "vector/copy.h"

namespace cerium::evaluator {

Lambda::Lambda(const LambdaFunction& function, const Attributes& enclosing)
    : type_(function.dataType()),
      canThrow_(function.canThrow()),
      body_({bindParameters(function, enclosing)}, input_) {}

ExprPtr Lambda::bindParameters(const LambdaFunction& function, const Attributes& enclosing) {
  for (const ExprPtr& parameter : function.arguments) {
    input_.push_back(make<AttributeReference>(parameter->to<NamedLambdaVariable>().name,
                                              parameter->dataType(), parameter->nullable()));
  }
  ExprPtr body = function.apply(toExpressions(input_));
  for (const AttributePtr& column : function.references()) {
    captures_.push_back(ordinalOf(column->exprId, enclosing).value());
    input_.push_back(column);
  }
  return body;
}

VectorPtr Lambda::operator()(std::vector<VectorPtr> parameters, std::span<const Row> parents) {
  if (parents.empty()) return Vector::fromValues(type_, {});
  Batch calls{std::move(parameters), static_cast<Row>(parents.size())};
  for (const size_t column : captures_)
    calls.columns.push_back(gather(enclosing_[column], parents));
  return flatten(body_.evaluate(calls).columns.front(), Selection::all(calls.numRows));
}

}  // namespace cerium::evaluator
