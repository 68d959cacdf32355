#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/expression_functions.h"
#include "catalyst/analysis/name_scope.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

using OnAmbiguity = NameScope::OnAmbiguity;

bool awaitsNames(const LogicalPlan& plan) { return !plan.resolved() && plan.childrenResolved(); }

Expressions expandStars(const Expressions& list, const NameScope& scope) {
  Expressions expanded;
  for (const ExprPtr& entry : list) {
    const auto* unnamed = entry->as<UnresolvedAlias>();
    const auto* star = (unnamed ? unnamed->child : entry)->as<UnresolvedStar>();
    if (star == nullptr) {
      expanded.push_back(entry);
      continue;
    }
    try {
      const Expressions columns = scope.expandStar(star->target);
      if (columns.empty() && !star->target.empty()) throw errors::cannotResolveStar(star->target);
      std::ranges::copy(columns, std::back_inserter(expanded));
    } catch (const Error& error) {
      throw error.at(star->origin());
    }
  }
  return expanded;
}

/// Expands the stars of a select list, of the arguments of a call, and of the list of an IN.
PlanPtr expandStars(const LogicalPlan& plan, const NameScope& scope) {
  if (!plan.mayContain<UnresolvedStar>()) return &plan;
  const auto expand = [&](Expressions& list) { list = expandStars(list, scope); };
  PlanPtr inner = plan.transformExpressionsUp(
      [&](const UnresolvedFunction& call) -> Rewrite {
        return call.with([&](UnresolvedFunction& copy) { expand(copy.arguments); });
      },
      [&](const In& in) -> Rewrite { return in.with([&](In& copy) { expand(copy.list); }); });
  if (const auto* project = inner->as<Project>()) {
    return project->with([&](Project& copy) { expand(copy.projectList); });
  }
  if (const auto* aggregate = inner->as<Aggregate>()) {
    return aggregate->with([&](Aggregate& copy) { expand(copy.aggregateExpressions); });
  }
  return inner;
}

/// Binds an operator's names to columns that operators below it have dropped.
class MissingReferences {
 public:
  MissingReferences(const LogicalPlan& plan, NameResolver resolver)
      : plan_(&plan), resolver_(resolver) {}

  Rewrite resolve() {
    const PlanPtr child = plan_->children().front();
    const PlanPtr wider = supply(child);
    if (found_.empty()) return kNoChange;
    return make<Project>(toExpressions(child->output()), plan_->withChild(wider));
  }

 private:
  /// `plan`, with whatever columns below it the names turn out to need.
  PlanPtr supply(const PlanPtr& plan) {
    if (!hasNames()) return plan;
    if (const auto* project = plan->as<Project>()) {
      bind(*project, [](const AttributePtr&) { return true; });
      const PlanPtr child = supply(project->child);
      return make<Project>(withFound(project->projectList), child)->withOrigin(plan->origin());
    }
    if (const auto* aggregate = plan->as<Aggregate>()) {
      const AttributeSet keys = groupingColumns(*aggregate);
      const AttributeSet before = found_;
      bind(*aggregate, [&](const AttributePtr& column) { return keys.contains(column); });
      if (found_.size() == before.size()) return plan;
      return aggregate->with([&](Aggregate& copy) {
        copy.aggregateExpressions = withFound(copy.aggregateExpressions, before);
      });
    }
    if (!plan->is<Filter, Sort, GlobalLimit, LocalLimit, Offset>()) return plan;
    return plan->withChild(supply(plan->children().front()));
  }

  bool hasNames() const {
    return std::ranges::any_of(plan_->expressions(), [](const ExprPtr& each) {
      return each->contains<UnresolvedAttribute>();
    });
  }

  void bind(const LogicalPlan& below, absl::FunctionRef<bool(const AttributePtr&)> allows) {
    const NameScope scope(below.children(), resolver_, OnAmbiguity::kFindNothing);
    plan_ = plan_->mapExpressions([&](const ExprPtr& expression) {
      return bindNames(expression, [&](const NameParts& name) -> ExprPtr {
        const AttributePtr column = scope.find(name);
        if (!column || !allows(column)) return nullptr;
        found_.insert(column);
        return column;
      });
    });
  }

  Expressions withFound(Expressions list, const AttributeSet& except = {}) const {
    for (const AttributePtr& column : found_ - except - AttributeSet(toAttributes(list))) {
      list.push_back(column);
    }
    return list;
  }

  static AttributeSet groupingColumns(const Aggregate& aggregate) {
    AttributeSet columns;
    for (const ExprPtr& key : aggregate.groupingExpressions) {
      if (const auto* column = key->as<AttributeReference>()) columns.insert(column);
    }
    return columns;
  }

  PlanPtr plan_;
  NameResolver resolver_;
  AttributeSet found_;
};

void refuseLateralAliases(const Expressions& selectList, NameResolver resolver) {
  absl::flat_hash_set<std::string> earlier;
  for (const ExprPtr& entry : selectList) {
    entry->forEach<UnresolvedAttribute>([&](const UnresolvedAttribute& name) {
      if (name.nameParts.size() > 1 || !earlier.contains(resolver.keyOf(name.nameParts[0]))) return;
      throw errors::notImplemented("lateral column aliases").at(name.origin());
    });
    if (const auto* alias = entry->as<Alias>()) earlier.insert(resolver.keyOf(alias->name));
  }
}

bool isKeywordAll(const Expression& key) {
  const auto* name = key.as<UnresolvedAttribute>();
  return name && name->nameParts.size() == 1 && NameResolver{}(name->nameParts[0], "all");
}

/// In Spark, these meanings of a name come before a column of the enclosing query.
void refuseUnsupportedNames(const LogicalPlan& plan, NameResolver resolver) {
  if (const auto* project = plan.as<Project>()) {
    refuseLateralAliases(project->projectList, resolver);
  } else if (const auto* aggregate = plan.as<Aggregate>()) {
    refuseLateralAliases(aggregate->aggregateExpressions, resolver);
    const Expressions& keys = aggregate->groupingExpressions;
    if (keys.size() == 1 && isKeywordAll(*keys[0]) &&
        allResolved(aggregate->aggregateExpressions)) {
      throw errors::notImplemented("GROUP BY ALL");
    }
  } else if (const auto* sort = plan.as<Sort>()) {
    if (sort->order.size() == 1 && isKeywordAll(*sort->order[0]->child)) {
      throw errors::notImplemented("ORDER BY ALL");
    }
  }
}

ExprPtr lastResort(const NameParts& name, const AnalysisContext& context) {
  if (ExprPtr call = functionWithoutParentheses(name)) return call;
  const ExprPtr outer = context.outerScope ? context.outerScope(name) : nullptr;
  if (!outer) return nullptr;
  return outer->transformUp(
      [](const AttributeReference& column) -> Rewrite { return outerReferenceTo(column); });
}

}  // namespace

/// Expands stars, and binds names to the columns of an operator's children. If the sides of a join
/// are built from one analyzed plan, the right one gets fresh ids first.
Rule resolveReferences(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveReferences",
      [](const Join& join) -> Rewrite {
        if (!awaitsNames(join) || join.duplicateResolved()) return kNoChange;
        return join.with([](Join& copy) { copy.right = withFreshIds(copy.right); });
      },
      [&](const LogicalPlan& plan) -> Rewrite {
        if (!awaitsNames(plan) || plan.is<UnresolvedHaving>()) return kNoChange;
        // ORDER BY may still find one column of the name below the select list.
        const NameScope scope(plan.children(), context.resolver,
                              plan.is<Sort>() ? OnAmbiguity::kFindNothing : OnAmbiguity::kRaise);
        return expandStars(plan, scope)->mapExpressions([&](const ExprPtr& expression) {
          return bindNames(expression, scope);
        });
      });
}

/// Lets a sort or a filter use a column that the select list below it leaves out.
///
///     Sort ['b]                Project [a]
///     +- Project [a]     =>    +- Sort [b]
///                                 +- Project [a, b]
Rule resolveMissingReferences(const AnalysisContext& context) {
  const auto resolve = [&](const LogicalPlan& plan) -> Rewrite {
    if (!awaitsNames(plan)) return kNoChange;
    return MissingReferences(plan, context.resolver).resolve();
  };
  return Rule::bottomUp(
      "ResolveMissingReferences", [=](const Sort& sort) { return resolve(sort); },
      [=](const Filter& filter) { return resolve(filter); });
}

/// Takes a name that no column of its own query has for a function such as `current_date`, or else
/// for a column of the enclosing query.
Rule resolveOuterReferences(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveOuterReferences", [&](const LogicalPlan& plan) -> Rewrite {
    if (!awaitsNames(plan)) return kNoChange;
    refuseUnsupportedNames(plan, context.resolver);
    const auto bind = [&](const ExprPtr& expression) {
      return bindNames(expression,
                       [&](const NameParts& name) { return lastResort(name, context); });
    };
    // A grouping expression may mean an alias, so it waits for the select list.
    const auto* aggregate = plan.as<Aggregate>();
    if (aggregate && !allResolved(aggregate->aggregateExpressions)) {
      return aggregate->with([&](Aggregate& copy) {
        for (ExprPtr& entry : copy.aggregateExpressions) entry = bind(entry);
      });
    }
    return plan.mapExpressions(bind);
  });
}

/// Makes each attribute as nullable as the input column that it reads. They differ where a column
/// was picked from a plan that has since become the padded side of an outer join.
Rule updateAttributeNullability() {
  return Rule::wholePlan("UpdateAttributeNullability", [](const LogicalPlan& root) -> Rewrite {
    return root.resolveOperatorsUp([](const LogicalPlan& plan) -> Rewrite {
      if (!plan.resolved() || plan.isLeaf() || plan.is<SubqueryAlias>()) return kNoChange;
      AttributeMap<bool> nullable;
      for (const AttributePtr& column : inputOf(plan))
        nullable[column->exprId] |= column->mayBeNull;
      return plan.transformExpressionsUp([&](const AttributeReference& column) -> Rewrite {
        const auto input = nullable.find(column.exprId);
        if (input == nullable.end()) return kNoChange;
        return column.withNullability(input->second);
      });
    });
  });
}

}  // namespace cerium::analysis
