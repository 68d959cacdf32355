#include "execution/lowering/lower_scans.h"

#include <fmt/format.h>

#include "execution/join/join_table.h"
#include "execution/join/runtime_filters.h"
#include "execution/lowering/lower_partitions.h"
#include "execution/metrics/query_metrics.h"
#include "execution/operators/sources.h"
#include "planner/operators/subquery.h"

namespace cerium {
namespace {

/// The filters that joins send to a scan.
class JoinFilters {
 public:
  JoinFilters(const DataSourceScanExec& scan, const Demand& demand, const SqlConf& conf) {
    for (const PushedFilter& filter : demand.filters) {
      const AttributePtr& column = scan.output()[*ordinalOf(filter.column, scan.output())];
      // A filter on a partition column prunes partitions, so the switch of that holds for it too.
      if (!conf.get(conf::kPartitionPruning) && scan.source().isPartitionColumn(column->name))
        continue;
      filter.table->requestFilter(filter.key);
      builds_.append_range(filter.build);
      filters_.emplace_back(column, filter);
    }
  }

  const Dependencies& builds() const { return builds_; }

  /// For when those have finished.
  std::vector<ScanRequest::RuntimeFilter> get() const {
    std::vector<ScanRequest::RuntimeFilter> built;
    for (const auto& [column, filter] : filters_) {
      built.push_back({column, filter.table->filter(filter.key)});
    }
    return built;
  }

 private:
  std::vector<std::pair<AttributePtr, PushedFilter>> filters_;
  Dependencies builds_;
};

ScanRequest requestOf(const DataSourceScanExec& scan, const JoinFilters& filters,
                      QueryContext& context) {
  ScanRequest request{.output = scan.output(),
                      .filters = context.bindSubqueries(scan.dataFilters),
                      .runtimeFilters = filters.get(),
                      .memory = context.newTracker(scan),
                      .threads = &context.threads(),
                      .conf = &context.conf()};
  if (QueryMetrics* metrics = context.metrics()) {
    request.counters = metrics->countersOf(scan);
    for (const auto& [column, filter] : request.runtimeFilters) {
      metrics->note(scan, fmt::format("{} on {}", formOf(*filter), column->toString()));
    }
  }
  return request;
}

/// A table can hold the keys of a bare column against the bounds of its files.
void addDynamicPruning(const ExprPtr& pruning, const QueryContext& context, ScanRequest& request) {
  const auto* test =
      pruning->children().empty() ? nullptr : pruning->children().front()->as<InSubqueryExec>();
  const auto* column = test ? test->value->as<AttributeReference>() : nullptr;
  if (column != nullptr && ordinalOf(column->exprId, request.output)) {
    request.runtimeFilters.push_back({column, context.outcomeOf(*test->plan).filter});
  } else {
    request.filters.push_back(context.bindSubqueries(pruning));
  }
}

}  // namespace

Stream lowerFileScan(PipelineBuilder& builder, const FileSourceScanExec& scan,
                     const Demand& demand) {
  const JoinFilters filters(scan, demand, builder.context().conf());
  // Hash joins and aggregates take any morsels, so buckets are kept apart only on demand.
  std::optional<int> numPartitions;
  if (demand.partitions && scan.bucketedScan()) {
    numPartitions = scan.outputPartitioning().numPartitions;
  }
  const auto newSource = [&scan, &context = builder.context(), filters, numPartitions] {
    ScanRequest request = requestOf(scan, filters, context);
    request.partitionFilters = context.bindSubqueries(scan.partitionFilters);
    request.selectedBuckets = scan.selectedBuckets;
    request.numBucketPartitions = numPartitions;
    std::unique_ptr<Scan> rows = scan.relation->newScan(std::move(request));
    return numPartitions ? groupByPartition(std::move(rows), *numPartitions) : std::move(rows);
  };
  Stream stream = builder.newStream(scan.output(), newSource, filters.builds());
  stream.numPartitions = numPartitions;
  return stream;
}

Stream lowerBatchScan(PipelineBuilder& builder, const BatchScanExec& scan, const Demand& demand) {
  const JoinFilters filters(scan, demand, builder.context().conf());
  const auto newSource = [&scan, &context = builder.context(), filters] {
    ScanRequest request = requestOf(scan, filters, context);
    for (const ExprPtr& pruning : scan.runtimeFilters) addDynamicPruning(pruning, context, request);
    return scan.table->newScan(std::move(request));
  };
  return builder.newStream(scan.output(), newSource, filters.builds());
}

}  // namespace cerium
