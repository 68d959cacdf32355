#include "catalyst/analysis/resolve_lateral_column_aliases.h"

#include "catalyst/analysis/expression_functions.h"
#include "catalyst/analysis/extract_value.h"
#include "catalyst/analysis/hidden_output.h"
#include "catalyst/analysis/name_errors.h"
#include "catalyst/analysis/semantic_map.h"
#include "catalyst/expressions/lateral_column_alias_reference.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/window_expressions.h"
#include "catalyst/plans/basic_operators.h"

namespace cerium::analysis {
namespace {

using AliasUse = LateralColumnAliasReference;

template <class T>
bool anyContains(const Expressions& list) {
  return std::ranges::any_of(list, [](const ExprPtr& each) { return each->contains<T>(); });
}

bool isFinished(const Expressions& selectList) {
  return std::ranges::all_of(selectList, [](const ExprPtr& entry) {
    return entry->resolved() && entry->is<Alias, AttributeReference>();
  });
}

/// What `name` stands for, once the alias that it starts with is a column of the input.
ExprPtr readAlias(const Alias& alias, const NameParts& name, const AnalysisContext& context) {
  const ExprPtr column = alias.toAttribute()->withName(name.front());
  return context.resolveExpression(
      extractFields(column, std::span(name).subspan(1), context.resolver));
}

ExprPtr useAlias(const Alias& alias, const NameParts& name, const AnalysisContext& context) {
  ExprPtr value = readAlias(alias, name, context);
  if (!value->resolved()) return value;
  return make<AliasUse>(name, alias.exprId, value->dataType(), value->nullable());
}

/// Whether the alias only gives a column to a name that stands alone in the select list.
bool repeatsName(const Alias& alias) {
  if (const auto* outer = alias.child->as<OuterReference>()) return outer->name == alias.name;
  const auto* use = alias.child->as<AliasUse>();
  return use != nullptr && use->nameParts == NameParts{alias.name};
}

/// Replaces each use of an alias by what `replacement` makes of it.
Expressions replaceUses(Expressions selectList, decltype(readAlias)* replacement,
                        const AnalysisContext& context) {
  AttributeMap<Ptr<Alias>> aliases;
  for (ExprPtr& entry : selectList) {
    entry = entry->transformUp([&](const AliasUse& use) -> Rewrite {
      return replacement(*aliases.at(use.exprId), use.nameParts, context);
    });
    if (const auto* alias = entry->as<Alias>()) aliases.emplace(alias->exprId, alias);
  }
  return selectList;
}

void checkPlaces(const Expressions& selectList) {
  for (const ExprPtr& entry : selectList) {
    entry->forEach<WindowExpression>([](const WindowExpression& window) {
      refuseLateralColumnAlias(window, "WINDOW", "a window expression");
    });
    entry->forEach<AggregateExpression>([](const AggregateExpression& call) {
      refuseLateralColumnAlias(call, "AGGREGATE_FUNC", "an aggregate function");
    });
  }
}

/// Computes each alias that is used in a Project below the entries that use it.
PlanPtr stackProjects(const Expressions& selectList, const PlanPtr& child,
                      const AnalysisContext& context) {
  AttributeMap<size_t> levels;
  absl::flat_hash_set<ExprId> used;
  for (const ExprPtr& entry : selectList) {
    size_t level = 0;
    entry->forEach<AliasUse>([&](const AliasUse& use) {
      used.insert(use.exprId);
      level = std::max(level, levels.at(use.exprId) + 1);
    });
    levels.emplace(toAttribute(*entry)->exprId, level);
  }

  Expressions top = replaceUses(selectList, readAlias, context);
  std::vector<Expressions> layers;
  for (ExprPtr& entry : top) {
    const AttributePtr column = toAttribute(*entry);
    if (!used.contains(column->exprId)) continue;
    const size_t level = levels.at(column->exprId);
    layers.resize(std::max(layers.size(), level + 1));
    layers[level].push_back(std::exchange(entry, column));
  }

  Expressions below = toExpressions(child->output());
  below.append_range(referencesOf(selectList).filter(hiddenOutput(*child)));
  PlanPtr plan = child;
  for (const Expressions& layer : layers) {
    Expressions list = below;
    list.append_range(layer);
    plan = make<Project>(std::move(list), plan);
    below.append_range(toAttributes(layer));
  }
  return make<Project>(std::move(top), plan);
}

/// Leaves to an Aggregate what needs its groups, and computes the rest of its select list above it.
class AggregateSplitter {
 public:
  explicit AggregateSplitter(const Aggregate& aggregate) : aggregate_(aggregate) {
    for (const ExprPtr& key : aggregate.groupingExpressions) keys_.insert(key);
  }

  PlanPtr split(const AnalysisContext& context) {
    Expressions above;
    for (const ExprPtr& entry : aggregate_.aggregateExpressions) above.push_back(lift(entry));
    const PlanPtr below =
        aggregate_.with([&](Aggregate& copy) { copy.aggregateExpressions = std::move(below_); });
    return stackProjects(above, below, context);
  }

 private:
  ExprPtr lift(const ExprPtr& expression) {
    if (const auto* column = expression->as<AttributeReference>()) {
      if (passed_.insert(column)) below_.push_back(expression);
      return expression;
    }
    if (expression->foldable() || expression->is<Alias>() || !needsGroups(*expression)) {
      return expression->mapChildren([&](const ExprPtr& child) { return lift(child); });
    }
    if (const AttributePtr column = computed_.find(*expression)) return column;
    below_.push_back(make<Alias>(expression, expression->sql()));
    computed_.insert(expression, toAttribute(*below_.back()));
    return toAttribute(*below_.back());
  }

  bool needsGroups(const Expression& expression) const {
    const auto* subquery = expression.as<ScalarSubquery>();
    return expression.is<AggregateExpression>() || keys_.contains(expression) ||
           (subquery != nullptr && subquery->isCorrelated());
  }

  const Aggregate& aggregate_;
  SemanticMap keys_;
  SemanticMap computed_;
  AttributeSet passed_;
  Expressions below_;
};

}  // namespace

Expressions bindLateralColumnAliases(Expressions selectList, NameLookUp otherwise,
                                     const AnalysisContext& context) {
  const bool enabled = context.conf.get(conf::kLateralColumnAliases);
  absl::flat_hash_map<std::string, std::vector<Ptr<Alias>>> earlier;
  const auto lookUp = [&](const NameParts& name) -> ExprPtr {
    const auto found = earlier.find(context.resolver.keyOf(name.front()));
    if (found == earlier.end() || functionWithoutParentheses(name)) return otherwise(name);
    const std::vector<Ptr<Alias>>& aliases = found->second;
    if (aliases.size() > 1) throw errors::ambiguousLateralColumnAlias(name.front(), aliases.size());
    return aliases[0]->resolved() ? useAlias(*aliases[0], name, context) : nullptr;
  };
  for (ExprPtr& entry : selectList) {
    entry = context.resolveExpression(bindSelectEntry(entry, lookUp));
    const auto* alias = entry->as<Alias>();
    if (enabled && alias != nullptr && !repeatsName(*alias)) {
      earlier[context.resolver.keyOf(alias->name)].emplace_back(alias);
    }
  }
  return selectList;
}

void refuseLateralColumnAlias(const Expression& expression, std::string_view subclass,
                              std::string_view place) {
  expression.forEach<AliasUse>([&](const AliasUse& use) {
    throw errors::misplacedLateralColumnAlias(use.nameParts, subclass, place).at(use.origin());
  });
}

/// Makes a column of each alias that its own select list uses.
///
///     Project [a + 1 AS b, lateralAliasReference(b) * 2 AS c]
///     =>  Project [b, b * 2 AS c]
///         +- Project [a, a + 1 AS b]
///
/// An Aggregate stays whole for now, because HAVING and ORDER BY may add to it. One with window
/// expressions cannot wait, as those are extracted next.
Rule resolveLateralColumnAliasReference(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveLateralColumnAliasReference",
      [&](const Project& project) -> Rewrite {
        const Expressions& list = project.projectList;
        if (!anyContains<AliasUse>(list) || !isFinished(list)) return kNoChange;
        checkPlaces(list);
        if (anyContains<AggregateExpression>(list)) return kNoChange;
        return stackProjects(list, project.child, context);
      },
      [&](const Aggregate& aggregate) -> Rewrite {
        const Expressions& list = aggregate.aggregateExpressions;
        if (!anyContains<AliasUse>(list) || !isFinished(list)) return kNoChange;
        checkPlaces(list);
        for (const ExprPtr& key : aggregate.groupingExpressions) {
          refuseLateralColumnAlias(*key, "GROUP_BY", "GROUP BY");
        }
        if (!allResolved(aggregate.groupingExpressions)) return kNoChange;
        if (anyContains<WindowExpression>(list)) return AggregateSplitter(aggregate).split(context);
        // Grouping sets make an alias nullable after its uses are bound.
        const Expressions current = replaceUses(list, useAlias, context);
        if (field::equals(current, list)) return kNoChange;
        return aggregate.with([&](Aggregate& copy) { copy.aggregateExpressions = current; });
      });
}

/// Does for an Aggregate what ResolveLateralColumnAliasReference has put off.
///
///     Aggregate [a], [sum(b) AS c, lateralAliasReference(c) + a AS d]
///     =>  Project [c, c + a AS d]
///         +- Project [sum(b)#1, a, sum(b)#1 AS c]
///            +- Aggregate [a], [sum(b) AS sum(b)#1, a]
Rule liftLateralColumnAliases(const AnalysisContext& context) {
  return Rule::wholePlan("LiftLateralColumnAliases", [&](const LogicalPlan& root) -> Rewrite {
    if (!root.mayContain<AliasUse>()) return kNoChange;
    return root.resolveOperatorsUp([&](const Aggregate& aggregate) -> Rewrite {
      if (!aggregate.resolved() || !anyContains<AliasUse>(aggregate.aggregateExpressions)) {
        return kNoChange;
      }
      return AggregateSplitter(aggregate).split(context);
    });
  });
}

}  // namespace cerium::analysis
