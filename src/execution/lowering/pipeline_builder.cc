#include "execution/lowering/pipeline_builder.h"

#include "catalyst/expressions/subquery_errors.h"
#include "execution/lowering/lowering.h"
#include "execution/operators/basic_operators.h"
#include "execution/operators/row_collector.h"
#include "planner/operators/subquery.h"

namespace cerium {
namespace {

class ScalarSubquerySink final : public RowCollector {
 public:
  ScalarSubquerySink(const DataType& type, Value& value, MemoryTrackerPtr memory)
      : RowCollector({.types = {type}, .enoughRows = 2, .memory = std::move(memory)}),
        value_(value) {
    value_ = Value::null(type);
  }

  void finalize() override {
    RowCollector::finalize();
    if (numRows(0) > 1) throw errors::scalarSubqueryTooManyRows();
    for (const Batch& batch : takeBatches()) value_ = batch.columns.front()->valueAt(0);
  }

 private:
  Value& value_;
};

}  // namespace

void Stream::addOperator(const std::function<std::unique_ptr<Operator>()>& newOperator) const {
  for (Pipeline* pipeline : pipelines) pipeline->newOperators.push_back(newOperator);
}

void Stream::dependOn(const Dependencies& dependencies) const {
  for (Pipeline* pipeline : pipelines) pipeline->dependencies.append_range(dependencies);
}

Dependencies Stream::drainInto(const std::shared_ptr<Sink>& sink) const {
  for (size_t i = 0; i < pipelines.size(); ++i) {
    pipelines[i]->sink = sink;
    pipelines[i]->ordinal = i;
    if (i > 0 && sink->needsPipelinesInOrder()) {
      pipelines[i]->dependencies.push_back(pipelines[i - 1]);
    }
  }
  return {pipelines.begin(), pipelines.end()};
}

std::vector<PushedFilter> Demand::filtersBelow(const Expressions& projectList) const {
  std::vector<PushedFilter> below;
  for (const PushedFilter& filter : filters) {
    for (const ExprPtr& entry : projectList) {
      const auto* source = stripAlias(entry)->as<AttributeReference>();
      if (source == nullptr || toAttribute(*entry)->exprId != filter.column) continue;
      below.push_back(filter);
      below.back().column = source->exprId;
      break;
    }
  }
  return below;
}

Stream PipelineBuilder::lower(const SparkPlan& plan, const Demand& demand) {
  const size_t numEnclosing = enclosingSubqueries_.size();
  if (plan.mayContain<ExecScalarSubquery>()) {
    for (const ExprPtr& expression : plan.expressions()) {
      expression->forEach<ExecScalarSubquery>([&](const ExecScalarSubquery& subquery) {
        enclosingSubqueries_.append_range(lowerSubquery(subquery.plan));
      });
    }
  }
  Stream stream = lowerOperator(plan, demand);
  enclosingSubqueries_.resize(numEnclosing);
  return stream;
}

const Dependencies& PipelineBuilder::lowerSubquery(const SparkPlanPtr& subquery) {
  const auto [entry, isNew] = subqueries_.try_emplace(subquery);
  Dependencies& pipelines = entry->second;
  if (isNew) {
    Dependencies enclosing = std::exchange(enclosingSubqueries_, {});
    pipelines = lower(*subquery->children().front())
                    .drainInto(std::make_shared<ScalarSubquerySink>(
                        subquery->output().front()->type, context_.subqueryValue(subquery),
                        context_.newTracker(*subquery)));
    enclosingSubqueries_ = std::move(enclosing);
  }
  return pipelines;
}

Stream PipelineBuilder::newStream(Attributes columns,
                                  std::function<std::unique_ptr<Scan>()> newSource,
                                  const Dependencies& dependencies) {
  pipelines_.push_back({.newSource = std::move(newSource), .dependencies = enclosingSubqueries_});
  const Stream stream{{&pipelines_.back()}, std::move(columns)};
  stream.dependOn(dependencies);
  return stream;
}

void PipelineBuilder::project(Stream& stream, const Expressions& projectList) const {
  const Attributes input = std::exchange(stream.columns, toAttributes(projectList));
  const bool onlyRenames =
      std::ranges::equal(projectList, input, [](const ExprPtr& entry, const AttributePtr& column) {
        const auto* source = stripAlias(entry)->as<AttributeReference>();
        return source != nullptr && source->exprId == column->exprId;
      });
  if (onlyRenames) return;
  stream.addOperator([projectList, input, &context = context_] {
    return std::make_unique<ProjectOperator>(context.bindSubqueries(projectList), input);
  });
}

ColumnList::ColumnList(const Attributes& initial) : projectList_(toExpressions(initial)) {}

size_t ColumnList::add(const ExprPtr& expression) {
  for (size_t i = 0; i < projectList_.size(); ++i) {
    if (stripAlias(projectList_[i])->semanticEquals(*expression)) return i;
  }
  const bool isNamed = expression->is<AttributeReference>();
  projectList_.push_back(isNamed ? expression : make<Alias>(expression, "key"));
  return projectList_.size() - 1;
}

std::deque<Pipeline> lowerToPipelines(const SparkPlan& plan, const std::shared_ptr<Sink>& sink,
                                      QueryContext& context) {
  PipelineBuilder builder(context);
  builder.lower(plan).drainInto(sink);
  return builder.takePipelines();
}

}  // namespace cerium
