// Lowers what is computed once for several consumers: reused exchanges, common table expressions
// and subqueries.

#include "execution/lowering/pipeline_builder.h"
#include "execution/operators/row_collector.h"
#include "execution/operators/sources.h"
#include "execution/operators/subquery_sinks.h"
#include "planner/operators/exchanges.h"
#include "planner/operators/reuse.h"
#include "planner/operators/subquery.h"

namespace cerium {

/// Keeps its input, in order, for any number of scans.
class SharedRows final : public RowCollector {
 public:
  using RowCollector::RowCollector;

  void finalize() override { batches_ = takeBatches(); }
  std::unique_ptr<Scan> newScan() const { return scanBatches(batches_); }

 private:
  std::vector<Batch> batches_;
};

namespace {

const SparkPlan& inputOf(const SparkPlan& exchange) {
  return *originalOf(exchange).children().front();
}

}  // namespace

void PipelineBuilder::findShared(const SparkPlan& plan) {
  if (!plan.mayContain<ReusedExchangeExec, CTERelationDefExec>()) return;
  if (plan.is<ReusedExchangeExec>()) shared_.try_emplace(&inputOf(plan));
  if (const auto* definition = plan.as<CTERelationDefExec>()) {
    cteInputs_[definition->id] = definition->child.get();
  }
  for (const Ptr<QueryPlan>& inner : plan.innerChildren()) findShared(inner->to<SparkPlan>());
  for (const SparkPlanPtr& child : plan.children()) findShared(*child);
}

bool PipelineBuilder::isShared(const SparkPlan& exchange) const {
  return originalOf(exchange).is<Exchange>() && shared_.contains(&inputOf(exchange));
}

std::vector<BuiltTable>& PipelineBuilder::tablesOf(const SparkPlan& exchange) {
  return shared_.at(&inputOf(exchange)).tables;
}

Stream PipelineBuilder::lowerReused(const SparkPlan& reused, const Demand& demand) {
  const SparkPlan& original = originalOf(reused);
  Stream stream = lowerOperator(original, demand.renamed(reused.output(), original.output()));
  stream.columns = reused.output();
  return stream;
}

/// The rows are computed with no consumer's filters. Each applies its own as it reads them.
Stream PipelineBuilder::replay(const SparkPlan& input, const Attributes& columns,
                               const Demand& demand) {
  Shared& shared = shared_[&input];
  if (!shared.rows) {
    shared.rows = std::make_shared<SharedRows>(RowCollector::Options{
        .types = typesOf(input.output()), .memory = context_.newTracker(input)});
    shared.writers = lowerApart(input).drainInto(shared.rows);
  }
  Stream stream =
      newStream(columns, [rows = shared.rows] { return rows->newScan(); }, shared.writers);
  for (const PushedFilter& filter : demand.filters) stream.applyInFull(filter);
  return stream;
}

Dependencies PipelineBuilder::lowerSubquery(const SparkPlan& subquery) {
  const SparkPlan& root = originalOf(subquery);
  if (const auto known = subqueries_.find(&root); known != subqueries_.end()) return known->second;

  Stream stream = lowerApart(root);
  const SubqueryResult result =
      root.is<SubqueryBroadcastExec>() ? SubqueryResult::kKeySet : root.to<SubqueryExec>().result;
  return subqueries_[&root] = stream.drainInto(makeSubquerySink(root, result, context_));
}

Stream PipelineBuilder::lowerApart(const SparkPlan& plan) {
  Dependencies enclosing = std::exchange(enclosingSubqueries_, {});
  Stream stream = compute(plan, {});
  enclosingSubqueries_ = std::move(enclosing);
  return stream;
}

}  // namespace cerium
