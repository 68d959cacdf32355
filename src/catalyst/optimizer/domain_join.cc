#include "catalyst/optimizer/domain_join.h"

#include <fmt/format.h>

#include <ranges>

#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/generator.h"
#include "catalyst/expressions/lambda_function.h"
#include "catalyst/expressions/subquery_errors.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

Expressions nullSafeEqualities(const Attributes& left, const auto& right) {
  Expressions equalities;
  for (size_t i = 0; i < left.size(); ++i) {
    equalities.emplace_back(
        make<BinaryComparison>(ComparisonOp::kEqualNullSafe, left[i], right[i]));
  }
  return equalities;
}

/// Whether the domain takes this as one of its columns: an outer column, or a field of one. Values
/// of a map cannot be told apart, so there it takes the least expression around it that can.
bool isOuterValue(const Expression& expression) {
  if (!expression.mayContain<OuterReference>() || !expression.dataType().isOrderable())
    return false;
  if (expression.is<OuterReference>()) return true;
  const auto isUnorderable = [](const ExprPtr& child) { return !child->dataType().isOrderable(); };
  if (!expression.is<GetStructField>() &&
      std::ranges::none_of(expression.children(), isUnorderable)) {
    return false;
  }
  return expression.deterministic() && !expression.is<Generator>() &&
         expression.contains<OuterReference>() &&
         !expression.contains<AttributeReference, NamedLambdaVariable>();
}

ExprPtr replaceOuterValues(const ExprPtr& expression,
                           absl::FunctionRef<ExprPtr(const ExprPtr&)> replace) {
  if (!expression->mayContain<OuterReference>()) return expression;
  if (isOuterValue(*expression)) return replace(expression);
  if (const auto* outer = expression->as<OuterReference>()) {
    throw errors::correlatedReferenceDataType(*outer);
  }
  return expression->mapChildren(
      [&](const ExprPtr& child) { return replaceOuterValues(child, replace); });
}

/// The part of `plan` that is enough to find each value of these columns. It leaves out what only
/// adds columns. A domain may have values to spare, so it also leaves out what drops rows by
/// chance, and would not drop the same ones a second time.
PlanPtr sourceOfValues(const AttributeSet& columns, const PlanPtr& plan) {
  const auto* join = plan->as<Join>();
  const JoinType type = join != nullptr ? join->joinType : JoinType::kFullOuter;
  const bool keepsRows = plan->is<Project, Sort, Window, RepartitionOperation>() ||
                         type == JoinType::kLeftOuter || type == JoinType::kExistence;
  const bool dropsRows = plan->is<Filter, GlobalLimit, LocalLimit, Offset, Aggregate>() ||
                         isInnerLike(type) || isLeftSemiOrAnti(type);
  if (!keepsRows && (!dropsRows || plan->deterministic())) return plan;
  for (const PlanPtr& child : plan->children().first(isInnerLike(type) ? 2 : 1)) {
    if (columns.subsetOf(child->outputSet())) return sourceOfValues(columns, child);
  }
  return plan;
}

/// The column that a conjunct sets equal to `value`, if the two are then alike in every way. Zeros
/// of either sign are not.
ExprPtr columnEqualTo(const Expression& value, const Expressions& conjuncts) {
  if (value.dataType().isFloatingPoint() || value.dataType().isNested()) return nullptr;
  for (const ExprPtr& conjunct : conjuncts) {
    const BinaryComparison* equality = asEquality(*conjunct);
    if (equality == nullptr) continue;
    const bool isLeft = equality->left->is<AttributeReference>();
    const ExprPtr& column = isLeft ? equality->left : equality->right;
    const ExprPtr& other = isLeft ? equality->right : equality->left;
    if (column->is<AttributeReference>() && other->semanticEquals(value)) return column;
  }
  return nullptr;
}

/// A plan for all values of the domain at once, and the columns that say which one a row is for.
struct WithDomain {
  PlanPtr plan;
  Attributes domain;
};

class DomainJoin {
 public:
  DomainJoin(const LogicalPlan& subquery, PlanPtr outer) : outer_(std::move(outer)) {
    subquery.forEach([&](const LogicalPlan& plan) {
      for (const ExprPtr& expression : plan.expressions()) {
        replaceOuterValues(expression, [&](const ExprPtr& value) {
          outerValues_.insert(value);
          return value;
        });
      }
    });
    boundValues_ = bindOuterReferences(outerValues_.toVector(), outer_->output());
  }

  Decorrelated joinBack(const WithDomain& input) const {
    return {input.plan, nullSafeEqualities(input.domain, boundValues_)};
  }

  WithDomain push(const PlanPtr& plan) const {
    if (!isCorrelated(*plan)) {
      WithDomain values = newDomain();
      if (!plan->is<OneRowRelation>()) values.plan = make<Join>(plan, values.plan);
      return values;
    }
    if (const auto* join = plan->as<Join>()) return pushThroughJoin(*join);
    if (const auto* all = plan->as<Union>()) return pushThroughUnion(*all);
    if (const auto* aggregate = plan->as<Aggregate>()) {
      return aggregate->groupingExpressions.empty() ? aggregateEachValue(*aggregate)
                                                    : group(*aggregate);
    }
    if (!plan->is<Project, Filter, Sort, Window, Generate, RepartitionOperation>()) {
      throw errors::notImplemented(
          fmt::format("A correlated reference below {} in a subquery", plan->nodeName()));
    }
    const auto* filter = plan->as<Filter>();
    const std::optional<WithDomain> own = filter ? ownColumnsAsDomain(*filter) : std::nullopt;
    const WithDomain input = own ? *own : push(plan->children().front());
    if (const auto* project = plan->as<Project>()) {
      return {make<Project>(extend(project->projectList, input.domain), input.plan), input.domain};
    }
    if (const auto* window = plan->as<Window>()) {
      return {partitionAlso(*window, input.domain, input.plan), input.domain};
    }
    const PlanPtr bound =
        plan->mapExpressions([&](const ExprPtr& each) { return bind(each, input.domain); });
    return {bound->withChild(input.plan), input.domain};
  }

  WithDomain group(const Aggregate& aggregate) const {
    const WithDomain input = push(aggregate.child);
    return {make<Aggregate>(extend(aggregate.groupingExpressions, input.domain),
                            extend(aggregate.aggregateExpressions, input.domain), input.plan),
            input.domain};
  }

 private:
  WithDomain newDomain() const {
    PlanPtr source = sourceOfValues(referencesOf(boundValues_), outer_);
    if (!source->deterministic()) {
      throw errors::notImplemented("This correlated subquery over a nondeterministic input");
    }
    Expressions values = boundValues_;
    for (ExprPtr& value : values) {
      if (!value->is<AttributeReference>()) value = make<Alias>(value, value->sql());
    }
    if (values != boundValues_) source = make<Project>(values, source);
    const Expressions columns = toExpressions(toAttributes(values));
    const PlanPtr plan = withFreshIds(make<Aggregate>(columns, columns, source));
    return {plan, plan->output()};
  }

  /// Where a filter sets a column equal to each outer value, its input needs no join with the
  /// domain. The rows that this keeps for values outside the domain match no outer row in the end.
  std::optional<WithDomain> ownColumnsAsDomain(const Filter& filter) const {
    if (filter.condition->canThrow() || isCorrelated(*filter.child)) return std::nullopt;
    const Expressions conjuncts = splitConjunctivePredicates(filter.condition);
    Expressions copies;
    for (const ExprPtr& value : outerValues_.toVector()) {
      const ExprPtr column = columnEqualTo(*value, conjuncts);
      if (!column) return std::nullopt;
      copies.emplace_back(make<Alias>(column, column->sql()));
    }
    return WithDomain{
        make<Project>(concat(toExpressions(filter.child->output()), copies), filter.child),
        toAttributes(copies)};
  }

  ExprPtr bind(const ExprPtr& expression, const Attributes& domain) const {
    return replaceOuterValues(
        expression, [&](const ExprPtr& value) { return domain[*outerValues_.find(value)]; });
  }

  Expressions bindAll(const Expressions& expressions, const Attributes& domain) const {
    Expressions bound;
    for (const ExprPtr& each : expressions) bound.push_back(bind(each, domain));
    return bound;
  }

  Expressions extend(const Expressions& list, const Attributes& domain) const {
    return concat(bindAll(list, domain), toExpressions(domain));
  }

  /// An aggregate without keys has a row for each value of the domain, even one with no input.
  WithDomain aggregateEachValue(const Aggregate& aggregate) const {
    const SplitSelectList split = splitSelectList(aggregate.aggregateExpressions);
    const WithDomain groups = group(*make<Aggregate>(Expressions{}, split.calls, aggregate.child));
    const WithDomain values = newDomain();
    const PlanPtr join = make<Join>(values.plan, groups.plan, JoinType::kLeftOuter,
                                    conjunction(nullSafeEqualities(values.domain, groups.domain)));
    const Expressions list = substituteInSelectList(split.results, paddedResultsOf(split.calls));
    return {make<Project>(extend(list, values.domain), join), values.domain};
  }

  WithDomain pushThroughJoin(const Join& join) const {
    if (join.joinType == JoinType::kFullOuter) return pushThroughFullOuterJoin(join);
    // The domain of the result comes from a side that is never padded.
    const bool fromRight = join.joinType == JoinType::kRightOuter ||
                           (isInnerLike(join.joinType) && !isCorrelated(*join.left));
    const WithDomain main = push(fromRight ? join.right : join.left);
    Expressions conjuncts = bindAll(splitConjunctivePredicates(join.condition), main.domain);
    PlanPtr other = fromRight ? join.left : join.right;
    if (isCorrelated(*other)) {
      const WithDomain side = push(other);
      other = side.plan;
      conjuncts = concat(nullSafeEqualities(main.domain, side.domain), conjuncts);
    }
    return {rebuildJoin(join, fromRight ? other : main.plan, fromRight ? main.plan : other,
                        std::move(conjuncts)),
            main.domain};
  }

  /// Either side may be padded, so a row has the value of the domain that either side has.
  WithDomain pushThroughFullOuterJoin(const Join& join) const {
    const WithDomain left = push(join.left);
    const WithDomain right = push(join.right);
    const PlanPtr joined =
        rebuildJoin(join, left.plan, right.plan,
                    concat(nullSafeEqualities(left.domain, right.domain),
                           bindAll(splitConjunctivePredicates(join.condition), left.domain)));
    Expressions domain;
    for (const auto& [one, other] : std::views::zip(left.domain, right.domain)) {
      const Expressions sides = {one->withNullability(true), other->withNullability(true)};
      domain.emplace_back(make<Alias>(make<Coalesce>(sides), one->name));
    }
    return {make<Project>(concat(toExpressions(join.output()), domain), joined),
            toAttributes(domain)};
  }

  WithDomain pushThroughUnion(const Union& all) const {
    const PlanPtr plan = all.mapChildren([&](const PlanPtr& input) {
      const WithDomain pushed = push(input);
      return projectTo(concat(input->output(), pushed.domain), pushed.plan);
    });
    return {plan, {plan->output().begin() + std::ssize(all.output()), plan->output().end()}};
  }

  PlanPtr outer_;
  /// What the subquery reads of an outer row: as it sees that, and over the columns of `outer_`.
  ExpressionSet outerValues_;
  Expressions boundValues_;
};

}  // namespace

Decorrelated decorrelateByDomainJoin(const PlanPtr& subquery, const PlanPtr& outer) {
  const DomainJoin domainJoin(*subquery, outer);
  return domainJoin.joinBack(domainJoin.push(subquery));
}

Decorrelated groupByDomain(const Aggregate& aggregate, const PlanPtr& outer) {
  const DomainJoin domainJoin(aggregate, outer);
  return domainJoin.joinBack(domainJoin.group(aggregate));
}

}  // namespace cerium
