#include "catalyst/expressions/subquery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

ExprPtr SubqueryExpression::withNewPlan(const PlanPtr& newPlan) const {
  return narrow(mapFieldNodes([&](const TreeNode& node) -> Ptr<TreeNode> {
    return node.family() == Family::kLogicalPlan ? newPlan.get() : &node;
  }));
}

ExprPtr SubqueryExpression::withNewPlan(const PlanPtr& newPlan,
                                        const Expressions& newOuterAttrs) const {
  const auto edit = [&](SubqueryExpression& copy) {
    copy.plan = newPlan;
    copy.outerAttrs = newOuterAttrs;
  };
  if (const auto* scalar = as<ScalarSubquery>()) return scalar->with(edit);
  if (const auto* exists = as<Exists>()) return exists->with(edit);
  if (const auto* in = as<InSubquery>()) return in->with(edit);
  return to<LateralSubquery>().with(edit);
}

std::string SubqueryExpression::label(std::string_view kind) const {
  std::vector<std::string> outer;
  for (const ExprPtr& attribute : outerAttrs) outer.push_back(attribute->toString());
  return fmt::format("{}#{} [{}]", kind, exprId, fmt::join(outer, " && "));
}

bool SubqueryExpression::inferDeterministic() const {
  return Expression::inferDeterministic() && plan->deterministic();
}

DataType ScalarSubquery::inferType() const {
  // CheckAnalysis refuses any other number of columns than one.
  return plan->output().empty() ? kNullType : plan->output().front()->type;
}

std::string ScalarSubquery::format(Notation notation) const {
  if (notation == Notation::kPlan) return label("scalar-subquery");
  return fmt::format("scalarsubquery({})", formatAll(outerAttrs, notation));
}

std::string Exists::format(Notation notation) const {
  if (notation == Notation::kPlan) return label("exists");
  return fmt::format("exists({})", formatAll(outerAttrs, notation));
}

std::optional<TypeMismatch> InSubquery::checkInputDataTypes() const {
  const Attributes& columns = plan->output();
  if (values.size() != columns.size()) {
    return TypeMismatch{"IN_SUBQUERY_LENGTH_MISMATCH",
                        fmt::format("IN compares {} values with a subquery of {} columns.",
                                    values.size(), columns.size())};
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const DataType& type = values[i]->dataType();
    if (!type.sameType(columns[i]->type)) {
      return TypeMismatch{"IN_SUBQUERY_DATA_TYPE_MISMATCH",
                          fmt::format("IN compares {}, of type {}, with a column of type {}.",
                                      values[i]->sql(), type.sql(), columns[i]->type.sql())};
    }
    if (!type.isOrderable()) {
      return TypeMismatch{"INVALID_ORDERING_TYPE",
                          fmt::format("IN cannot compare values of type {}.", type.sql())};
    }
  }
  return std::nullopt;
}

bool InSubquery::inferNullable() const {
  const auto nullable = [](const auto& each) { return each->nullable(); };
  return std::ranges::any_of(values, nullable) || std::ranges::any_of(plan->output(), nullable);
}

std::string InSubquery::format(Notation notation) const {
  std::string left = formatAll(values, notation);
  if (values.size() > 1) left = fmt::format("({})", left);
  if (notation == Notation::kPlan) return fmt::format("{} IN ({})", left, label("list"));
  return fmt::format("({} IN (listquery({})))", left, formatAll(outerAttrs, notation));
}

std::string LateralSubquery::format(Notation notation) const {
  if (notation == Notation::kPlan) return label("lateral-subquery");
  return fmt::format("lateralsubquery({})", formatAll(outerAttrs, notation));
}

}  // namespace cerium
