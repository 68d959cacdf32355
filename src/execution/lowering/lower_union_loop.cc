// A loop is one pipeline that scans the rows of all levels. Before it starts, it has the scheduler
// run the pipelines of one level after another, each lowered when the level before it is complete.

#include "execution/lowering/lower_union_loop.h"

#include <fmt/format.h>

#include "execution/lowering/lowering.h"
#include "execution/operators/row_collector.h"
#include "execution/operators/sources.h"
#include "planner/operators/reuse.h"
#include "planner/operators/union_loop.h"

namespace cerium {
namespace {

Error levelLimitExceeded(int64_t limit) {
  return {ErrorKind::kExecution,
          "RECURSION_LEVEL_LIMIT_EXCEEDED",
          fmt::format("The recursion still gives rows after {} levels. If it does end, allow more "
                      "with MAX RECURSION LEVEL or {}.",
                      limit, conf::kRecursionLevelLimit.key),
          {{"levelLimit", std::to_string(limit)}}};
}

Error rowLimitExceeded(int64_t limit) {
  return {ErrorKind::kExecution,
          "RECURSION_ROW_LIMIT_EXCEEDED",
          fmt::format("The recursion has reached {} rows. If it does end, allow more with LIMIT, "
                      "LIMIT ALL or {}.",
                      limit, conf::kRecursionRowLimit.key),
          {{"rowLimit", std::to_string(limit)}}};
}

/// Either limit is switched off by -1.
int64_t orEndless(int64_t limit) { return limit == -1 ? RecursionBounds::kAllRows : limit; }

/// The progress of one UnionLoopExec. Only one task at a time uses it.
class Loop {
 public:
  Loop(const UnionLoopExec& plan, QueryContext& context)
      : plan_(plan),
        context_(context),
        memory_(context.newTracker(plan)),
        maxLevels_(orEndless(
            plan.bounds.maxDepth.value_or(context.conf().get(conf::kRecursionLevelLimit)))),
        maxRows_(
            plan.bounds.limit.value_or(orEndless(context.conf().get(conf::kRecursionRowLimit)))) {}

  /// The sink for the next level, which stops at the last row that could count.
  std::shared_ptr<Sink> newLevel() {
    RowCollector::Options options{.types = typesOf(plan_.columns), .memory = memory_};
    if (maxRows_ != RecursionBounds::kAllRows) options.enoughRows = maxRows_ - numRows_;
    level_ = std::make_shared<RowCollector>(std::move(options));
    return level_;
  }

  bool keeps(int64_t cteId) const { return sharedCtes_.contains(cteId); }

  /// The sink for a common table expression that the query computes once, and all levels read.
  std::shared_ptr<Sink> keep(const CTERelationScanExec& scan) {
    return sharedCtes_[scan.cteId] = std::make_shared<RowCollector>(
               RowCollector::Options{.types = typesOf(scan.columns), .memory = memory_});
  }

  /// Takes the level that has finished, and returns the pipelines of the next. None at the end.
  std::deque<Pipeline> advance() {
    const auto count = static_cast<int64_t>(level_->numRows(0));
    if (count == 0) return {};
    if (++numLevels_ > maxLevels_) throw levelLimitExceeded(maxLevels_);
    numRows_ += count;
    std::vector<Batch> batches = level_->takeBatches();
    rows_.append_range(batches);
    overhead_.grow(batches.size() * plan_.columns.size() * kBytesPerVector);
    if (numRows_ >= maxRows_) {
      if (!plan_.bounds.limit) throw rowLimitExceeded(maxRows_);
      return {};
    }
    for (const auto& [id, rows] : std::exchange(sharedCtes_, {})) given_[id] = rows->takeBatches();
    given_[plan_.loopId] = std::move(batches);
    levelContext_ = std::make_unique<QueryContext>(context_, given_, numLevels_ - 1);
    return lowerToPipelines(*plan_.recursion, newLevel(), *levelContext_);
  }

  std::vector<Batch> takeRows() { return std::move(rows_); }

 private:
  /// Beside its values. That counts where a level has only a few rows.
  static constexpr size_t kBytesPerVector = sizeof(Vector) + (2 * Buffer::kPadding);

  const UnionLoopExec& plan_;
  QueryContext& context_;
  MemoryTrackerPtr memory_;
  Reservation overhead_{memory_};
  int64_t maxLevels_;
  int64_t maxRows_;

  int64_t numLevels_ = 0;
  int64_t numRows_ = 0;
  std::vector<Batch> rows_;
  std::shared_ptr<RowCollector> level_;
  absl::flat_hash_map<int64_t, std::shared_ptr<RowCollector>> sharedCtes_;
  QueryContext::GivenRows given_;
  /// Each level has its own, because the subqueries of the recursion run again.
  std::unique_ptr<QueryContext> levelContext_;
};

void forEachCteScan(const SparkPlan& reference,
                    absl::FunctionRef<void(const CTERelationScanExec&)> visit) {
  const SparkPlan& plan = originalOf(reference);
  if (const auto* scan = plan.as<CTERelationScanExec>()) visit(*scan);
  for (const auto& inner : plan.innerChildren()) forEachCteScan(inner->to<SparkPlan>(), visit);
  for (const SparkPlanPtr& child : plan.children()) forEachCteScan(*child, visit);
}

Stream lowerLoop(PipelineBuilder& builder, const UnionLoopExec& plan) {
  const auto loop = std::make_shared<Loop>(plan, builder.context());
  Dependencies inputs = builder.lower(*plan.anchor).drainInto(loop->newLevel());
  forEachCteScan(*plan.recursion, [&](const CTERelationScanExec& scan) {
    if (!loop->keeps(scan.cteId))
      inputs.append_range(builder.lower(scan).drainInto(loop->keep(scan)));
  });
  Stream stream =
      builder.newStream(plan.columns, [loop] { return scanBatches(loop->takeRows()); }, inputs);
  stream.pipelines.front()->newDependencies = [loop] { return loop->advance(); };
  return stream;
}

std::optional<Stream> scanGivenRows(PipelineBuilder& builder, int64_t id,
                                    const Attributes& columns) {
  const std::vector<Batch>* rows = builder.context().givenRows(id);
  if (rows == nullptr) return std::nullopt;
  return builder.newStream(columns, [rows] { return scanBatches(*rows); });
}

}  // namespace

std::optional<Stream> lowerRecursion(PipelineBuilder& builder, const SparkPlan& plan) {
  if (const auto* loop = plan.as<UnionLoopExec>()) return lowerLoop(builder, *loop);
  if (const auto* level = plan.as<UnionLoopRefExec>()) {
    return scanGivenRows(builder, level->loopId, level->columns);
  }
  const auto* cte = plan.as<CTERelationScanExec>();
  return cte ? scanGivenRows(builder, cte->cteId, cte->columns) : std::nullopt;
}

}  // namespace cerium
