#include "catalyst/optimizer/set_operations.h"

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/replicate_rows.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/set_operations.h"

namespace cerium {
namespace {

/// The distinct left rows that a join on all the columns keeps.
PlanPtr joinOnAllColumns(const SetOperation& operation, JoinType joinType) {
  Expressions equalities;
  for (size_t i = 0; i < operation.output().size(); ++i) {
    equalities.push_back(make<BinaryComparison>(
        ComparisonOp::kEqualNullSafe, operation.left->output()[i], operation.right->output()[i]));
  }
  return make<Distinct>(
      make<Join>(operation.left, operation.right, joinType, conjunction(std::move(equalities))));
}

/// The rows of an input, with two more columns. The one for this side is not NULL.
PlanPtr markedWithSide(const PlanPtr& input, bool isLeft) {
  const ExprPtr marked = booleanLiteral(true);
  const ExprPtr unmarked = nullLiteral(kBooleanType);
  Expressions columns = toExpressions(input->output());
  columns.push_back(make<Alias>(isLeft ? marked : unmarked, "vcol1"));
  columns.push_back(make<Alias>(isLeft ? unmarked : marked, "vcol2"));
  return make<Project>(std::move(columns), input);
}

/// Counts each distinct row in both inputs, and repeats it as often as `copiesOf` those counts.
///
///     Project [a]
///     +- Generate replicaterows(copies)
///        +- Aggregate [a], [a, copiesOf(count(vcol1), count(vcol2)) AS copies]
///           +- Union
///              :- Project [a, true AS vcol1, null AS vcol2]
///              +- Project [b, null AS vcol1, true AS vcol2]
PlanPtr countAndReplicate(const SetOperation& operation,
                          absl::FunctionRef<ExprPtr(const ExprPtr&, const ExprPtr&)> copiesOf) {
  const PlanPtr both = make<Union>(
      Plans{markedWithSide(operation.left, true), markedWithSide(operation.right, false)});
  const Attributes& columns = both->output();
  const size_t width = operation.output().size();
  const Expressions keys(columns.begin(), columns.begin() + width);
  const auto copies = make<Alias>(copiesOf(aggregateCall("count", {columns[width]}),
                                           aggregateCall("count", {columns[width + 1]})),
                                  "copies");
  const PlanPtr counted = make<Aggregate>(keys, concat(keys, Expressions{copies}), both);
  return make<Project>(keys, make<Generate>(make<ReplicateRows>(copies->toAttribute()), false,
                                            NameParts{}, std::vector<std::string>{}, counted));
}

/// A plan, seen as columns that it takes from some of the rows of a source.
struct FilteredSource {
  explicit FilteredSource(const PlanPtr& plan)
      : columns(toExpressions(plan->output())), source(plan) {
    if (const auto* project = source->as<Project>()) {
      std::ranges::transform(project->projectList, columns.begin(), stripAlias);
      source = project->child;
    }
    while (const auto* filter = source->as<Filter>()) {
      conjuncts = concat(splitConjunctivePredicates(filter->condition), conjuncts);
      source = filter->child;
    }
  }

  /// The position in the source of each column. Nothing if one is computed.
  std::optional<std::vector<size_t>> ordinals() const {
    std::vector<size_t> positions;
    for (const ExprPtr& each : columns) {
      const auto* column = each->as<AttributeReference>();
      if (column == nullptr) return std::nullopt;
      positions.push_back(*ordinalOf(column->exprId, source->output()));
    }
    return positions;
  }

  Expressions columns;
  PlanPtr source;
  /// In the order of their evaluation.
  Expressions conjuncts;
};

/// The right input's condition over the left input's columns, if it alone decides whether a left
/// row is in the right input. Otherwise null.
ExprPtr conditionForMembership(const Except& except) {
  const FilteredSource left(except.left);
  const FilteredSource right(except.right);
  const ExprPtr condition = conjunction(right.conjuncts);
  if (!condition || !except.deterministic() || mayContainSubquery(*condition) ||
      except.mayContain<OuterReference>()) {
    return nullptr;
  }
  if (!left.ordinals() || left.ordinals() != right.ordinals() ||
      !readsOnly(condition, referencesOf(right.columns)) ||
      !left.source->sameResult(*right.source)) {
    return nullptr;
  }
  return substitute(condition,
                    byPosition(toAttributes(right.columns), toExpressions(except.output())));
}

}  // namespace

/// Reads a table once, where both inputs take the same columns from it.
///
///     SELECT a FROM t EXCEPT SELECT a FROM t WHERE a > 1
///     =>  SELECT DISTINCT a FROM t WHERE NOT coalesce(a > 1, false)
Rule replaceExceptWithFilter() {
  return Rule::bottomUp("ReplaceExceptWithFilter", [](const Except& except) -> Rewrite {
    const ExprPtr isInRight = except.isAll ? nullptr : conditionForMembership(except);
    if (!isInRight) return kNoChange;
    const ExprPtr keeps = make<Not>(make<Coalesce>(Expressions{isInRight, booleanLiteral(false)}));
    return make<Distinct>(make<Filter>(keeps, except.left));
  });
}

/// Keeps the copies of a row that the left input has more than the right.
Rule rewriteExceptAll() {
  return Rule::bottomUp("RewriteExceptAll", [](const Except& except) -> Rewrite {
    if (!except.isAll) return kNoChange;
    return countAndReplicate(except, [](const ExprPtr& left, const ExprPtr& right) -> ExprPtr {
      return make<BinaryArithmetic>(ArithmeticOp::kSubtract, left, right, EvalMode::kLegacy);
    });
  });
}

/// Keeps as many copies of a row as the input with fewer has.
Rule rewriteIntersectAll() {
  return Rule::bottomUp("RewriteIntersectAll", [](const Intersect& intersect) -> Rewrite {
    if (!intersect.isAll) return kNoChange;
    return countAndReplicate(intersect, [](const ExprPtr& left, const ExprPtr& right) -> ExprPtr {
      return make<If>(make<BinaryComparison>(ComparisonOp::kLess, left, right), left, right);
    });
  });
}

Rule replaceIntersectWithSemiJoin() {
  return Rule::bottomUp("ReplaceIntersectWithSemiJoin", [](const Intersect& intersect) -> Rewrite {
    return intersect.isAll ? kNoChange : joinOnAllColumns(intersect, JoinType::kLeftSemi);
  });
}

Rule replaceExceptWithAntiJoin() {
  return Rule::bottomUp("ReplaceExceptWithAntiJoin", [](const Except& except) -> Rewrite {
    return except.isAll ? kNoChange : joinOnAllColumns(except, JoinType::kLeftAnti);
  });
}

}  // namespace cerium
