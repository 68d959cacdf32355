#include "catalyst/expressions/evaluator.h"

#include "catalyst/expressions/evaluator/compiler.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/runtime_replaceable.h"

namespace cerium {

struct Projection::Program {
  std::vector<evaluator::ValueNodePtr> columns;
};

Projection::Projection(const Expressions& expressions, const Attributes& input)
    : program_(std::make_unique<Program>()) {
  evaluator::Compiler compiler(expressions, input);
  for (const ExprPtr& each : expressions) program_->columns.push_back(compiler.value(*each));
}

Projection::Projection(Projection&& other) noexcept = default;
Projection::~Projection() = default;

Batch Projection::evaluate(const Batch& batch) {
  return evaluate(batch, Selection::all(batch.numRows));
}

Batch Projection::evaluate(const Batch& batch, const Selection& rows) {
  evaluator::Frame frame{batch.columns, rows};
  Batch result{.numRows = rows.extent()};
  result.columns.reserve(program_->columns.size());
  for (const auto& column : program_->columns)
    result.columns.push_back(column->evaluate(frame, rows));
  return result;
}

struct RowFilter::Program {
  evaluator::FilterNodePtr root;
};

RowFilter::RowFilter(const ExprPtr& condition, const Attributes& input)
    : program_(std::make_unique<Program>(
          evaluator::Compiler({condition}, input).filter(*condition, true))) {}

RowFilter::RowFilter(RowFilter&& other) noexcept = default;
RowFilter::~RowFilter() = default;

Selection RowFilter::select(const Batch& batch, const Selection& rows) {
  if (rows.empty()) return rows;
  evaluator::Frame frame{batch.columns, rows};
  return program_->root->select(frame, rows);
}

Value evaluateConstant(const Expression& expression) {
  if (const auto* constant = expression.as<Literal>()) return constant->value;
  const ExprPtr replaced = expression.transformUp(
      [](const RuntimeReplaceable& each) -> Rewrite { return each.replacement(); });
  return Projection({replaced}, {}).evaluate({.numRows = 1}).columns.front()->valueAt(0);
}

}  // namespace cerium
