#include "catalyst/expressions/evaluator/lambda.h"

#include "base/ambient_memory.h"
#include "catalyst/expressions/attribute_set.h"
#include "functions/task_context.h"
#include "vector/copy.h"
#include "vector/vector_builder.h"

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
  const Batch all{std::move(parameters), static_cast<Row>(parents.size())};
  if (all.numRows == 0) return Vector::fromValues(type_, {});
  if (all.numRows <= kVectorSize) return call(all, parents);
  VectorBuilder results(type_, AmbientMemory::tracker());
  results.reserve(all.numRows);
  for (Row first = 0; first < all.numRows; first += kVectorSize) {
    const Row count = std::min(kVectorSize, all.numRows - first);
    results.append(*call(slice(all, first, count), parents.subspan(first, count)), 0, count);
  }
  return results.finish();
}

VectorPtr Lambda::call(Batch calls, std::span<const Row> parents) {
  TaskContext::throwIfStopped();
  for (const size_t column : captures_) {
    calls.columns.push_back(gather(enclosing_[column], parents));
  }
  return flatten(body_.evaluate(calls).columns.front(), Selection::all(calls.numRows));
}

}  // namespace cerium::evaluator
