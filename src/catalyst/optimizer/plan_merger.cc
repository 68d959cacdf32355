// A shared pass joins the tables once, and keeps each row that some aggregate may want. A FILTER
// clause then gives each call its own rows, so no call sees a row that it did not see before.
//
//     Aggregate [sum(a)]       Aggregate [max(b)]           Aggregate [sum(a) FILTER (k = 1),
//     +- Filter (k = 1)        +- Filter (k = 2)      =>    |          max(b) FILTER (k = 2)]
//        +- t                     +- t                      +- Filter (k = 1 OR k = 2)
//                                                              +- t

#include "catalyst/optimizer/plan_merger.h"

#include <ranges>

#include "catalyst/estimation/join_cost.h"
#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/global_aggregate.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// A table that only one reader joins. The pass left-joins it, with the matches of each row
/// numbered. That reader takes the rows that have a match, and all others take each row once.
struct Lookup {
  PlanPtr plan;
  ExprPtr condition;
  AttributePtr matchNumber;
};

/// The aggregates of a pass that want the same rows, over the columns of the pass.
struct PassReader {
  Expressions conjuncts;
  std::optional<Lookup> lookup;
  Expressions values;
  /// The plans that these stand for. Their ordinals are those of `values`.
  std::vector<MergedPlan::Source> sources;
};

bool sameConjuncts(const Expressions& left, const Expressions& right) {
  ExpressionSet all(left);
  const size_t size = all.size();
  all.insertAll(right);
  return all.size() == size && ExpressionSet(right).size() == size;
}

bool hasDistinctCall(const PassReader& reader) {
  return std::ranges::any_of(reader.values, [](const ExprPtr& value) {
    return value->exists<AggregateExpression>(std::mem_fn(&AggregateExpression::isDistinct));
  });
}

/// Takes the conjuncts that read `table`. Nothing unless equalities join it to the other inputs.
std::optional<Lookup> takeLookup(const PlanPtr& table, Expressions& conjuncts) {
  const AttributeSet columns = table->outputSet();
  const auto readsTable = [&](const ExprPtr& each) {
    return each->references().intersects(columns);
  };
  Expressions filters;
  Expressions links;
  Expressions keys;
  for (const ExprPtr& conjunct : takePushable(conjuncts, Rows::kSomeDropped, readsTable)) {
    if (readsOnly(conjunct, columns)) {
      filters.push_back(conjunct);
      continue;
    }
    const BinaryComparison* equality = asEquality(*conjunct);
    if (equality == nullptr || readsTable(equality->left) == readsTable(equality->right)) {
      return std::nullopt;
    }
    keys.push_back(readsTable(equality->left) ? equality->left : equality->right);
    if (!keys.back()->is<AttributeReference>()) return std::nullopt;
    links.push_back(conjunct);
  }
  if (keys.empty()) return std::nullopt;
  const Ptr<Alias> number = make<Alias>(rowNumberOver(keys, {}), "match_number");
  return Lookup{make<Window>(Expressions{number}, keys, SortOrders{}, filterBy(filters, table)),
                conjunction(links), number->toAttribute()->withNullability(true)};
}

/// The aggregate as a reader of these inputs, if it has them all and at most one table more.
std::optional<PassReader> asReaderOf(const Plans& inputs, const GlobalAggregate& aggregate,
                                     size_t index) {
  Plans unmatched = aggregate.inputs;
  Substitution columns;
  for (const PlanPtr& input : inputs) {
    const auto same = std::ranges::find_if(
        unmatched, [&](const PlanPtr& each) { return each->sameResult(*input); });
    if (same == unmatched.end()) return std::nullopt;
    columns.merge(byPosition((*same)->output(), toExpressions(input->output())));
    unmatched.erase(same);
  }
  PlanPtr table;
  if (!unmatched.empty()) {
    const LogicalPlan& extra = *unmatched.front();
    if (unmatched.size() > 1 || !extra.is<LogicalRelation, LocalRelation, Range>()) {
      return std::nullopt;
    }
    table = extra.to<MultiInstanceRelation>().newInstance();
    Attributes padded = table->output();
    for (AttributePtr& column : padded) column = column->withNullability(true);
    columns.merge(byPosition(extra.output(), toExpressions(padded)));
  }
  PassReader reader{
      .conjuncts = substitute(aggregate.conjuncts, columns),
      .values = substitute(aggregate.values, columns),
      .sources = {{index, {std::from_range, std::views::iota(0UZ, aggregate.values.size())}}}};
  if (!table) return reader;
  reader.lookup = takeLookup(table, reader.conjuncts);
  return reader.lookup ? std::optional(std::move(reader)) : std::nullopt;
}

class SharedPass {
 public:
  SharedPass(Plans inputs, PassReader reader)
      : inputs_(std::move(inputs)), readers_{std::move(reader)} {}

  const Plans& inputs() const { return inputs_; }
  bool isShared() const { return readers_.size() > 1 || readers_.front().sources.size() > 1; }

  /// Gives the values to a reader of the same rows, at no cost. Returns whether there is one.
  bool absorb(const PassReader& reader) {
    const auto twin = std::ranges::find_if(readers_, [&](const PassReader& each) {
      return !each.lookup && !reader.lookup && sameConjuncts(each.conjuncts, reader.conjuncts);
    });
    if (twin == readers_.end()) return false;
    for (MergedPlan::Source source : reader.sources) {
      for (size_t& ordinal : source.ordinals) ordinal += twin->values.size();
      twin->sources.push_back(std::move(source));
    }
    twin->values.append_range(reader.values);
    cost_.reset();
    return true;
  }

  SharedPass with(PassReader reader) const {
    SharedPass wider(inputs_, {});
    wider.readers_ = concat(readers_, {std::move(reader)});
    return wider;
  }

  /// Leaves out the work of the calls themselves, which sharing does not change.
  double cost(StatsEstimator& estimator) {
    if (!cost_) cost_ = estimateCost(estimator);
    return *cost_;
  }

  MergedPlan build() const {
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

 private:
  ExpressionSet commonConjuncts() const {
    Expressions common = readers_.front().conjuncts;
    for (const PassReader& reader : readers_ | std::views::drop(1)) {
      const ExpressionSet own(reader.conjuncts);
      std::erase_if(common, [&](const ExprPtr& each) { return !own.contains(each); });
    }
    return ExpressionSet(common);
  }

  /// For each reader, what picks its rows from those of the pass. Null if it takes them all.
  Expressions readerFilters() const {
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

  /// The OR of what each filter asks of one input alone. Null if one of them asks nothing.
  static ExprPtr wantedOf(const LogicalPlan& input, const Expressions& filters) {
    const AttributeSet columns = input.outputSet();
    ExpressionSet alternatives;
    for (const ExprPtr& filter : filters) {
      Expressions tests = splitConjunctivePredicates(filter);
      std::erase_if(tests, [&](const ExprPtr& each) { return !readsOnly(each, columns); });
      if (tests.empty()) return nullptr;
      alternatives.insert(conjunction(std::move(tests)));
    }
    return disjunction(alternatives.toVector());
  }

  /// The columns that are read above the joins of the inputs.
  AttributeSet columnsRead(const Expressions& filters) const {
    AttributeSet columns;
    for (const auto& [reader, filter] : std::views::zip(readers_, filters)) {
      columns.insertAll(referencesOf(reader.values));
      if (filter) columns.insertAll(filter->references());
      if (reader.lookup) columns.insertAll(reader.lookup->condition->references());
    }
    return columns;
  }

  PlanPtr scan(const Expressions& filters) const {
    Expressions conjuncts = commonConjuncts().toVector();
    for (const PlanPtr& input : inputs_) {
      if (const ExprPtr wanted = wantedOf(*input, filters)) conjuncts.push_back(wanted);
    }
    PlanPtr rows = joinAndFilter(inputs_, std::move(conjuncts), columnsRead(filters));
    for (const PassReader& reader : readers_) {
      if (!reader.lookup) continue;
      rows = make<Join>(rows, reader.lookup->plan, JoinType::kLeftOuter, reader.lookup->condition);
    }
    return rows;
  }

  static Expressions withCallFilter(Expressions values, const ExprPtr& filter) {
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

  /// DISTINCT calls under different filters would each aggregate a copy of all the rows. If all
  /// readers make the same calls, it is cheaper to give each reader a group of only its own rows.
  bool groupsByReader() const {
    return readers_.size() > 1 && hasDistinctCall(readers_.front()) &&
           std::ranges::all_of(readers_, [&](const PassReader& reader) {
             return std::ranges::equal(
                 reader.values, readers_.front().values,
                 [](const ExprPtr& a, const ExprPtr& b) { return a->semanticEquals(*b); });
           });
  }

  /// Replaces `input` by a row for each reader that has rows. Returns the readers' values over
  /// that.
  std::vector<Expressions> aggregateByReader(const Expressions& filters, PlanPtr& input) const {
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

  double estimateCost(StatsEstimator& estimator) const {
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

  Plans inputs_;
  std::vector<PassReader> readers_;
  std::optional<double> cost_;
};

/// Adds the aggregate to the first pass that has its very rows, or else to the first that it makes
/// cheaper than two, or else to a new one.
void assignToPass(const GlobalAggregate& aggregate, size_t index, std::vector<SharedPass>& passes,
                  StatsEstimator& estimator) {
  std::vector<std::optional<PassReader>> readers;
  for (SharedPass& pass : passes) {
    const auto& reader = readers.emplace_back(asReaderOf(pass.inputs(), aggregate, index));
    if (reader && pass.absorb(*reader)) return;
  }
  SharedPass alone(aggregate.inputs, *asReaderOf(aggregate.inputs, aggregate, index));
  for (const auto& [pass, reader] : std::views::zip(passes, readers)) {
    if (!reader) continue;
    SharedPass wider = pass.with(*reader);
    if (wider.cost(estimator) < pass.cost(estimator) + alone.cost(estimator)) {
      pass = std::move(wider);
      return;
    }
  }
  passes.push_back(std::move(alone));
}

}  // namespace

std::vector<MergedPlan> mergePlans(const Plans& plans) {
  if (plans.size() < 2) return {};
  std::vector<std::pair<size_t, GlobalAggregate>> aggregates;
  for (size_t i = 0; i < plans.size(); ++i) {
    if (auto aggregate = asGlobalAggregate(plans[i])) aggregates.emplace_back(i, *aggregate);
  }
  // A pass has the inputs of its first reader, and a later one can only add a table.
  std::ranges::stable_sort(aggregates, {},
                           [](const auto& each) { return each.second.inputs.size(); });
  StatsEstimator estimator;
  std::vector<SharedPass> passes;
  for (const auto& [index, aggregate] : aggregates) {
    assignToPass(aggregate, index, passes, estimator);
  }
  std::vector<MergedPlan> merged;
  for (const SharedPass& pass : passes) {
    if (pass.isShared()) merged.push_back(pass.build());
  }
  return merged;
}

}  // namespace cerium
