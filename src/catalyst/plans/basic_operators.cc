#include "catalyst/plans/basic_operators.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/expand_projections.h"

namespace cerium {
namespace {

bool isNamed(const ExprPtr& expression) {
  return expression->is<AttributeReference, Alias, OuterReference>();
}

}  // namespace

bool Project::isBound() const {
  return std::ranges::all_of(projectList, [](const ExprPtr& entry) {
    return isNamed(entry) && !entry->contains<AggregateExpression>();
  });
}

bool Join::duplicateResolved() const { return !left->outputSet().intersects(right->outputSet()); }

AttributeSet Join::producedAttributes() const {
  return exists ? AttributeSet({exists}) : AttributeSet();
}

std::optional<int64_t> Join::maxRows() const {
  const std::optional<int64_t> leftRows = left->maxRows();
  if (isLeftExistence(joinType) || !leftRows) return leftRows;
  const std::optional<int64_t> rightRows = right->maxRows();
  if (!rightRows || std::max(*leftRows, *rightRows) > std::numeric_limits<int32_t>::max()) {
    return std::nullopt;
  }
  const int64_t pairs = *leftRows * *rightRows;
  if (isInnerLike(joinType)) return pairs;
  if (joinType == JoinType::kLeftOuter) return std::max(pairs, *leftRows);
  if (joinType == JoinType::kRightOuter) return std::max(pairs, *rightRows);
  return std::max(pairs, *leftRows + *rightRows);
}

std::optional<Attributes> Join::computeOutput() const {
  return joinOutput(joinType, left->output(), right->output(), exists);
}

std::string Join::argString() const {
  return cerium::toString(joinType, exists) + (condition ? ", " + condition->toString() : "") +
         hint.suffix();
}

std::optional<int64_t> Aggregate::maxRows() const {
  return groupingExpressions.empty() ? 1 : child->maxRows();
}

bool Aggregate::isBound() const { return std::ranges::all_of(aggregateExpressions, isNamed); }

std::optional<Attributes> Aggregate::computeOutput() const {
  return toAttributes(aggregateExpressions);
}

std::string Aggregate::argString() const {
  if (groupingExpressions.empty()) return formatList(aggregateExpressions);
  if (aggregateExpressions.empty()) return formatList(groupingExpressions);
  return formatList(groupingExpressions) + ", " + formatList(aggregateExpressions);
}

AttributeSet Expand::references() const { return expandReferences(projections); }

std::string Expand::argString() const { return expandArgString(projections, columns); }

std::string Sort::argString() const { return fmt::format("{}, {}", formatList(order), global); }

std::optional<int64_t> GlobalLimit::maxRows() const {
  const auto* limit = limitExpr->as<Literal>();
  if (!limit || !limit->value.type().isIntegral() || limit->value.isNull()) return child->maxRows();
  return std::min(limit->value.asInt64(), child->maxRows().value_or(limit->value.asInt64()));
}

PlanPtr makeLimit(const ExprPtr& limitExpr, PlanPtr child) {
  return make<GlobalLimit>(limitExpr, make<LocalLimit>(limitExpr, std::move(child)));
}

std::optional<int64_t> Union::maxRows() const {
  int64_t total = 0;
  for (const PlanPtr& input : inputs) {
    const std::optional<int64_t> rows = input->maxRows();
    if (!rows || __builtin_add_overflow(total, *rows, &total)) return std::nullopt;
  }
  return total;
}

bool Union::isBound() const {
  return std::ranges::all_of(inputs, [&](const PlanPtr& input) {
    return std::ranges::equal(input->output(), inputs.front()->output(),
                              [](const AttributePtr& left, const AttributePtr& right) {
                                return left->type.sameType(right->type);
                              });
  });
}

std::optional<Attributes> Union::computeOutput() const {
  std::vector<const Attributes*> outputs;
  for (const PlanPtr& input : inputs) outputs.push_back(&input->output());
  return unionOutput(outputs);
}

Attributes unionOutput(std::span<const Attributes* const> inputs) {
  Attributes output = *inputs.front();
  for (const Attributes* input : inputs.subspan(1)) {
    for (size_t i = 0; i < output.size(); ++i) {
      const AttributeReference& column = *(*input)[i];
      if (column.mayBeNull) output[i] = output[i]->withNullability(true);
      if (column.type != output[i]->type) {
        output[i] = output[i]->with([](AttributeReference& c) { c.type = c.type.asNullable(); });
      }
    }
  }
  return output;
}

std::optional<Attributes> SubqueryAlias::computeOutput() const {
  Attributes output;
  for (const AttributePtr& column : child->output()) {
    output.push_back(column->withQualifier(identifier));
  }
  return output;
}

}  // namespace cerium
