#include "catalyst/optimizer/domain_join.h"

#include <fmt/format.h>

#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/fresh_ids.h"

namespace cerium {
namespace {

Expressions nullSafeEqualities(const Attributes& left, const Attributes& right) {
  Expressions equalities;
  for (size_t i = 0; i < left.size(); ++i) {
    equalities.emplace_back(
        make<BinaryComparison>(ComparisonOp::kEqualNullSafe, left[i], right[i]));
  }
  return equalities;
}

/// A plan for all values of the domain at once, and the columns that say which one a row is for.
struct WithDomain {
  PlanPtr plan;
  Attributes domain;
};

class DomainJoin {
 public:
  DomainJoin(const LogicalPlan& subquery, const PlanPtr& outer) : outer_(outer) {
    if (!outer->deterministic()) {
      throw errors::notImplemented("This correlated subquery over a nondeterministic input");
    }
    AttributeSet columns;
    subquery.transformAllExpressions([&](const OuterReference& reference) -> Rewrite {
      columns.insert(toAttribute(*bindOuterReferences(&reference, *outer)));
      return kNoChange;
    });
    outerColumns_ = columns.toVector();
  }

  Decorrelated joinBack(const WithDomain& input) const {
    return {input.plan, nullSafeEqualities(input.domain, outerColumns_)};
  }

  WithDomain push(const PlanPtr& plan) const {
    if (!isCorrelated(*plan)) {
      const WithDomain values = newDomain();
      return {make<Join>(plan, values.plan), values.domain};
    }
    if (const auto* join = plan->as<Join>()) return pushThroughJoin(*join);
    if (const auto* all = plan->as<Union>()) return pushThroughUnion(*all);
    if (const auto* aggregate = plan->as<Aggregate>()) {
      return aggregate->groupingExpressions.empty() ? aggregateEachValue(*aggregate)
                                                    : group(*aggregate);
    }
    if (!plan->is<Project, Filter, Sort>()) {
      throw errors::notImplemented(
          fmt::format("A correlated reference below {} in a subquery", plan->nodeName()));
    }
    const WithDomain input = push(plan->children().front());
    if (const auto* project = plan->as<Project>()) {
      return {make<Project>(extend(project->projectList, input.domain), input.plan), input.domain};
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
    const Expressions columns = toExpressions(outerColumns_);
    const PlanPtr plan = withFreshIds(make<Aggregate>(columns, columns, outer_));
    return {plan, plan->output()};
  }

  ExprPtr bind(const ExprPtr& expression, const Attributes& domain) const {
    return expression->transformUp([&](const OuterReference& reference) -> Rewrite {
      return domain[*ordinalOf(reference.exprId, outerColumns_)];
    });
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
    if (join.joinType == JoinType::kFullOuter) {
      throw errors::notImplemented("A correlated reference below a full outer join in a subquery");
    }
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

  WithDomain pushThroughUnion(const Union& all) const {
    const PlanPtr plan = all.mapChildren([&](const PlanPtr& input) {
      const WithDomain pushed = push(input);
      return projectTo(concat(input->output(), pushed.domain), pushed.plan);
    });
    return {plan, {plan->output().begin() + std::ssize(all.output()), plan->output().end()}};
  }

  PlanPtr outer_;
  Attributes outerColumns_;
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

ExprPtr bindOuterReferences(const ExprPtr& expression, const LogicalPlan& outer) {
  return expression->transformUp([&](const OuterReference& reference) -> Rewrite {
    const std::optional<size_t> ordinal = ordinalOf(reference.exprId, outer.output());
    if (!ordinal) throw errors::notImplemented("A reference to a query two or more levels out");
    return outer.output()[*ordinal];
  });
}

}  // namespace cerium
