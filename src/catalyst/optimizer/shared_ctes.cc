// Rules for the definitions that InlineCTE leaves in a WithCTE at the root.

#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/cte.h"

namespace cerium {
namespace {

/// What the operators right above one reference do with its rows.
struct CteUse {
  Ptr<CTERelationRef> reference;
  Expressions conjuncts;
  AttributeSet columnsRead;
};

using CteUses = absl::flat_hash_map<int64_t, std::vector<CteUse>>;

/// `read` are the columns of the plan that its parent reads.
void collectUses(const LogicalPlan& plan, const AttributeSet& read, CteUses& uses) {
  if (!plan.mayContain<CTERelationRef>()) return;
  for (const auto& inner : plan.innerChildren()) {
    collectUses(inner->to<LogicalPlan>(), inner->outputSet(), uses);
  }
  const auto* filter = plan.as<Filter>();
  if (const auto* reference = (filter ? *filter->child : plan).as<CTERelationRef>()) {
    uses[reference->cteId].push_back(
        {reference, splitConjunctivePredicates(filter ? filter->condition : nullptr),
         read + (filter ? filter->references() : AttributeSet())});
    return;
  }
  for (const PlanPtr& child : plan.children()) {
    collectUses(*child, plan.is<Project, Aggregate>() ? plan.references() : child->outputSet(),
                uses);
  }
}

/// What holds for the column in every row that some use keeps. Null if nothing does. A predicate on
/// one column can go further down than the OR of the whole filters could.
ExprPtr impliedPredicate(const std::vector<CteUse>& uses, size_t ordinal, const ExprPtr& column) {
  ExpressionSet alternatives;
  for (const CteUse& use : uses) {
    const AttributePtr& own = use.reference->columns[ordinal];
    Expressions tests;
    for (const ExprPtr& conjunct : use.conjuncts) {
      if (!conjunct->deterministic()) break;
      if (conjunct->canThrow() || mayContainSubquery(*conjunct)) continue;
      if (readsOnly(conjunct, AttributeSet({own}))) tests.push_back(conjunct);
    }
    if (tests.empty()) return nullptr;
    alternatives.findOrInsert(substitute(conjunction(tests), {{own->exprId, column}}));
  }
  return disjunction(alternatives.toVector());
}

PlanPtr mapReferences(const PlanPtr& plan, absl::FunctionRef<Rewrite(const CTERelationRef&)> map) {
  if (!plan->mayContain<CTERelationRef>()) return plan;
  return plan->transformUp([&](const CTERelationRef& reference) { return map(reference); })
      ->transformAllExpressions([&](const SubqueryExpression& subquery) -> Rewrite {
        return subquery.withNewPlan(mapReferences(subquery.plan, map));
      });
}

class DefinitionNarrower {
 public:
  explicit DefinitionNarrower(const RuleExecutor& optimizer) : optimizer_(optimizer) {}

  PlanPtr run(const WithCTE& with) {
    collectUses(*with.plan, with.plan->outputSet(), uses_);
    std::vector<Ptr<CTERelationDef>> definitions;
    for (const auto& definition : with.cteDefs | std::views::reverse) {
      if (!uses_.contains(definition->id)) continue;
      const PlanPtr narrowed = optimizer_.execute(narrow(*definition));
      collectUses(*narrowed, narrowed->outputSet(), uses_);
      definitions.emplace_back(&definition->withChild(narrowed)->to<CTERelationDef>());
    }
    if (definitions.empty()) return with.plan;
    std::ranges::reverse(definitions);
    return mapReferences(make<WithCTE>(definitions, with.plan), [&](const CTERelationRef& each) {
      return each.with(
          [&](CTERelationRef& copy) { copy.columns = keep(each.cteId, each.columns); });
    });
  }

 private:
  PlanPtr narrow(const CTERelationDef& definition) {
    const std::vector<CteUse>& uses = uses_.at(definition.id);
    const Attributes& columns = definition.output();
    Expressions predicates;
    for (size_t i = 0; i < columns.size(); ++i) {
      const auto reads = [&](const CteUse& use) {
        return use.columnsRead.contains(use.reference->columns[i]);
      };
      if (!std::ranges::any_of(uses, reads)) continue;
      keptOrdinals_[definition.id].push_back(i);
      if (ExprPtr each = impliedPredicate(uses, i, columns[i])) predicates.push_back(each);
    }
    return projectTo(keep(definition.id, columns), filterBy(predicates, definition.child));
  }

  Attributes keep(int64_t id, const Attributes& columns) {
    Attributes kept;
    for (const size_t ordinal : keptOrdinals_[id]) kept.push_back(columns[ordinal]);
    return kept;
  }

  const RuleExecutor& optimizer_;
  CteUses uses_;
  absl::flat_hash_map<int64_t, std::vector<size_t>> keptOrdinals_;
};

Rewrite withStatistics(const CTERelationRef& reference, const PlanPtr& definition,
                       StatsEstimator& estimator) {
  const Statistics& defined = estimator.estimate(definition);
  auto statistics = std::make_shared<Statistics>(defined.rowCount);
  for (size_t i = 0; i < reference.columns.size(); ++i) {
    const auto stat = defined.attributeStats.find(definition->output()[i]->exprId);
    if (stat == defined.attributeStats.end()) continue;
    statistics->attributeStats[reference.columns[i]->exprId] = stat->second;
  }
  return reference.with([&](CTERelationRef& copy) { copy.statistics = statistics; });
}

}  // namespace

/// Lets a shared definition compute only the rows and columns that some reference needs, and has
/// `optimizer` move that knowledge down.
Rule pushdownPredicatesAndPruneColumnsForCteDef(const RuleExecutor& optimizer) {
  return Rule::wholePlan(
      "PushdownPredicatesAndPruneColumnsForCTEDef",
      [&](const WithCTE& with) -> Rewrite { return DefinitionNarrower(optimizer).run(with); });
}

/// Gives each reference the estimates of its definition, which is out of the estimator's sight.
Rule updateCteRelationStats() {
  return Rule::wholePlan("UpdateCTERelationStats", [](const WithCTE& with) -> Rewrite {
    StatsEstimator estimator;
    absl::flat_hash_map<int64_t, PlanPtr> definitions;
    return with.mapChildren([&](const PlanPtr& child) {
      PlanPtr updated = mapReferences(child, [&](const CTERelationRef& reference) {
        return withStatistics(reference, definitions.at(reference.cteId), estimator);
      });
      if (const auto* each = updated->as<CTERelationDef>()) definitions[each->id] = each->child;
      return updated;
    });
  });
}

}  // namespace cerium
