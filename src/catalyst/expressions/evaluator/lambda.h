#pragma once

#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/lambda_function.h"

namespace cerium::evaluator {

/// A lambda's body as a projection, whose rows are calls. Its columns are the parameters, and the
/// columns that it captures from the enclosing rows.
class Lambda {
 public:
  /// `enclosing` says which columns the enclosing rows have.
  Lambda(const LambdaFunction& function, const Attributes& enclosing);

  size_t numParameters() const { return input_.size() - captures_.size(); }
  bool canThrow() const { return canThrow_; }

  /// The enclosing rows of the calls to come. The vectors must outlive those.
  void enter(std::span<const VectorPtr> enclosing) { enclosing_ = enclosing; }

  /// Makes a call for each of `parents`, which is its enclosing row. The result is flat.
  VectorPtr operator()(std::vector<VectorPtr> parameters, std::span<const Row> parents);

 private:
  ExprPtr bindParameters(const LambdaFunction& function, const Attributes& enclosing);
  /// At most kVectorSize calls, so that what the body makes on the way stays small.
  VectorPtr call(Batch calls, std::span<const Row> parents);

  DataType type_;
  bool canThrow_;
  Attributes input_;
  /// The positions of the captured columns among the enclosing ones.
  std::vector<size_t> captures_;
  Projection body_;
  std::span<const VectorPtr> enclosing_;
};

/// Sorts the arrays of the selected rows by a comparator. It keeps the order of equal elements.
VectorPtr sortByComparator(const Vector& arrays, const Selection& rows, Lambda& comparator);

}  // namespace cerium::evaluator
