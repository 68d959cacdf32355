#include "catalyst/optimizer/plan_merger.h"

#include <ranges>

#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/global_aggregate.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/shared_pass.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/window.h"

namespace cerium {
namespace {

/// The plans that aggregate the very same rows, as one.
struct SameRows {
  GlobalAggregate aggregate;
  std::vector<MergedPlan::Source> sources;
};

bool sameConjuncts(const Expressions& left, const Expressions& right) {
  ExpressionSet all(left);
  const size_t size = all.size();
  all.insertAll(right);
  return all.size() == size && ExpressionSet(right).size() == size;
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
std::optional<PassReader> asReaderOf(const Plans& inputs, const SameRows& rows) {
  const GlobalAggregate& aggregate = rows.aggregate;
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
    if (unmatched.size() > 1 || !extra.is<SourceRelation, LocalRelation, Range>()) {
      return std::nullopt;
    }
    table = extra.to<MultiInstanceRelation>().newInstance();
    Attributes padded = table->output();
    for (AttributePtr& column : padded) column = column->withNullability(true);
    columns.merge(byPosition(extra.output(), toExpressions(padded)));
  }
  PassReader reader{.conjuncts = substitute(aggregate.conjuncts, columns),
                    .values = substitute(aggregate.values, columns),
                    .sources = rows.sources};
  if (!table) return reader;
  reader.lookup = takeLookup(table, reader.conjuncts);
  return reader.lookup ? std::optional(std::move(reader)) : std::nullopt;
}

void addToSameRows(const GlobalAggregate& aggregate, size_t index, std::vector<SameRows>& groups) {
  MergedPlan::Source source{index,
                            {std::from_range, std::views::iota(0UZ, aggregate.values.size())}};
  const SameRows alone{aggregate, {source}};
  for (SameRows& group : groups) {
    GlobalAggregate& known = group.aggregate;
    if (known.inputs.size() != aggregate.inputs.size()) continue;
    const std::optional<PassReader> reader = asReaderOf(known.inputs, alone);
    if (!reader || !sameConjuncts(reader->conjuncts, known.conjuncts)) continue;
    for (size_t& ordinal : source.ordinals) ordinal += known.values.size();
    known.values.append_range(reader->values);
    group.sources.push_back(std::move(source));
    return;
  }
  groups.push_back(alone);
}

/// Adds a reader to the first pass that is then cheaper than two, or else starts a new pass.
void addToPass(const SameRows& rows, std::vector<SharedPass>& passes, StatsEstimator& estimator) {
  const auto& [inputs, conjuncts, values] = rows.aggregate;
  SharedPass alone(inputs, {{.conjuncts = conjuncts, .values = values, .sources = rows.sources}});
  for (SharedPass& pass : passes) {
    const std::optional<PassReader> reader = asReaderOf(pass.inputs(), rows);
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
  std::vector<SameRows> groups;
  for (size_t i = 0; i < plans.size(); ++i) {
    if (const auto aggregate = asGlobalAggregate(plans[i])) addToSameRows(*aggregate, i, groups);
  }
  // A pass has the inputs of its first reader, and a later one can only add a table.
  std::ranges::stable_sort(groups, {},
                           [](const SameRows& each) { return each.aggregate.inputs.size(); });
  StatsEstimator estimator;
  std::vector<SharedPass> passes;
  for (const SameRows& rows : groups) addToPass(rows, passes, estimator);
  std::vector<MergedPlan> merged;
  for (const SharedPass& pass : passes) {
    if (pass.isShared()) merged.push_back(pass.build());
  }
  return merged;
}

}  // namespace cerium
