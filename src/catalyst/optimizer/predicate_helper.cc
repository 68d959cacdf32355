#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

void collectNullIntolerant(const ExprPtr& expression, AttributeSet& columns) {
  if (const auto* column = expression->as<AttributeReference>()) {
    columns.insert(column);
  } else if (const auto* in = expression->as<In>(); in && !in->list.empty()) {
    collectNullIntolerant(in->value, columns);
  } else if (expression->nullIntolerant()) {
    for (const ExprPtr& child : expression->children()) collectNullIntolerant(child, columns);
  }
}

}  // namespace

bool allDeterministic(const Expressions& expressions) {
  return std::ranges::all_of(expressions,
                             [](const ExprPtr& each) { return each->deterministic(); });
}

bool readsOnly(const ExprPtr& expression, const AttributeSet& columns) {
  return !expression->exists<AttributeReference>(
      [&](const AttributeReference& column) { return !columns.contains(column.exprId); });
}

const BinaryComparison* asEquality(const Expression& predicate) {
  const auto* comparison = predicate.as<BinaryComparison>();
  return comparison && comparison->op == ComparisonOp::kEqual ? comparison : nullptr;
}

bool mayBeJoinKey(const ExprPtr& predicate) {
  const auto* comparison = predicate->as<BinaryComparison>();
  if (comparison == nullptr) return false;
  if (!asEquality(*comparison) && comparison->op != ComparisonOp::kEqualNullSafe) return false;
  const AttributeSet left = comparison->left->references();
  const AttributeSet right = comparison->right->references();
  return !left.empty() && !right.empty() && !left.intersects(right);
}

AttributeSet nullIntolerantColumns(const ExprPtr& expression) {
  AttributeSet columns;
  collectNullIntolerant(expression, columns);
  return columns;
}

AttributeSet nullRejectedColumns(const ExprPtr& predicate) {
  if (const auto* isNotNull = predicate->as<IsNotNull>()) {
    return nullIntolerantColumns(isNotNull->child);
  }
  if (!predicate->is<And, Or>()) return nullIntolerantColumns(predicate);
  AttributeSet columns = nullRejectedColumns(predicate->children().front());
  for (const ExprPtr& operand : predicate->children().subspan(1)) {
    if (predicate->is<And>()) {
      columns.insertAll(nullRejectedColumns(operand));
    } else {
      columns = AttributeSet(nullRejectedColumns(operand).filter(columns.toVector()));
    }
  }
  return columns;
}

Expressions takePushable(Expressions& conjuncts, Rows rows,
                         absl::FunctionRef<bool(const ExprPtr&)> wanted) {
  Expressions taken;
  Expressions left;
  for (ExprPtr& conjunct : conjuncts) {
    const bool seesSameRows = rows == Rows::kAllPass && left.empty();
    const bool mayMove = conjunct->deterministic() && (seesSameRows || !conjunct->canThrow());
    (mayMove && wanted(conjunct) ? taken : left).push_back(std::move(conjunct));
  }
  conjuncts = std::move(left);
  return taken;
}

PlanPtr filterBy(Expressions conjuncts, const PlanPtr& plan) {
  if (conjuncts.empty()) return plan;
  const auto* filter = plan->as<Filter>();
  if (filter == nullptr || !filter->condition->deterministic() || !allDeterministic(conjuncts)) {
    return make<Filter>(conjunction(std::move(conjuncts)), plan);
  }
  return make<Filter>(conjunction(concat(splitConjunctivePredicates(filter->condition), conjuncts)),
                      filter->child);
}

PlanPtr rebuildJoin(const Join& join, PlanPtr left, PlanPtr right, Expressions conjuncts) {
  return join.with([&](Join& copy) {
    copy.left = std::move(left);
    copy.right = std::move(right);
    copy.condition = conjunction(std::move(conjuncts));
    if (copy.joinType == JoinType::kCross && copy.condition) copy.joinType = JoinType::kInner;
  });
}

}  // namespace cerium
