#include "catalyst/optimizer/plan_integrity.h"

#include <fmt/format.h>

#include "catalyst/plans/logical_plan.h"

namespace cerium {
namespace {

using Fault = std::optional<std::string>;

/// An id has one type, and an alias does not take the id of a column of its input.
Fault checkIds(const LogicalPlan& plan, AttributeMap<DataType>& types) {
  for (const AttributePtr& column : plan.output()) {
    if (!types.try_emplace(column->exprId, column->type).first->second.sameType(column->type)) {
      return fmt::format("the id of {} has two types", column->toString());
    }
  }
  for (const ExprPtr& expression : plan.expressions()) {
    const auto* alias = expression->as<Alias>();
    const auto hasId = [&](const PlanPtr& child) {
      return ordinalOf(alias->exprId, child->output()).has_value();
    };
    if (alias != nullptr && std::ranges::any_of(plan.children(), hasId)) {
      return fmt::format("{} has the id of an input", alias->toString());
    }
  }
  return std::nullopt;
}

Fault checkOperator(const LogicalPlan& plan, AttributeMap<DataType>& types) {
  if (const AttributeSet missing = plan.missingInput(); !missing.empty()) {
    return fmt::format("{} has no input {}", plan.nodeName(), formatList(missing.toVector()));
  }
  return checkIds(plan, types);
}

bool sameColumn(const AttributePtr& left, const AttributePtr& right) {
  return left->name == right->name && left->type.sameType(right->type);
}

}  // namespace

std::optional<std::string> validateOptimizedPlan(const QueryPlan& before, const QueryPlan& after) {
  const auto& plan = after.to<LogicalPlan>();
  if (!plan.resolved()) return "it is not resolved";
  if (!std::ranges::equal(before.output(), after.output(), sameColumn)) return "its schema changed";
  Fault fault;
  AttributeMap<DataType> types;
  plan.exists([&](const LogicalPlan& each) {
    fault = checkOperator(each, types);
    return fault.has_value();
  });
  return fault;
}

}  // namespace cerium
