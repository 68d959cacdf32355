#include "execution/lowering/lower_generate.h"

#include "execution/operators/generate_operator.h"

namespace cerium {

Stream lowerGenerate(PipelineBuilder& builder, const GenerateExec& generate, const Demand& demand) {
  const Attributes passed = demand.select(generate.requiredChildOutput);
  Demand below{.columns = AttributeSet(passed) + generate.generator->references(),
               .partitions = demand.partitions};
  if (generate.generator->deterministic()) {
    below.filters = demand.filtersBelow(toExpressions(generate.requiredChildOutput));
  }
  Stream stream = builder.lower(*generate.child, below);

  std::vector<size_t> ordinals;
  for (const AttributePtr& column : passed) {
    ordinals.push_back(ordinalOf(column->exprId, stream.columns).value());
  }
  stream.addOperator([&generate, &context = builder.context(), input = stream.columns, ordinals] {
    return std::make_unique<GenerateOperator>(
        context.bindSubqueries(generate.generator)->to<Generator>(), generate.outer, input,
        ordinals, context);
  });
  stream.columns = passed;
  stream.columns.append_range(generate.generatorOutput);
  return stream;
}

}  // namespace cerium
