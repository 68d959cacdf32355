#include "catalyst/optimizer/shared_pass.h"

#include <ranges>

#include "catalyst/estimation/join_cost.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/global_aggregate.h"
#include "catalyst/optimizer/predicate_helper.h"

namespace cerium {
namespace {

bool hasDistinctCall(const PassReader& reader) {
  return std::ranges::any_of(reader.values, [](const ExprPtr& value) {
    return value->exists<AggregateExpression>(std::mem_fn(&AggregateExpression::isDistinct));
  });
}

/// The OR of what each filter asks of these columns alone. Null if one of them asks nothing.
ExprPtr wantedOf(const AttributeSet& columns, const Expressions& filters) {
  ExpressionSet alternatives;
  for (const ExprPtr& filter : filters) {
    Expressions tests = splitConjunctivePredicates(filter);
    std::erase_if(tests, [&](const ExprPtr& each) { return !readsOnly(each, columns); });
    if (tests.empty()) return nullptr;
    alternatives.insert(conjunction(std::move(tests)));
  }
  return disjunction(alternatives.toVector());
}

Expressions withCallFilter(Expressions values, const ExprPtr& filter) {
  if (!filter) return values;
  for (ExprPtr& value : values) {
    value = value->transformUp([&](const AggregateExpression& call) -> Rewrite {
      return call.with([&](AggregateExpression& copy) {
        copy.filter = conjunction(concat({filter}, splitConjunctivePredicates(call.filter)));
      });
    });
  }
  return values;
}

}  // namespace

SharedPass SharedPass::with(const PassReader& reader) const {
  return {inputs_, concat(readers_, {reader})};
}

double SharedPass::cost(StatsEstimator& estimator) {
  if (!cost_) cost_ = estimateCost(estimator);
  return *cost_;
}

MergedPlan SharedPass::build() const {
  const Expressions filters = readerFilters();
  PlanPtr input = scan(filters);
  std::vector<Expressions> values;
  if (groupsByReader()) {
    values = aggregateByReader(filters, input);
  } else {
    for (const auto& [reader, filter] : std::views::zip(readers_, filters)) {
      values.push_back(withCallFilter(reader.values, filter));
    }
  }
  MergedPlan merged;
  ExpressionSet columns;
  for (const auto& [reader, own] : std::views::zip(readers_, values)) {
    for (MergedPlan::Source source : reader.sources) {
      for (size_t& ordinal : source.ordinals) ordinal = columns.findOrInsert(own[ordinal]);
      merged.sources.push_back(std::move(source));
    }
  }
  Expressions list;
  for (const ExprPtr& value : columns.toVector()) {
    list.emplace_back(make<Alias>(value, "_" + std::to_string(list.size() + 1)));
  }
  merged.plan = make<Aggregate>(Expressions{}, list, input);
  return merged;
}

ExpressionSet SharedPass::commonConjuncts() const {
  Expressions common = readers_.front().conjuncts;
  for (const PassReader& reader : readers_ | std::views::drop(1)) {
    const ExpressionSet own(reader.conjuncts);
    std::erase_if(common, [&](const ExprPtr& each) { return !own.contains(each); });
  }
  return ExpressionSet(common);
}

/// For each reader, what picks its rows from those of the pass. Null if it takes them all.
Expressions SharedPass::readerFilters() const {
  const ExpressionSet common = commonConjuncts();
  const ExprPtr one = literal(Value::ofInt(1));
  Expressions filters;
  for (const PassReader& reader : readers_) {
    Expressions tests = reader.conjuncts;
    std::erase_if(tests, [&](const ExprPtr& each) { return common.contains(each); });
    for (const PassReader& other : readers_) {
      if (!other.lookup) continue;
      const ExprPtr number = other.lookup->matchNumber;
      tests.push_back(&other == &reader ? ExprPtr(make<IsNotNull>(number))
                                        : equalTo(make<Coalesce>(Expressions{number, one}), one));
    }
    filters.push_back(conjunction(std::move(tests)));
  }
  return filters;
}

/// The columns that are read above the joins of the inputs.
AttributeSet SharedPass::columnsRead(const Expressions& filters) const {
  AttributeSet columns;
  for (const auto& [reader, filter] : std::views::zip(readers_, filters)) {
    columns.insertAll(referencesOf(reader.values));
    if (filter) columns.insertAll(filter->references());
    if (reader.lookup) columns.insertAll(reader.lookup->condition->references());
  }
  return columns;
}

PlanPtr SharedPass::scan(const Expressions& filters) const {
  ExpressionSet conjuncts = commonConjuncts();
  const auto keepWanted = [&](const AttributeSet& columns) {
    if (const ExprPtr wanted = wantedOf(columns, filters)) conjuncts.insert(wanted);
  };
  const AttributeSet read = columnsRead(filters);
  for (const PlanPtr& input : inputs_) {
    // A scan can test one column on its statistics and its dictionary, before it decodes more.
    for (const AttributePtr& each : read.filter(input->output())) keepWanted(AttributeSet({each}));
    keepWanted(input->outputSet());
  }
  PlanPtr rows = joinAndFilter(inputs_, conjuncts.toVector(), read);
  for (const PassReader& reader : readers_) {
    if (!reader.lookup) continue;
    rows = make<Join>(rows, reader.lookup->plan, JoinType::kLeftOuter, reader.lookup->condition);
  }
  return rows;
}

/// DISTINCT calls under different filters would each aggregate a copy of all the rows. If all
/// readers make the same calls, it is cheaper to give each reader a group of only its own rows.
bool SharedPass::groupsByReader() const {
  return readers_.size() > 1 && hasDistinctCall(readers_.front()) &&
         std::ranges::all_of(readers_, [&](const PassReader& reader) {
           return std::ranges::equal(
               reader.values, readers_.front().values,
               [](const ExprPtr& a, const ExprPtr& b) { return a->semanticEquals(*b); });
         });
}

/// Replaces `input` by a row for each reader that has rows. Returns the readers' values over
/// that.
std::vector<Expressions> SharedPass::aggregateByReader(const Expressions& filters,
                                                       PlanPtr& input) const {
  const SplitSelectList split = splitSelectList(readers_.front().values);
  const Attributes arguments = referencesOf(split.calls).toVector();
  const AttributePtr gid = make<AttributeReference>("gid", kIntegerType);
  std::vector<Expressions> projections;
  std::vector<Expressions> values;
  for (const ExprPtr& filter : filters) {
    const ExprPtr own = literal(Value::ofInt(static_cast<int32_t>(values.size())));
    const ExprPtr ifWanted =
        filter ? ExprPtr(make<If>(filter, own, nullLiteral(kIntegerType))) : own;
    projections.push_back(concat(toExpressions(arguments), {ifWanted}));
    Substitution results;
    for (const ExprPtr& call : split.calls) {
      const AttributePtr column = toAttribute(*call);
      results[column->exprId] =
          orResultOfNoRows(aggregateCall("first", {column}, equalTo(gid, own)), callOf(call));
    }
    values.push_back(substitute(split.results, results));
  }
  const PlanPtr copies = make<Expand>(projections, concat(arguments, {gid}), input);
  input = make<Aggregate>(Expressions{gid}, concat({gid}, split.calls),
                          make<Filter>(make<IsNotNull>(gid), copies));
  return values;
}

double SharedPass::estimateCost(StatsEstimator& estimator) const {
  constexpr double kDecodeValue = 0.3;
  constexpr double kTestFilter = 0.2;
  const Expressions filters = readerFilters();
  const AttributeSet read = columnsRead(filters) + referencesOf(commonConjuncts().toVector());
  const auto tableRows = [&](const LogicalPlan& input) {
    double rows = 0;
    input.forEach([&](const LogicalPlan& each) {
      if (each.isLeaf()) rows += estimator.estimate(make<Project>(Expressions{}, &each)).rowCount;
    });
    return rows;
  };
  double total = 0;
  for (const PlanPtr& input : inputs_) {
    const size_t numColumns = std::max(read.filter(input->output()).size(), 1UZ);
    total += tableRows(*input) * static_cast<double>(numColumns) * kDecodeValue;
  }
  const bool copiesAllRows =
      readers_.size() > 1 && !groupsByReader() && std::ranges::any_of(readers_, hasDistinctCall);
  auto perRow = static_cast<double>(inputs_.size() - 1);
  for (const auto& [reader, filter] : std::views::zip(readers_, filters)) {
    if (filter) perRow += kTestFilter;
    if (copiesAllRows) perRow += cost::kInsert;
    if (!reader.lookup) continue;
    total += tableRows(*reader.lookup->plan) * cost::kInsert;
    perRow += 1;
  }
  return total + (estimator.estimate(scan(filters)).rowCount * perRow);
}

}  // namespace cerium
