#include "session/query_execution.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/large_stack.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/check_time_type.h"
#include "catalyst/estimation/explain_cost.h"
#include "catalyst/optimizer/optimizer.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/runnable_command.h"
#include "execution/metrics/query_metrics.h"
#include "planner/explain_formatted.h"
#include "planner/operators/commands.h"
#include "planner/spark_planner.h"
#include "session/cache/cache_builder.h"
#include "session/session.h"

namespace cerium {
namespace {

/// Stands for a statement while it is analyzed, so that whoever can cancel its rows can also stop
/// the inference of a schema.
class PendingStream final : public BatchStream {
 public:
  explicit PendingStream(std::stop_source stop) : stop_(std::move(stop)) {}

  std::optional<Batch> next() override { return std::nullopt; }
  void cancel() override { stop_.request_stop(); }

 private:
  std::stop_source stop_;
};

InferenceLimits inferenceLimits(const SharedState& shared, const StreamKeeper& keeper) {
  const std::stop_source stop;
  if (keeper) keeper(std::make_unique<PendingStream>(stop));
  return {shared.memory(), stop.get_token()};
}

class SessionCommandContext final : public CommandContext {
 public:
  SessionCommandContext(Session& session, const SqlConf& conf, const StreamKeeper& keeper,
                        const ExecutionListener& listener)
      : session_(session),
        conf_(conf),
        keeper_(keeper),
        listener_(listener),
        catalog_(session.catalogState(), conf, session.sharedState().threads(),
                 inferenceLimits(session.sharedState(), keeper)) {
    catalog_.setQueryRunner([this](const PlanPtr& query) {
      return execute(query).next().value().columns.front()->valueAt(0);
    });
  }

  const SqlConf& conf() const override { return conf_; }
  void setConf(std::string_view key, std::string_view value) override {
    session_.setConf(key, value);
  }
  void resetConf(const std::optional<std::string>& key) override { session_.resetConf(key); }
  Catalog& catalog() override { return catalog_; }
  ThreadPool& threads() override { return session_.sharedState().threads(); }
  const MemoryTrackerPtr& memory() override { return session_.sharedState().memory(); }
  CachedQueries& cachedQueries() override { return session_.cachedQueries(); }
  BatchStream& execute(const PlanPtr& query) override {
    QueryExecution execution(session_.shared_from_this(), query, conf_);
    execution.setListener(listener_);
    execution.analyzed(keeper_);
    stream_ = execution.execute();
    return keeper_ ? keeper_(std::move(stream_)) : *stream_;
  }
  std::string explain(const PlanPtr& plan, ExplainMode mode) override {
    return session_.executePlan(plan)->explainString(mode, keeper_);
  }

 private:
  Session& session_;
  const SqlConf& conf_;
  const StreamKeeper& keeper_;
  const ExecutionListener& listener_;
  Catalog catalog_;
  std::unique_ptr<BatchStream> stream_;
};

/// Holds the metrics of a query for as long as its stream, which a keeper may keep past its end.
class MeasuredStream final : public BatchStream {
 public:
  MeasuredStream(const SparkPlanPtr& plan, const SqlConf& conf, ThreadPool& threads,
                 MemoryTrackerPtr memory)
      : stream_(afterBuildingCaches(*plan,
                                    execute(plan, conf, threads, std::move(memory), &metrics_))) {}

  const QueryMetrics& metrics() const { return metrics_; }

  std::optional<Batch> next() override { return stream_->next(); }
  void cancel() override { stream_->cancel(); }
  QueryProgress progress() const override { return stream_->progress(); }

 private:
  QueryMetrics metrics_;
  std::unique_ptr<BatchStream> stream_;
};

PlanPtr executeCommand(const Command& command, CommandContext& context) {
  const CommandRows rows = runCommand(command, context);
  const Schema columns = command.resultSchema();
  return make<LocalRelation>(toAttributes(columns), makeLocalData(columns, rows));
}

PlanPtr optimizeCommand(const PlanPtr& command, const CacheManager& caches, const SqlConf& conf) {
  const auto* write = command->as<DataWritingCommand>();
  return command->mapChildren([&](const PlanPtr& child) {
    if (child->is<Command>()) return optimizeCommand(child, caches, conf);
    return write && child == write->query ? Optimizer(conf).execute(caches.useCachedData(child))
                                          : child;
  });
}

SparkPlanPtr planCommand(const LogicalPlan& command, const SqlConf& conf) {
  std::string description = command.simpleString();
  SparkPlans inputs;
  for (const PlanPtr& child : command.children()) {
    const auto* write = command.as<DataWritingCommand>();
    if (write && child == write->query) {
      inputs.push_back(prepareForExecution(createSparkPlan(child, conf), conf));
    } else if (child->is<Command>()) {
      inputs.push_back(planCommand(*child, conf));
    } else if (child->is<ResolvedIdentifier, ResolvedNamespace, ResolvedTable, ResolvedV2Identifier,
                         ResolvedV2Namespace, ResolvedV2Table>()) {
      description += " " + child->simpleString();
    }
  }
  return make<ExecutedCommandExec>(std::move(description), std::move(inputs));
}

/// `a: int, b: string`, on a line of its own.
std::string describeColumns(const Schema& schema) {
  std::vector<std::string> columns;
  for (const StructField& column : schema) {
    columns.push_back(fmt::format("{}: {}", column.name, column.type.simpleString()));
  }
  return columns.empty() ? "" : fmt::format("{}\n", fmt::join(columns, ", "));
}

std::string logicalSections(std::string_view parsed, const Schema& schema,
                            std::string_view analyzed, std::string_view optimized) {
  return fmt::format(
      "== Parsed Logical Plan ==\n{}\n== Analyzed Logical Plan ==\n{}{}\n"
      "== Optimized Logical Plan ==\n{}\n",
      parsed, describeColumns(schema), analyzed, optimized);
}

std::string costSection(const LogicalPlan& optimized) {
  return fmt::format("== Optimized Logical Plan ==\n{}\n", stringWithStats(optimized));
}

}  // namespace

QueryExecution::QueryExecution(std::shared_ptr<Session> session, PlanPtr logical, SqlConf conf,
                               QueryPlanningTracker tracker)
    : session_(std::move(session)),
      logical_(std::move(logical)),
      conf_(std::move(conf)),
      tracker_(std::move(tracker)) {}

template <class T, class Compute>
const T& QueryExecution::stage(T& slot, std::string_view phase, Compute compute) {
  const std::scoped_lock lock(mutex_);
  if (!slot) runOnLargeStack([&] { slot = tracker_.measurePhase(phase, compute); });
  return slot;
}

PlanPtr QueryExecution::analyze(const SessionCatalog& catalog) {
  if (isCommand() && logical_->to<Command>().analyzesItself()) return logical_;
  return Analyzer(catalog, conf_).executeAndCheck(logical_, &tracker_);
}

const PlanPtr& QueryExecution::analyzed(const StreamKeeper& keeper) {
  return stage(analyzed_, QueryPlanningTracker::kAnalysis, [&] {
    SessionCommandContext context(*session_, conf_, keeper, listener_);
    const PlanPtr plan = analyze(context.catalog());
    return isCommand() ? executeCommand(plan->to<Command>(), context) : plan;
  });
}

const PlanPtr& QueryExecution::withCachedData() {
  const PlanPtr& input = analyzed();
  if (isCommand()) return input;
  return stage(withCachedData_, QueryPlanningTracker::kOptimization,
               [&] { return session_->sharedState().cacheManager().useCachedData(input); });
}

const PlanPtr& QueryExecution::optimizedPlan() {
  const PlanPtr& input = withCachedData();
  if (isCommand()) return input;
  return stage(optimizedPlan_, QueryPlanningTracker::kOptimization,
               [&] { return Optimizer(conf_).execute(input, &tracker_); });
}

const SparkPlanPtr& QueryExecution::sparkPlan() {
  const PlanPtr& input = optimizedPlan();
  return stage(sparkPlan_, QueryPlanningTracker::kPlanning,
               [&] { return createSparkPlan(input, conf_); });
}

const SparkPlanPtr& QueryExecution::executedPlan() {
  const SparkPlanPtr& input = sparkPlan();
  return stage(executedPlan_, QueryPlanningTracker::kPlanning,
               [&] { return prepareForExecution(input, conf_, &tracker_); });
}

std::unique_ptr<BatchStream> QueryExecution::execute() {
  std::unique_ptr<BatchStream> stream;
  runOnLargeStack([&] {
    checkTimeType(schema(), conf_);
    SharedState& shared = session_->sharedState();
    const SparkPlanPtr& plan = executedPlan();
    if (listener_) listener_(plan);
    stream =
        afterBuildingCaches(*plan, cerium::execute(plan, conf_, shared.threads(), shared.memory()));
  });
  return stream;
}

Schema QueryExecution::schema() {
  // Asking must not run a command. What some of them give is known only once they are analyzed.
  if (const auto* command = logical_->as<Command>()) {
    const std::scoped_lock lock(mutex_);
    if (!analyzed_) return command->resultSchema();
  }
  return analyzed()->schema();
}

std::string QueryExecution::explainString(ExplainMode mode, const StreamKeeper& keeper) {
  std::string text;
  runOnLargeStack([&] {
    if (isCommand()) {
      text = explainCommand(mode);
    } else {
      text = mode == ExplainMode::kAnalyze ? explainAnalyze(keeper) : explainQuery(mode);
    }
  });
  return text;
}

std::string QueryExecution::explainAnalyze(const StreamKeeper& keeper) {
  const SparkPlanPtr& plan = executedPlan();
  SharedState& shared = session_->sharedState();
  const auto memory = std::make_shared<MemoryTracker>("The query", shared.memory());
  const auto start = std::chrono::steady_clock::now();
  auto measured = std::make_unique<MeasuredStream>(plan, conf_, shared.threads(), memory);
  const QueryMetrics& metrics = measured->metrics();
  BatchStream& stream = keeper ? keeper(std::move(measured)) : *measured;
  size_t numRows = 0;
  while (const std::optional<Batch> batch = stream.next()) numRows += batch->numRows;
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  return fmt::format(
      "== Physical Plan ==\n{}\n== Execution ==\nrows={}, time={:.1f} ms, memory={}\n",
      metrics.annotate(*plan), numRows, time.count(),
      formatBytes(static_cast<double>(memory->peak())));
}

std::string QueryExecution::explainQuery(ExplainMode mode) {
  if (mode == ExplainMode::kFormatted)
    return "== Physical Plan ==\n" + explainFormatted(*executedPlan());
  const std::string physical = "== Physical Plan ==\n" + executedPlan()->treeString();
  if (mode == ExplainMode::kSimple) return physical + "\n";
  if (mode == ExplainMode::kCost) return costSection(*optimizedPlan()) + physical + "\n";
  return logicalSections(logical_->treeString(), schema(), analyzed()->treeString(),
                         optimizedPlan()->treeString()) +
         physical;
}

/// It must not run the command, as `analyzed` would.
std::string QueryExecution::explainCommand(ExplainMode mode) {
  if (mode == ExplainMode::kAnalyze) throw errors::notImplemented("EXPLAIN ANALYZE of a command");
  const std::scoped_lock lock(mutex_);
  const PlanPtr command =
      analyze(Catalog(session_->catalogState(), conf_, session_->sharedState().threads()));
  const PlanPtr optimized = optimizeCommand(command, session_->sharedState().cacheManager(), conf_);
  const SparkPlanPtr plan = planCommand(*optimized, conf_);
  if (mode == ExplainMode::kFormatted) return "== Physical Plan ==\n" + explainFormatted(*plan);
  const std::string physical = "== Physical Plan ==\n" + plan->treeString();
  if (mode == ExplainMode::kSimple) return physical + "\n";
  if (mode == ExplainMode::kCost) return costSection(*optimized) + physical + "\n";
  return logicalSections(logical_->treeString(), command->to<Command>().resultSchema(),
                         command->treeString(), optimized->treeString()) +
         physical;
}

}  // namespace cerium
