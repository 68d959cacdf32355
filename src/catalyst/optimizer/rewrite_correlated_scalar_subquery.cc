#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/subquery_errors.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/decorrelate_inner_query.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/subquery_helper.h"
#include "vector/copy.h"

namespace cerium {
namespace {

/// `single_value(value, numRows)` is the value, or an error if the subquery had several rows.
class SingleValue final : public ScalarFunction {
 public:
  const std::string& name() const override { return name_; }
  std::vector<Value> defaultArguments(size_t) const override { return {}; }
  bool needsConstant(size_t) const override { return false; }
  bool deterministic() const override { return true; }
  bool nullIntolerant() const override { return false; }

  std::expected<Signature, TypeMismatch> bind(const CallSite& site) const override {
    return Signature{{site.type(0), kLongType}, site.type(0), /*nullable=*/true, /*canThrow=*/true};
  }
  std::string format(Notation, std::span<const std::string> arguments) const override {
    return fmt::format("{}({}, {})", name_, arguments[0], arguments[1]);
  }
  std::unique_ptr<ScalarKernel> makeKernel(const CallSite&) const override {
    return std::make_unique<Kernel>();
  }

 private:
  struct Kernel final : ScalarKernel {
    VectorPtr apply(std::span<const VectorPtr> arguments, const Selection& rows) override {
      const VectorPtr numRows = flatten(arguments[1], rows);
      rows.forEach([&](Row row) {
        if (numRows->values<int64_t>()[row] > 1) throw errors::scalarSubqueryTooManyRows();
      });
      return arguments[0];
    }
  };

  std::string name_ = "single_value";
};

/// An aggregate that has the plan's one value in its one row.
PlanPtr toSingleRow(const PlanPtr& plan) {
  static const ScalarFunctionPtr kSingleValue = std::make_shared<SingleValue>();
  const AttributePtr& column = plan->output().front();
  const ExprPtr value = make<ScalarFunctionCall>(
      kSingleValue, Expressions{aggregateCall("first", {column}),
                                aggregateCall("count", {literal(Value::ofInt(1))})});
  return make<Aggregate>(Expressions{}, Expressions{make<Alias>(value, column->name)}, plan);
}

bool isCorrelatedScalar(const SubqueryExpression& subquery) {
  return subquery.is<ScalarSubquery>() && subquery.isCorrelated();
}

ExprPtr joinScalar(const SubqueryExpression& subquery, bool /*isNegated*/, PlanPtr& input) {
  // Simplification may have removed the last outer reference.
  if (!isCorrelated(*subquery.plan)) return make<ScalarSubquery>(subquery.plan);
  const PlanPtr plan = withoutIdleOrderOrLimit(subquery.plan);
  if (isSingleRow(*plan)) return joinSingleRow(plan, input).valueOrNull(0);
  if (plan->maxRows().value_or(2) > 1)
    return joinSingleRow(toSingleRow(plan), input).values.front();
  const Decorrelated rows = decorrelateInnerQuery(plan, input);
  input = make<Join>(input, rows.plan, JoinType::kLeftOuter, conjunction(rows.conditions));
  return plan->output().front()->withNullability(true);
}

}  // namespace

/// Computes a correlated scalar subquery for all outer rows at once, by grouping.
///
///     Filter (x > (SELECT count(*) FROM r WHERE b = a))
///     +- l
///
/// becomes
///
///     Filter (x > coalesce(n, 0))
///     +- Join LeftOuter, (b = a)
///        :- l
///        +- Aggregate [b], [count(1) AS n, b]
///           +- r
Rule rewriteCorrelatedScalarSubquery() {
  return Rule::bottomUp("RewriteCorrelatedScalarSubquery", [](const LogicalPlan& plan) -> Rewrite {
    return SubqueryRewrite{isCorrelatedScalar, joinScalar}.apply(plan);
  });
}

}  // namespace cerium
