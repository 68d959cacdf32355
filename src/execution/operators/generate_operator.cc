#include "execution/operators/generate_operator.h"

#include "vector/copy.h"
#include "vector/vector_builder.h"

namespace cerium {

GenerateOperator::GenerateOperator(const Generator& generator, bool outer, const Attributes& input,
                                   std::vector<size_t> passedOrdinals, const QueryContext& context)
    : generator_(&generator),
      outer_(outer),
      arguments_(Expressions(std::from_range, generator.children()), input),
      passedOrdinals_(std::move(passedOrdinals)),
      context_(context) {}

Flow GenerateOperator::push(const Batch& batch) {
  Batch arguments = arguments_.evaluate(batch);
  // Once here, and not for each batch of the output.
  for (VectorPtr& column : arguments.columns)
    column = flatten(column, Selection::all(batch.numRows));
  counts_.resize(batch.numRows);
  generator_->countRows(arguments, counts_);
  parents_.clear();
  elements_.clear();

  for (Row row = 0; row < batch.numRows; ++row) {
    const int64_t count = counts_[row];
    for (int64_t position = 0; position < std::max<int64_t>(count, outer_ ? 1 : 0); ++position) {
      parents_.push_back(row);
      if (count > 0) elements_.push_back({row, position});
      if (parents_.size() == kVectorSize && flush(batch, arguments) == Flow::kEnough) {
        return Flow::kEnough;
      }
    }
  }
  return parents_.empty() ? Flow::kMore : flush(batch, arguments);
}

Flow GenerateOperator::flush(const Batch& batch, const Batch& arguments) {
  context_.throwIfStopped();
  Batch output{.numRows = static_cast<Row>(parents_.size())};
  for (const size_t ordinal : passedOrdinals_) {
    output.columns.push_back(gather(batch.columns[ordinal], parents_));
  }
  for (const VectorPtr& column : generator_->generate(arguments, elements_)) {
    output.columns.push_back(elements_.size() == parents_.size() ? column : padded(column));
  }
  parents_.clear();
  elements_.clear();
  return emit(output);
}

VectorPtr GenerateOperator::padded(const VectorPtr& column) const {
  const auto nullRow = static_cast<Row>(elements_.size());
  VectorBuilder values(column->type());
  values.append(*column, 0, nullRow);
  values.appendNulls(1);
  std::vector<Row> rows;
  Row next = 0;
  for (const Row parent : parents_) rows.push_back(counts_[parent] > 0 ? next++ : nullRow);
  return gather(values.finish(), rows);
}

}  // namespace cerium
