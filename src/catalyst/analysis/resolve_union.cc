#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium::analysis {
namespace {

DataType commonTypeOfColumn(const Plans& inputs, size_t column, bool ansi) {
  DataType common;
  for (size_t input = 0; input < inputs.size(); ++input) {
    const DataType& type = inputs[input]->output()[column]->type;
    const std::optional<DataType> wider = findWiderTypeForTwo(common, type, ansi);
    if (!wider) throw errors::incompatibleColumnType("UNION", input, column, type, common);
    common = *wider;
  }
  return common;
}

PlanPtr withDistinctIds(const PlanPtr& plan) {
  if (plan->outputSet().size() == plan->output().size()) return plan;
  AttributeSet seen;
  Expressions columns;
  for (const AttributePtr& column : plan->output()) {
    columns.push_back(seen.insert(column) ? ExprPtr(column) : make<Alias>(column, column->name));
  }
  return make<Project>(std::move(columns), plan);
}

}  // namespace

Rule eliminateUnions() {
  return Rule::bottomUp("EliminateUnions", [](const Union& all) -> Rewrite {
    if (all.inputs.size() > 1) return kNoChange;
    return all.inputs.front();
  });
}

/// Casts each column of each input to the type that is wide enough for all the inputs.
Rule widenSetOperationTypes(const AnalysisContext& context) {
  return Rule::bottomUp("WidenSetOperationTypes", [&](const Union& all) -> Rewrite {
    if (all.resolved() || !all.childrenResolved()) return kNoChange;
    const size_t width = all.inputs.front()->output().size();
    for (size_t input = 0; input < all.inputs.size(); ++input) {
      const size_t inputWidth = all.inputs[input]->output().size();
      if (inputWidth != width) throw errors::columnCountMismatch("UNION", input, inputWidth, width);
    }
    std::vector<DataType> types;
    for (size_t column = 0; column < width; ++column) {
      types.push_back(commonTypeOfColumn(all.inputs, column, context.ansi()));
    }
    return all.mapChildren([&](const PlanPtr& input) { return context.cast(input, types); });
  });
}

/// Gives a column that an input repeats a second id. In `SELECT a, a ... UNION SELECT b, c ...`,
/// the two columns of the result differ.
Rule resolveUnion() {
  return Rule::bottomUp("ResolveUnion", [](const Union& all) -> Rewrite {
    if (!all.resolved()) return kNoChange;
    return all.mapChildren(withDistinctIds);
  });
}

}  // namespace cerium::analysis
