#pragma once

#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/generator.h"
#include "execution/pipeline/pipeline.h"
#include "execution/pipeline/query_context.h"

namespace cerium {

/// Emits the generated rows in batches of at most kVectorSize, however many one input row makes.
class GenerateOperator final : public Operator {
 public:
  /// The columns at `passedOrdinals` are repeated before the generated ones.
  GenerateOperator(const Generator& generator, bool outer, const Attributes& input,
                   std::vector<size_t> passedOrdinals, const QueryContext& context);

  Flow push(const Batch& batch) override;

 private:
  /// Emits the rows that are noted, and forgets them.
  Flow flush(const Batch& batch, const Batch& arguments);
  /// A generated column, with a NULL for each noted row that generated nothing.
  VectorPtr padded(const VectorPtr& column) const;

  Ptr<Generator> generator_;
  bool outer_;
  Projection arguments_;
  std::vector<size_t> passedOrdinals_;
  const QueryContext& context_;

  /// How many rows each input row generates.
  std::vector<int64_t> counts_;
  /// The input row of each noted output row.
  std::vector<Row> parents_;
  std::vector<Generator::Element> elements_;
};

}  // namespace cerium
