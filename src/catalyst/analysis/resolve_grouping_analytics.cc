#include "catalyst/analysis/resolve_grouping_analytics.h"

#include <absl/container/flat_hash_set.h>

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/analysis/grouping_errors.h"
#include "catalyst/analysis/semantic_map.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/grouping.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/subquery.h"

namespace cerium::analysis {
namespace {

constexpr std::string_view kGroupingIdName = "spark_grouping_id";
/// Tells apart the rows of a set that is there twice.
constexpr std::string_view kGroupingPositionName = "_gen_grouping_pos";
/// Each key has a bit of the grouping id.
constexpr size_t kMaxGroupingKeys = 64;

/// The keys of grouping sets, and the columns of the Expand that hold them.
class GroupingColumns {
 public:
  /// `aliases` compute the keys, each once, and `columns` has one for each of them.
  GroupingColumns(std::span<const ExprPtr> aliases, std::span<const AttributePtr> columns,
                  AttributePtr groupingId)
      : columns_(std::from_range, columns), groupingId_(std::move(groupingId)) {
    for (size_t i = 0; i < aliases.size(); ++i) {
      keys_.push_back(aliases[i]->to<Alias>().child);
      columnOfKey_.insert(keys_.back(), columns[i]);
    }
  }

  /// Nothing unless `plan` is an Expand that this rule has made.
  static std::optional<GroupingColumns> of(const LogicalPlan& plan);

  const Expressions& keys() const { return keys_; }
  const AttributePtr& groupingId() const { return groupingId_; }

  /// Of a key, or of its column.
  std::optional<size_t> positionOf(const Expression& key) const {
    AttributePtr column = columnOfKey_.find(key);
    if (!column) column = key.as<AttributeReference>();
    return column ? ordinalOf(column->exprId, columns_) : std::nullopt;
  }

  /// The bit of the grouping id that is set where a set leaves this key out.
  int bitOf(size_t position) const { return static_cast<int>(keys_.size() - 1 - position); }

  /// Replaces the keys outside aggregate calls by their columns.
  ExprPtr replaceKeys(const ExprPtr& expression) const {
    if (expression->is<AggregateExpression>()) return expression;
    if (const AttributePtr column = columnOfKey_.find(*expression)) {
      return column->withOrigin(expression->origin());
    }
    // The plan of a subquery refers to outer columns by id, so each must keep its own.
    const auto* subquery = expression->as<SubqueryExpression>();
    return expression->mapChildren([&](const ExprPtr& child) {
      const bool isOuter = subquery && std::ranges::contains(subquery->outerAttrs, child);
      return isOuter ? child : replaceKeys(child);
    });
  }

  /// Computes `grouping` and `grouping_id` from the grouping id.
  ExprPtr replaceFunctions(const ExprPtr& expression) const {
    return expression->transformDown([&](const Grouping& call) { return valueOf(call); },
                                     [&](const GroupingID& call) { return valueOf(call); });
  }

 private:
  Rewrite valueOf(const Grouping& grouping) const {
    const std::optional<size_t> position = positionOf(*grouping.child);
    if (!position) {
      throw errors::groupingColumnMismatch(*grouping.child, keys_).at(grouping.origin());
    }
    const ExprPtr shifted =
        call("shiftright", {groupingId_, literal(Value::ofInt(bitOf(*position)))});
    // One bit fits any type, so the cast needs no check.
    return make<Cast>(call("&", {shifted, literal(Value::ofLong(1))}), kByteType,
                      EvalContext{.mode = EvalMode::kLegacy});
  }

  Rewrite valueOf(const GroupingID& grouping) const {
    const Expressions& arguments = grouping.groupByExprs;
    bool matches = arguments.empty() || arguments.size() == keys_.size();
    for (size_t i = 0; i < arguments.size(); ++i) matches &= positionOf(*arguments[i]) == i;
    if (!matches) throw errors::groupingIdColumnMismatch(arguments, keys_).at(grouping.origin());
    return groupingId_;
  }

  Expressions keys_;
  Attributes columns_;
  SemanticMap columnOfKey_;
  AttributePtr groupingId_;
};

/// The projection that computes the keys, if `plan` is an Expand that this rule has made.
const Project* keyProjectionOf(const LogicalPlan& plan) {
  const auto* expand = plan.as<Expand>();
  const auto* project = expand ? expand->child->as<Project>() : nullptr;
  if (project == nullptr) return nullptr;
  const size_t position = project->projectList.size();
  const bool hasId =
      position < expand->columns.size() && expand->columns[position]->name == kGroupingIdName;
  return hasId ? project : nullptr;
}

std::optional<GroupingColumns> GroupingColumns::of(const LogicalPlan& plan) {
  const Project* project = keyProjectionOf(plan);
  if (project == nullptr) return std::nullopt;
  const Expressions& list = project->projectList;
  const auto numKeys = static_cast<size_t>(
      std::ranges::count_if(list, [](const ExprPtr& entry) { return entry->is<Alias>(); }));
  const Attributes& columns = plan.to<Expand>().columns;
  return GroupingColumns(std::span(list).last(numKeys),
                         std::span(columns).first(list.size()).last(numKeys), columns[list.size()]);
}

bool hasResolvedGroupingSets(const Aggregate& aggregate) {
  const Expressions& entries = aggregate.groupingExpressions;
  const auto isSets = [](const ExprPtr& entry) { return entry->is<Rollup, Cube, GroupingSets>(); };
  return std::ranges::any_of(entries, isSets) &&
         std::ranges::all_of(entries, [&](const ExprPtr& entry) {
           return isSets(entry) ? entry->childrenResolved() : entry->resolved();
         });
}

std::vector<Expressions> selectedSets(const Expressions& groupBy) {
  std::vector<Expressions> sets(1);
  for (const ExprPtr& entry : groupBy) {
    const auto* several = entry->as<BaseGroupingSets>();
    sets = crossGroupingSets(
        sets, several ? several->selectedGroupByExprs() : std::vector<Expressions>(1, {entry}));
  }
  return sets;
}

/// An alias for each different key.
Expressions keyAliases(const Expressions& groupBy) {
  Expressions aliases;
  SemanticMap seen;
  for (const ExprPtr& entry : groupBy) {
    const auto* several = entry->as<BaseGroupingSets>();
    for (const ExprPtr& key : several ? several->groupByExprs() : Expressions{entry}) {
      if (seen.contains(*key)) continue;
      seen.insert(key);
      const auto* column = key->as<AttributeReference>();
      aliases.emplace_back(column ? make<Alias>(key, column->name, newExprId(), column->qualifier)
                                  : make<Alias>(key, key->sql()));
    }
  }
  if (aliases.size() > kMaxGroupingKeys) throw errors::groupingSizeLimitExceeded(kMaxGroupingKeys);
  return aliases;
}

uint64_t groupingIdOf(const Expressions& set, const GroupingColumns& grouping) {
  uint64_t id = 0;
  for (size_t i = 0; i < grouping.keys().size(); ++i) id |= uint64_t{1} << i;
  for (const ExprPtr& key : set) {
    const std::optional<size_t> position = grouping.positionOf(*key);
    if (!position) throw errors::nondeterministicGroupingKey(*key);
    id &= ~(uint64_t{1} << grouping.bitOf(*position));
  }
  return id;
}

/// Gives `columns` of each row of `child` once for each set, and then the keys and the grouping id.
Ptr<Expand> expandBySets(const Expressions& groupBy, Attributes columns, const PlanPtr& child) {
  const Expressions aliases = keyAliases(groupBy);
  const Attributes keys = toAttributes(aliases);
  const GroupingColumns grouping(
      aliases, keys, make<AttributeReference>(std::string(kGroupingIdName), kLongType, false));
  const Expressions input = toExpressions(columns);

  Attributes keyColumns;
  for (const AttributePtr& key : keys) keyColumns.push_back(key->newInstance());
  std::vector<Expressions> projections;
  absl::flat_hash_set<uint64_t> ids;
  for (const Expressions& set : selectedSets(groupBy)) {
    const uint64_t id = groupingIdOf(set, grouping);
    ids.insert(id);
    Expressions& projection = projections.emplace_back(input);
    for (size_t i = 0; i < keys.size(); ++i) {
      const bool leftOut = ((id >> grouping.bitOf(i)) & 1) != 0;
      projection.push_back(leftOut ? nullLiteral(keys[i]->type) : ExprPtr(keys[i]));
      if (leftOut) keyColumns[i] = keyColumns[i]->withNullability(true);
    }
    projection.push_back(literal(Value::ofLong(static_cast<int64_t>(id))));
  }

  columns.append_range(keyColumns);
  columns.push_back(grouping.groupingId());
  if (ids.size() < projections.size()) {
    for (size_t i = 0; i < projections.size(); ++i) {
      projections[i].push_back(literal(Value::ofInt(static_cast<int32_t>(i))));
    }
    columns.push_back(
        make<AttributeReference>(std::string(kGroupingPositionName), kIntegerType, false));
  }
  Expressions keyed = input;
  keyed.append_range(aliases);
  return make<Expand>(std::move(projections), std::move(columns), make<Project>(keyed, child));
}

Rewrite expandGroupingSets(const Aggregate& aggregate) {
  // What the child lacks are the hidden columns of USING, which AddMetadataColumns then supplies.
  Attributes input = aggregate.child->output();
  input.append_range(aggregate.missingInput());
  const Ptr<Expand> expand = expandBySets(aggregate.groupingExpressions, input, aggregate.child);
  const GroupingColumns grouping = GroupingColumns::of(*expand).value();
  Expressions selectList;
  for (const ExprPtr& entry : aggregate.aggregateExpressions) {
    selectList.push_back(grouping.replaceFunctions(grouping.replaceKeys(entry)));
  }
  const auto keys = std::span(expand->columns).subspan(input.size());
  return make<Aggregate>(Expressions(std::from_range, keys), std::move(selectList), expand);
}

const Expression* findGroupingFunction(const LogicalPlan& plan) {
  for (const ExprPtr& expression : plan.expressions()) {
    if (!expression->mayContain<Grouping, GroupingID>()) continue;
    const Expression* call =
        expression->find([](const Expression& each) { return each.is<Grouping, GroupingID>(); });
    if (call != nullptr) return call;
  }
  return nullptr;
}

/// Whether a column that its child gains can be made to come out of this operator too.
bool canPassColumnUp(const LogicalPlan& plan) {
  if (plan.children().size() != 1 || plan.is<Aggregate, Distinct, SubqueryAlias>()) return false;
  return plan.is<Project>() || plan.children().front()->outputSet().subsetOf(plan.outputSet());
}

/// Puts the grouping id at the end of the select lists from `plan` down to its Aggregate.
PlanPtr withGroupingId(const PlanPtr& plan, const AttributePtr& groupingId) {
  if (plan->outputSet().contains(groupingId)) return plan;
  if (const auto* aggregate = plan->as<Aggregate>()) {
    return aggregate->with(
        [&](Aggregate& copy) { copy.aggregateExpressions.emplace_back(groupingId); });
  }
  const PlanPtr child = withGroupingId(plan->children().front(), groupingId);
  const auto* project = plan->as<Project>();
  if (project == nullptr) return plan->withChild(child);
  return project->with([&](Project& copy) {
    copy.projectList.emplace_back(groupingId);
    copy.child = child;
  });
}

/// Makes the arguments of the grouping functions in `plan` read the input of `selectList`.
PlanPtr inlineIntoGroupingFunctions(const LogicalPlan& plan, const Expressions& selectList) {
  const Attributes columns = toAttributes(selectList);
  const auto inlineAliases = [&](const Expression& call) -> Rewrite {
    return call.transformUp([&](const AttributeReference& column) -> Rewrite {
      const std::optional<size_t> position = ordinalOf(column.exprId, columns);
      return position ? stripAlias(selectList[*position]) : nullptr;
    });
  };
  return plan.transformExpressionsUp([&](const Grouping& call) { return inlineAliases(call); },
                                     [&](const GroupingID& call) { return inlineAliases(call); });
}

/// Resolves the grouping functions of HAVING or ORDER BY, whose Aggregate is done already.
Rewrite resolveAboveAggregate(const LogicalPlan& clause) {
  const PlanPtr& child = clause.children().front();
  PlanPtr traced = &clause;
  const LogicalPlan* below = child.get();
  for (; canPassColumnUp(*below); below = below->children().front().get()) {
    if (const auto* project = below->as<Project>()) {
      traced = inlineIntoGroupingFunctions(*traced, project->projectList);
    }
  }
  const auto* aggregate = below->as<Aggregate>();
  const auto grouping = aggregate ? GroupingColumns::of(*aggregate->child) : std::nullopt;
  if (!grouping) return kNoChange;

  const PlanPtr resolved =
      inlineIntoGroupingFunctions(*traced, aggregate->aggregateExpressions)
          ->mapExpressions([&](const ExprPtr& each) { return grouping->replaceFunctions(each); });
  const PlanPtr wider = withGroupingId(child, grouping->groupingId());
  if (wider == child) return resolved;
  return make<Project>(toExpressions(child->output()), resolved->withChild(wider));
}

}  // namespace

/// Groups by several sets of keys at once, by giving each row once for each set: with NULL for the
/// keys that the set leaves out, and an id that says which those are.
///
///     Aggregate [rollup(a)], [a, sum(b)]       Aggregate [a#2, id], [a#2, sum(b)]
///     +- t                                =>   +- Expand [[a, b, a#1, 0], [a, b, null, 1]]
///                                                 +- Project [a, b, a AS a#1]
///                                                    +- t
Rule resolveGroupingAnalytics() {
  return Rule::bottomUp("ResolveGroupingAnalytics", [](const LogicalPlan& plan) -> Rewrite {
    if (!plan.childrenResolved()) return kNoChange;
    const auto* aggregate = plan.as<Aggregate>();
    if (aggregate && hasResolvedGroupingSets(*aggregate)) {
      return allResolved(aggregate->aggregateExpressions) ? expandGroupingSets(*aggregate)
                                                          : kNoChange;
    }
    if (!plan.resolved() || !plan.mayContain<Grouping, GroupingID>()) return kNoChange;
    const Expression* call = findGroupingFunction(plan);
    if (call == nullptr) return kNoChange;
    if (plan.is<Filter, Sort>()) {
      if (Rewrite resolved = resolveAboveAggregate(plan)) return resolved;
    }
    const auto grouping = aggregate ? GroupingColumns::of(*aggregate->child) : std::nullopt;
    if (!grouping) throw errors::groupingWithoutGroupingSets(*call);
    // HAVING or ORDER BY has added an entry, such as `max(grouping(a))`.
    return plan.mapExpressions(
        [&](const ExprPtr& each) { return grouping->replaceFunctions(each); });
  });
}

const PlanPtr& inputAsWritten(const Aggregate& aggregate) {
  const Project* project = keyProjectionOf(*aggregate.child);
  return project ? project->child : aggregate.child;
}

ExprPtr overGroupingColumns(const ExprPtr& expression, const Aggregate& aggregate) {
  const std::optional<GroupingColumns> grouping = GroupingColumns::of(*aggregate.child);
  return grouping ? grouping->replaceKeys(expression) : expression;
}

}  // namespace cerium::analysis
