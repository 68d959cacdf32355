#pragma once

// Evaluates resolved expressions over batches. An evaluator is for one thread. `input` says which
// attribute each column of a batch holds, and a column that no expression reads may be null.

#include <memory>

#include "catalyst/expressions/named_expressions.h"
#include "vector/batch.h"

namespace cerium {

/// Computes columns. What several expressions share is computed once.
class Projection {
 public:
  Projection(const Expressions& expressions, const Attributes& input);
  Projection(Projection&& other) noexcept;
  ~Projection();

  /// A column of the input is passed on as it is, in its encoding.
  Batch evaluate(const Batch& batch);
  /// Only the selected rows of the result are defined, and only they can raise an error.
  Batch evaluate(const Batch& batch, const Selection& rows);

 private:
  struct Program;
  std::unique_ptr<Program> program_;
};

/// Finds the rows for which a condition is TRUE.
class RowFilter {
 public:
  RowFilter(const ExprPtr& condition, const Attributes& input);
  RowFilter(RowFilter&& other) noexcept;
  ~RowFilter();

  /// The result is valid until the next call.
  Selection select(const Batch& batch, const Selection& rows);

 private:
  struct Program;
  std::unique_ptr<Program> program_;
};

/// The value of a foldable expression. It runs the same kernels, over one row.
Value evaluateConstant(const Expression& expression);

}  // namespace cerium
