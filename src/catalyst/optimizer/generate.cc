#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/generators.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/nested_rules.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

/// Whether a leaf supplies the column. A test of one that is computed would compute it again.
bool isStoredColumn(const AttributeReference& column, const LogicalPlan& plan) {
  return plan.exists([&](const LogicalPlan& each) {
    return each.isLeaf() && ordinalOf(column.exprId, each.output()).has_value();
  });
}

}  // namespace

/// Drops the rows that generate nothing before they pass through joins and exchanges.
///
///     Generate explode(a)    =>    Generate explode(a)
///                                  +- Filter ((size(a) > 0) AND isnotnull(a))
Rule inferFiltersFromGenerate() {
  return Rule::bottomUp("InferFiltersFromGenerate", [](const Generate& generate) -> Rewrite {
    const auto* generator = generate.generator->as<CollectionGenerator>();
    const auto* column = generator ? generator->child->as<AttributeReference>() : nullptr;
    if (generate.outer || column == nullptr || !isStoredColumn(*column, *generate.child)) {
      return kNoChange;
    }
    const ExprPtr notEmpty = make<BinaryComparison>(ComparisonOp::kGreater, call("size", {column}),
                                                    literal(Value::ofInt(0)));
    const bool isTested = generate.child->exists<Filter>([&](const Filter& filter) {
      return filter.condition->exists(
          [&](const Expression& each) { return each.equals(*notEmpty); });
    });
    if (isTested) return kNoChange;
    return generate.withChild(filterBy({notEmpty, make<IsNotNull>(column)}, generate.child));
  });
}

Rewrite pushThroughGenerate(const Filter& filter, const Generate& generate) {
  if (!generate.generator->deterministic()) return kNoChange;
  const AttributeSet input = generate.child->outputSet();
  Expressions kept = splitConjunctivePredicates(filter.condition);
  Expressions pushed = takePushable(kept, generate.outer ? Rows::kAllPass : Rows::kSomeDropped,
                                    [&](const ExprPtr& each) { return readsOnly(each, input); });
  if (pushed.empty()) return kNoChange;
  return filterBy(std::move(kept), generate.withChild(filterBy(std::move(pushed), generate.child)));
}

}  // namespace cerium
