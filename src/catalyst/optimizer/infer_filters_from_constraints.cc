#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// Bounds the work on a plan with very many predicates and equal columns.
constexpr size_t kMaxConstraints = 512;

/// A plan, with predicates that are TRUE for each of its rows. Each of those is about one column,
/// or equates two.
struct Constrained {
  PlanPtr plan;
  Expressions constraints;
};

/// Whether the predicate is `a = b`, for columns whose equal values cannot be told apart.
bool equatesColumns(const ExprPtr& predicate) {
  const BinaryComparison* equality = asEquality(*predicate);
  if (equality == nullptr) return false;
  const DataType& type = equality->left->dataType();
  return equality->left->is<AttributeReference>() && equality->right->is<AttributeReference>() &&
         !type.isFloatingPoint() && !type.isNested();
}

/// The constraints that a condition sets, with the `isnotnull` tests first.
Expressions constraintsOf(const ExprPtr& condition) {
  if (!condition) return {};
  Expressions constraints;
  for (const AttributePtr& column : nullRejectedColumns(condition)) {
    if (column->nullable()) constraints.emplace_back(make<IsNotNull>(column));
  }
  for (const ExprPtr& conjunct : splitConjunctivePredicates(condition)) {
    if (!isFreeToMove(conjunct) || conjunct->contains<ScalarSubquery>()) continue;
    if (equatesColumns(conjunct) || conjunct->references().size() == 1) {
      constraints.push_back(conjunct);
    }
  }
  return constraints;
}

/// Adds what holds for a column to each column that equals it.
Expressions closeOverEqualities(const Expressions& constraints) {
  AttributeMap<Expressions> equals;
  for (const ExprPtr& constraint : constraints) {
    if (!equatesColumns(constraint)) continue;
    const auto& equality = constraint->to<BinaryComparison>();
    equals[equality.left->to<AttributeReference>().exprId].push_back(equality.right);
    equals[equality.right->to<AttributeReference>().exprId].push_back(equality.left);
  }
  ExpressionSet closure(constraints);
  for (size_t i = 0; i < closure.size() && closure.size() < kMaxConstraints; ++i) {
    const ExprPtr constraint = closure.toVector()[i];
    if (equatesColumns(constraint) || constraint->is<IsNotNull>()) continue;
    const ExprId id = constraint->references().toVector().front()->exprId;
    for (const ExprPtr& other : equals[id]) closure.insert(substitute(constraint, {{id, other}}));
  }
  return closure.toVector();
}

Expressions restrictTo(Expressions constraints, const AttributeSet& columns) {
  std::erase_if(constraints, [&](const ExprPtr& each) { return !readsOnly(each, columns); });
  return constraints;
}

/// Those of `wanted` that are about `columns` and are not among `known`.
Expressions missing(const Expressions& wanted, const AttributeSet& columns,
                    const Expressions& known) {
  ExpressionSet seen(known);
  Expressions result = restrictTo(wanted, columns);
  std::erase_if(result, [&](const ExprPtr& each) { return !seen.insert(each); });
  return result;
}

/// Filters a side of a join by those of `wanted` that it does not satisfy yet.
void enforce(const Expressions& wanted, Constrained& side) {
  const Expressions added = missing(wanted, side.plan->outputSet(), side.constraints);
  side.plan = filterBy(added, side.plan);
  side.constraints = concat(std::move(side.constraints), added);
}

Constrained infer(const PlanPtr& plan);

Constrained inferInFilter(const Filter& filter) {
  const Constrained child = infer(filter.child);
  const Expressions conjuncts = splitConjunctivePredicates(filter.condition);
  const Expressions all =
      closeOverEqualities(concat(child.constraints, constraintsOf(filter.condition)));
  const Expressions added = missing(all, filter.outputSet(), concat(child.constraints, conjuncts));
  // What is added would change the rows for which a nondeterministic condition draws.
  if (!filter.condition->deterministic()) return {filter.withChild(child.plan), child.constraints};
  return {make<Filter>(conjunction(concat(added, conjuncts)), child.plan), all};
}

Constrained inferInJoin(const Join& join) {
  Constrained left = infer(join.left);
  Constrained right = infer(join.right);
  const JoinType type = join.joinType;
  const Expressions own = constraintsOf(join.condition);
  // These hold for each pair of rows that match.
  const Expressions ofMatches =
      closeOverEqualities(concat(concat(left.constraints, right.constraints), own));
  if (!keepsUnmatchedLeft(type)) enforce(ofMatches, left);
  if (!preservesRight(type)) enforce(ofMatches, right);

  Constrained result{join.withNewChildren(Plans{left.plan, right.plan})};
  if (isInnerLike(type)) {
    result.constraints = ofMatches;
  } else if (type != JoinType::kFullOuter) {
    result.constraints = type == JoinType::kRightOuter ? right.constraints : left.constraints;
  }
  return result;
}

/// Carries constraints through a select list, under the names that it gives to columns.
Constrained inferInSelect(const LogicalPlan& select, const Expressions& selectList) {
  const Constrained child = infer(select.children().front());
  Substitution renamed;
  for (const ExprPtr& entry : selectList) {
    if (const auto* column = stripAlias(entry)->as<AttributeReference>()) {
      renamed.emplace(column->exprId, toAttribute(*entry));
    }
  }
  return {select.withChild(child.plan),
          restrictTo(substitute(child.constraints, renamed), select.outputSet())};
}

Constrained infer(const PlanPtr& plan) {
  if (const auto* filter = plan->as<Filter>()) return inferInFilter(*filter);
  if (const auto* join = plan->as<Join>()) return inferInJoin(*join);
  if (const auto* project = plan->as<Project>()) return inferInSelect(*plan, project->projectList);
  if (const auto* aggregate = plan->as<Aggregate>()) {
    return inferInSelect(*plan, aggregate->aggregateExpressions);
  }
  if (plan->is<Sort, Window, RepartitionOperation, Sample, GlobalLimit, LocalLimit, Offset>()) {
    const Constrained child = infer(plan->children().front());
    return {plan->withChild(child.plan), child.constraints};
  }
  return {plan->mapChildren([](const PlanPtr& child) { return infer(child).plan; })};
}

}  // namespace

/// Adds the filters that a plan implies: `isnotnull` for a column whose NULLs cannot pass, and for
/// a column that equals another, the other's predicates.
///
///     Join Inner, (a = b)         Join Inner, (a = b)
///     :- Filter (a > 5)     =>    :- Filter (isnotnull(a) AND (a > 5))
///     +- r                        +- Filter (isnotnull(b) AND (b > 5))
Rule inferFiltersFromConstraints() {
  return Rule::wholePlan("InferFiltersFromConstraints",
                         [](const LogicalPlan& plan) -> Rewrite { return infer(&plan).plan; });
}

}  // namespace cerium
