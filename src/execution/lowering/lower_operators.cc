#include "execution/lowering/lower_operators.h"

#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "execution/join/join_table.h"
#include "execution/join/runtime_filters.h"
#include "execution/lowering/lower_generate.h"
#include "execution/lowering/lower_in_memory_scan.h"
#include "execution/lowering/lower_partitions.h"
#include "execution/lowering/lower_python.h"
#include "execution/lowering/lower_scans.h"
#include "execution/lowering/lower_union_loop.h"
#include "execution/lowering/lower_window.h"
#include "execution/metrics/observed_metrics.h"
#include "execution/metrics/query_metrics.h"
#include "execution/operators/basic_operators.h"
#include "execution/operators/row_collector.h"
#include "execution/operators/sources.h"
#include "execution/operators/unpivot_operator.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/reuse.h"
#include "planner/operators/scans.h"
#include "planner/operators/subquery.h"

namespace cerium {
namespace {

Stream lowerProject(PipelineBuilder& builder, const ProjectExec& project, const Demand& demand) {
  Stream stream = builder.lower(
      *project.child,
      {project.references(), demand.filtersBelow(project.projectList), demand.partitions});
  builder.project(stream, project.projectList);
  return stream;
}

Stream lowerFilter(PipelineBuilder& builder, const FilterExec& filter, const Demand& demand) {
  Demand below = demand;
  if (below.columns) below.columns->insertAll(filter.references());
  Stream stream = builder.lower(*filter.child, below);

  const Attributes input = std::exchange(stream.columns, {});
  std::vector<size_t> ordinals;
  for (size_t i = 0; i < input.size(); ++i) {
    if (demand.columns && !demand.columns->contains(input[i])) continue;
    ordinals.push_back(i);
    stream.columns.push_back(input[i]);
  }
  stream.addOperator([&filter, &context = builder.context(), input, ordinals] {
    return std::make_unique<FilterOperator>(context.bindSubqueries(filter.condition), input,
                                            ordinals);
  });
  return stream;
}

/// An Expand under an aggregate has a column that numbers its projections. The order of
/// its rows then does not matter, and a batch for each projection is the cheapest to group.
bool numbersItsProjections(const ExpandExec& expand) {
  const auto isNumbered = [&](size_t column) {
    return std::ranges::all_of(expand.projections, [&](const Expressions& projection) {
      return projection[column]->is<Literal>() && projection[column]->dataType().isIntegral();
    });
  };
  return std::ranges::any_of(std::views::iota(size_t{0}, expand.columns.size()), isNumbered);
}

Stream lowerExpand(PipelineBuilder& builder, const ExpandExec& expand, const Demand& demand) {
  Stream stream = builder.lower(*expand.child,
                                {.columns = expand.references(), .partitions = demand.partitions});
  stream.addOperator([&expand, &context = builder.context(),
                      input = stream.columns]() -> std::unique_ptr<Operator> {
    std::vector<Projection> projections;
    for (const Expressions& each : expand.projections) {
      projections.emplace_back(context.bindSubqueries(each), input);
    }
    if (numbersItsProjections(expand))
      return std::make_unique<ExpandOperator>(std::move(projections));
    return std::make_unique<UnpivotOperator>(std::move(projections), typesOf(expand.columns));
  });
  stream.columns = expand.output();
  return stream;
}

/// A union has no operator. Its inputs' pipelines all go on through the same ones.
Stream lowerUnion(PipelineBuilder& builder, const UnionExec& all, const Demand& demand) {
  Stream stream{.columns = all.output()};
  for (const SparkPlanPtr& input : all.inputs) {
    stream.pipelines.append_range(
        builder.lower(*input, demand.renamed(all.output(), input->output())).pipelines);
  }
  return stream;
}

Stream lowerLocalLimit(PipelineBuilder& builder, const LocalLimitExec& limit,
                       const Demand& demand) {
  const Stream stream = builder.lower(*limit.child, {.partitions = demand.partitions});
  stream.addOperator([&limit] { return std::make_unique<LocalLimitOperator>(limit.limit); });
  return stream;
}

}  // namespace

Stream PipelineBuilder::lowerOperator(const SparkPlan& plan, const Demand& demand) {
  if (std::optional<Stream> stream = lowerWithPartitions(*this, plan, demand)) return *stream;
  // Otherwise, on one machine, the operator above an exchange meets the distribution in its own
  // way: with a shared table, a partitioned merge or a parallel sort.
  if (const auto* exchange = plan.as<Exchange>()) {
    context_.note(plan, isShared(plan) ? "kept for reuse" : "streamed");
    return lower(*exchange->child, demand);
  }
  if (plan.is<ReusedExchangeExec>()) return lowerReused(plan, demand);
  if (std::optional<Stream> stream = lowerRecursion(*this, plan)) return *std::move(stream);
  if (const auto* subquery = plan.as<SubqueryExec>()) return lower(*subquery->child);
  if (const auto* keys = plan.as<SubqueryBroadcastExec>()) {
    Stream stream = lower(*keys->child);
    project(stream, {keys->buildKey});
    return stream;
  }
  if (const auto* with = plan.as<WithCTEExec>()) return lower(*with->plan, demand);
  if (const auto* use = plan.as<CTERelationScanExec>()) {
    return replay(*cteInputs_.at(use->cteId), use->columns, demand);
  }

  if (const auto* scan = plan.as<FileSourceScanExec>()) return lowerFileScan(*this, *scan, demand);
  if (const auto* scan = plan.as<BatchScanExec>()) return lowerBatchScan(*this, *scan, demand);
  if (const auto* scan = plan.as<InMemoryTableScanExec>())
    return lowerInMemoryScan(*this, *scan, demand);
  if (const auto* project = plan.as<ProjectExec>()) return lowerProject(*this, *project, demand);
  if (const auto* filter = plan.as<FilterExec>()) return lowerFilter(*this, *filter, demand);
  if (const auto* join = plan.as<BaseJoinExec>()) return lowerJoin(*this, *join, demand);
  if (const auto* phase = plan.as<HashAggregateExec>())
    return lowerAggregate(*this, *phase, demand);
  if (const auto* phase = plan.as<SortAggregateExec>())
    return lowerSortAggregate(*this, *phase, demand);
  if (const auto* window = plan.as<WindowExec>()) return lowerWindow(*this, *window, demand);
  if (const auto* limit = plan.as<WindowGroupLimitExec>())
    return lowerWindowGroupLimit(*this, *limit, demand);
  if (const auto* sort = plan.as<SortExec>()) return lowerSort(*this, *sort, demand);
  if (const auto* top = plan.as<TakeOrderedAndProjectExec>()) return lowerTakeOrdered(*this, *top);
  if (const auto* limit = plan.as<LimitExec>()) return lowerLimit(*this, *limit);
  if (const auto* limit = plan.as<LocalLimitExec>()) return lowerLocalLimit(*this, *limit, demand);
  if (const auto* expand = plan.as<ExpandExec>()) return lowerExpand(*this, *expand, demand);
  if (const auto* rows = plan.as<GenerateExec>()) return lowerGenerate(*this, *rows, demand);
  if (const auto* observer = plan.as<CollectMetricsExec>())
    return lowerCollectMetrics(*this, *observer, demand);
  if (const auto* all = plan.as<UnionExec>()) return lowerUnion(*this, *all, demand);
  if (const auto* range = plan.as<RangeExec>()) {
    return newStream(plan.output(),
                     [range] { return scanRange(range->start, range->end, range->step); });
  }
  if (const auto* table = plan.as<LocalTableScanExec>()) {
    return newStream(plan.output(), [table] {
      return scanBatches(table->data ? *table->data : std::vector<Batch>());
    });
  }
  if (plan.is<OneRowRelationExec>()) {
    return newStream({}, [] { return scanBatches({Batch{.numRows = 1}}); });
  }
  if (std::optional<Stream> stream = lowerPython(*this, plan, demand)) return *std::move(stream);
  throw errors::internal(fmt::format("Cannot run {}", plan.nodeName()));
}

}  // namespace cerium
