#include "session/query_execution.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/large_stack.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/optimizer/optimizer.h"
#include "catalyst/plans/relations.h"
#include "commands/runnable_command.h"
#include "planner/spark_planner.h"
#include "session/session.h"

namespace cerium {
namespace {

class SessionCommandContext final : public CommandContext {
 public:
  SessionCommandContext(Session& session, const SqlConf& conf)
      : session_(session),
        conf_(conf),
        catalog_(session.tempViews(), conf, session.sharedState().threads()) {}

  const SqlConf& conf() const override { return conf_; }
  void setConf(std::string_view key, std::string_view value) override {
    session_.setConf(key, value);
  }
  void resetConf(const std::optional<std::string>& key) override { session_.resetConf(key); }
  Catalog& catalog() override { return catalog_; }
  std::string explain(const PlanPtr& plan, ExplainMode mode) override {
    return session_.executePlan(plan)->explainString(mode);
  }

 private:
  Session& session_;
  const SqlConf& conf_;
  Catalog catalog_;
};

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

const PlanPtr& QueryExecution::analyzed() {
  return stage(analyzed_, QueryPlanningTracker::kAnalysis, [&] {
    if (const auto* command = logical_->as<Command>()) return executeCommand(*command);
    const Catalog catalog(session_->tempViews(), conf_, session_->sharedState().threads());
    return Analyzer(catalog, conf_).executeAndCheck(logical_, &tracker_);
  });
}

const PlanPtr& QueryExecution::optimizedPlan() {
  const PlanPtr& input = analyzed();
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

PlanPtr QueryExecution::executeCommand(const Command& command) {
  SessionCommandContext context(*session_, conf_);
  const CommandRows rows = runCommand(command, context);
  const Schema columns = command.resultSchema();
  return make<LocalRelation>(toAttributes(columns), makeLocalData(columns, rows));
}

std::unique_ptr<BatchStream> QueryExecution::execute() {
  std::unique_ptr<BatchStream> stream;
  runOnLargeStack([&] {
    SharedState& shared = session_->sharedState();
    stream = cerium::execute(executedPlan(), conf_, shared.threads(), shared.memory());
  });
  return stream;
}

Schema QueryExecution::schema() {
  if (const auto* command = logical_->as<Command>()) return command->resultSchema();
  return analyzed()->schema();
}

std::string QueryExecution::explainString(ExplainMode mode) {
  std::string text;
  runOnLargeStack([&] { text = isCommand() ? explainCommand(mode) : explainQuery(mode); });
  return text;
}

std::string QueryExecution::explainQuery(ExplainMode mode) {
  const std::string physical = "== Physical Plan ==\n" + executedPlan()->treeString();
  if (mode == ExplainMode::kSimple) return physical + "\n";
  return logicalSections(logical_->treeString(), schema(), analyzed()->treeString(),
                         optimizedPlan()->treeString()) +
         physical;
}

/// It must not run the command, so each stage shows it as it was parsed.
std::string QueryExecution::explainCommand(ExplainMode mode) const {
  const std::string tree = logical_->treeString();
  const std::string physical = "== Physical Plan ==\nExecute " + tree;
  if (mode == ExplainMode::kSimple) return physical + "\n";
  return logicalSections(tree, logical_->to<Command>().resultSchema(), tree, tree) + physical;
}

}  // namespace cerium
