#include "execution/lowering/lower_partitions.h"

#include "catalyst/plans/range_size.h"
#include "execution/lowering/lower_operators.h"
#include "execution/operators/partition_operators.h"
#include "execution/operators/poisson_sample_operator.h"
#include "execution/operators/tail_collector.h"
#include "planner/operators/collect_tail.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/scans.h"
#include "vector/vector_builder.h"

namespace cerium {
namespace {

Stream sliceLeaf(PipelineBuilder& builder, const SparkPlan& leaf, uint64_t numRows,
                 size_t numSlices, const BatchMaker& makeBatch) {
  if (numRows == 0) numSlices = 0;
  Stream stream =
      builder.newStream(leaf.output(), [=] { return scanSlices(numRows, numSlices, makeBatch); });
  stream.numPartitions = numSlices;
  return stream;
}

Stream sliceRange(PipelineBuilder& builder, const RangeExec& range) {
  const size_t numSlices = range.numSlices.value_or(builder.context().defaultParallelism());
  return sliceLeaf(builder, range, rangeSize(range.start, range.end, range.step), numSlices,
                   rangeValues(range.start, range.step));
}

Stream sliceLocalTable(PipelineBuilder& builder, const LocalTableScanExec& table) {
  Batch all{.numRows = static_cast<Row>(countRows(table.data))};
  for (size_t column = 0; column < table.columns.size() && all.numRows > 0; ++column) {
    VectorBuilder values(table.columns[column]->type, builder.context().newTracker(table));
    for (const Batch& batch : *table.data) values.append(*batch.columns[column], 0, batch.numRows);
    all.columns.push_back(values.finish());
  }
  const size_t numSlices = std::min<size_t>(all.numRows, builder.context().defaultParallelism());
  return sliceLeaf(builder, table, all.numRows, numSlices,
                   [all](uint64_t first, Row count) { return slice(all, first, count); });
}

/// A file scan's partitions are runs of its morsels.
Stream groupFileScan(const PipelineBuilder& builder, Stream stream) {
  const size_t numPartitions = builder.context().defaultParallelism();
  auto& newSource = stream.pipelines.front()->newSource;
  newSource = [newScan = newSource, numPartitions] {
    return regroupMorsels(newScan(), numPartitions);
  };
  stream.numPartitions = numPartitions;
  return stream;
}

Stream sortPartitions(PipelineBuilder& builder, Stream input, const Attributes& payload,
                      const SortOrders& orders, const MemoryTrackerPtr& memory) {
  const std::vector<SortKey> keys = addSortKeys(builder, input, payload, orders);
  const size_t numPartitions = input.numPartitions.value();
  const auto rows = newPartitionSink(input, numPartitions, memory);
  const auto open = [rows, keys, numColumns = payload.size(),
                     &threads = builder.context().threads()](size_t partition) {
    return rows->readSorted(partition, keys, numColumns, threads);
  };
  return newPartitionedStream(builder, payload, numPartitions, open, input.drainInto(rows));
}

Stream materialize(PipelineBuilder& builder, const ShuffleExchangeExec& exchange,
                   const Demand& demand) {
  const Attributes payload = demand.select(exchange.output());
  const MemoryTrackerPtr memory = builder.context().newTracker(exchange);
  Stream input = builder.lower(*exchange.child,
                               {AttributeSet(payload) + exchange.references(), demand.filters});
  // The limit above this takes only the first rows, and the input may have no end.
  const auto* limit = exchange.child->as<LocalLimitExec>();
  if (limit != nullptr && exchange.partitioning.kind == Partitioning::Kind::kSingle) {
    input = takeWindow(builder, input, {.limit = limit->limit}, memory);
  }
  return shuffle(builder, std::move(input), payload, exchange.partitioning, memory);
}

/// The rows keep their order, so there is nothing to do unless the partitions are wanted.
Stream lowerCoalesce(PipelineBuilder& builder, const CoalesceExec& coalesce, const Demand& demand) {
  Stream input = builder.lower(*coalesce.child, demand);
  const size_t numPartitions = coalesce.numPartitions;
  if (!demand.partitions || input.numPartitions <= numPartitions) return input;
  const auto rows = newPartitionSink(input, numPartitions, builder.context().newTracker(coalesce));
  return newPartitionedStream(
      builder, input.columns, numPartitions,
      [rows](size_t partition) { return rows->read(partition); }, input.drainInto(rows));
}

Stream lowerSample(PipelineBuilder& builder, const SampleExec& sample) {
  Stream stream = builder.lower(*sample.child, {.partitions = true});
  stream.addOperator([&sample]() -> std::unique_ptr<Operator> {
    if (!sample.withReplacement) return std::make_unique<SampleOperator>(sample);
    return std::make_unique<PoissonSampleOperator>(sample.upperBound - sample.lowerBound,
                                                   sample.seed);
  });
  return stream;
}

Stream lowerTail(PipelineBuilder& builder, const CollectTailExec& tail) {
  const Stream input = builder.lower(*tail.child);
  const auto rows = std::make_shared<TailCollector>(tail.limit, builder.context().newTracker(tail));
  return builder.newStream(
      input.columns, [rows] { return scanBatches(rows->takeBatches()); }, input.drainInto(rows));
}

Stream concatenatePartitions(PipelineBuilder& builder, const UnionExec& all) {
  Stream stream{.columns = all.output(), .numPartitions = 0};
  for (const SparkPlanPtr& input : all.inputs) {
    const Stream part = builder.lower(*input, {.partitions = true});
    part.addOperator([distance = *stream.numPartitions] {
      return std::make_unique<ShiftPartitionsOperator>(distance);
    });
    stream.pipelines.append_range(part.pipelines);
    *stream.numPartitions += part.numPartitions.value();
  }
  return stream;
}

/// Makes true what `plan` says of its partitions. If it says nothing, it has one.
Stream establishClaims(PipelineBuilder& builder, const SparkPlan& plan, Stream stream) {
  const MemoryTrackerPtr memory = builder.context().newTracker(plan);
  const Attributes& columns = plan.output();
  stream = shuffle(builder, std::move(stream), columns, plan.outputPartitioning(), memory);

  SortOrders ordering = plan.outputOrdering();
  const auto isHidden = [visible = plan.outputSet()](const Ptr<SortOrder>& order) {
    return !order->references().subsetOf(visible);
  };
  ordering.erase(std::ranges::find_if(ordering, isHidden), ordering.end());
  if (ordering.empty()) return stream;
  return sortPartitions(builder, std::move(stream), columns, ordering, memory);
}

}  // namespace

Demand withPartitionNeeds(const SparkPlan& plan, Demand demand) {
  // Any column may be a key of the partitions.
  if (demand.partitions) demand.columns.reset();
  if (plan.deterministic()) return demand;
  const auto isDeterministic = [](const ExprPtr& each) { return each->deterministic(); };
  if (std::ranges::all_of(plan.expressions(), isDeterministic)) return demand;
  // A row's draw or id depends on the rows before it, so none of those may be filtered out.
  return {.columns = std::move(demand.columns), .partitions = true};
}

std::optional<Stream> lowerWithPartitions(PipelineBuilder& builder, const SparkPlan& plan,
                                          const Demand& demand) {
  const QueryContext& context = builder.context();
  if (const auto* exchange = plan.as<ShuffleExchangeExec>()) {
    const bool isReal = demand.partitions || exchange->isRequested() ||
                        context.conf().get(conf::kMaterializeExchanges);
    if (isReal) return materialize(builder, *exchange, demand);
  }
  if (const auto* sort = plan.as<SortExec>(); sort && (demand.partitions || sort->isSortBy)) {
    return sortPartitions(builder, builder.lower(*sort->child, {.partitions = true}),
                          demand.select(sort->output()), sort->sortOrder, context.newTracker(plan));
  }
  if (const auto* join = plan.as<SortMergeJoinExec>())
    return lowerMergeJoin(builder, *join, demand);
  if (const auto* coalesce = plan.as<CoalesceExec>())
    return lowerCoalesce(builder, *coalesce, demand);
  if (const auto* sample = plan.as<SampleExec>()) return lowerSample(builder, *sample);
  if (const auto* tail = plan.as<CollectTailExec>()) return lowerTail(builder, *tail);
  if (!demand.partitions) return std::nullopt;
  if (const auto* range = plan.as<RangeExec>()) return sliceRange(builder, *range);
  if (const auto* table = plan.as<LocalTableScanExec>()) return sliceLocalTable(builder, *table);
  if (const auto* all = plan.as<UnionExec>()) return concatenatePartitions(builder, *all);
  return std::nullopt;
}

Stream meetPartitionDemand(PipelineBuilder& builder, const SparkPlan& plan, const Demand& demand,
                           Stream stream) {
  // An operator that did not ask may go on to mix the partitions up.
  if (!demand.partitions) stream.numPartitions.reset();
  if (!demand.partitions || stream.numPartitions) return stream;
  if (plan.is<DataSourceScanExec>()) return groupFileScan(builder, std::move(stream));
  return establishClaims(builder, plan, std::move(stream));
}

}  // namespace cerium
