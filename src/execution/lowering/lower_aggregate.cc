#include "catalyst/expressions/literal.h"
#include "execution/aggregate/aggregate_phases.h"
#include "execution/lowering/lower_operators.h"
#include "execution/operators/row_collector.h"

namespace cerium {
namespace {

/// The key, among `columns`, to which each projection of an Expand below gives an integer literal.
std::optional<size_t> findSetColumn(const HashAggregateExec& aggregate, const Attributes& columns) {
  const SparkPlan* below = aggregate.child.get();
  while (below->is<ProjectExec, FilterExec>()) below = below->children().front().get();
  const auto* expand = below->as<ExpandExec>();
  if (expand == nullptr) return std::nullopt;
  for (const ExprPtr& key : aggregate.groupingExpressions | std::views::reverse) {
    const auto* column = key->as<AttributeReference>();
    if (column == nullptr || !column->type.isIntegral()) continue;
    const std::optional<size_t> position = ordinalOf(column->exprId, expand->columns);
    const auto isNumber = [&](const Expressions& projection) {
      return projection[*position]->is<Literal>() && !projection[*position]->nullable();
    };
    if (position && std::ranges::all_of(expand->projections, isNumber)) {
      return ordinalOf(column->exprId, columns);
    }
  }
  return std::nullopt;
}

}  // namespace

/// A phase that may split its groups runs within its child's pipelines. One that may not first
/// collects its input by the hash of the keys, whatever partitioning the child claims.
Stream lowerAggregate(PipelineBuilder& builder, const HashAggregateExec& aggregate,
                      const Demand& demand) {
  const QueryContext& context = builder.context();
  // A filter on a grouping column drops whole groups, so it can drop their rows instead.
  const Demand onGroups{.filters = demand.filtersBelow(aggregate.resultExpressions)};
  const Demand onRows{aggregate.references(), onGroups.filtersBelow(aggregate.groupingExpressions)};
  Stream stream = builder.lower(*aggregate.child, onRows);

  const MemoryTrackerPtr memory = context.newTracker(aggregate);
  const AggregatorFactory newAggregator = [&aggregate, &context, input = stream.columns, memory] {
    return std::make_unique<Aggregator>(aggregate, input, context, memory);
  };
  const bool keepOrder = std::ranges::any_of(aggregate.calls, [](const AggregateCall& call) {
    return call.expression->function->orderSensitive();
  });

  if (aggregate.wholeGroups) {
    // The scans below may have dropped only some rows of a group that fails a filter. What is left
    // must go too, or its false aggregates could raise an error above.
    for (const PushedFilter& filter : onRows.filters) stream.applyInFull(filter);
    RowCollector::Options options{
        .types = typesOf(stream.columns), .keepOrder = keepOrder, .memory = memory};
    for (const AttributePtr& key : toAttributes(aggregate.groupingExpressions)) {
      options.partitionKeys.push_back(*ordinalOf(key->exprId, stream.columns));
    }
    const auto input = std::make_shared<RowCollector>(std::move(options));
    stream = builder.newStream(
        {}, [=] { return scanAggregatedPartitions(input, newAggregator); },
        stream.drainInto(input));
  } else {
    stream.addOperator([=, setColumn = findSetColumn(aggregate, stream.columns)] {
      return std::make_unique<PartialAggregateOperator>(newAggregator, keepOrder, setColumn);
    });
  }
  stream.columns = aggregatedColumns(aggregate.groupingExpressions, aggregate.calls);
  builder.project(stream, aggregate.resultExpressions);
  return stream;
}

}  // namespace cerium
