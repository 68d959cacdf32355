#include "execution/lowering/pipeline_builder.h"

#include "execution/join/join_table.h"
#include "execution/join/runtime_filter_operator.h"
#include "execution/lowering/lower_partitions.h"
#include "execution/lowering/lowering.h"
#include "execution/metrics/meter.h"
#include "execution/operators/basic_operators.h"
#include "planner/operators/subquery.h"

namespace cerium {

void Stream::addOperator(const std::function<std::unique_ptr<Operator>()>& newOperator) const {
  for (Pipeline* pipeline : pipelines) pipeline->newOperators.push_back(newOperator);
}

void Stream::dependOn(const Dependencies& dependencies) const {
  for (Pipeline* pipeline : pipelines) pipeline->dependencies.append_range(dependencies);
}

void Stream::applyInFull(const PushedFilter& filter) const {
  filter.table->requestFilter(filter.key);
  dependOn(filter.build);
  addOperator([filter, ordinal = *ordinalOf(filter.column, columns)] {
    return std::make_unique<RuntimeFilterOperator>(ordinal, filter.table->filter(filter.key));
  });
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

Demand Demand::renamed(const Attributes& from, const Attributes& to) const {
  Demand result = *this;
  result.columns.reset();
  for (PushedFilter& filter : result.filters) {
    filter.column = to[*ordinalOf(filter.column, from)]->exprId;
  }
  return result;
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

PipelineBuilder::PipelineBuilder(QueryContext& context, const SparkPlan& root) : context_(context) {
  findShared(root);
}

Stream PipelineBuilder::lower(const SparkPlan& plan, const Demand& demand) {
  if (shared_.contains(&plan)) return replay(plan, plan.output(), demand);
  return compute(plan, demand);
}

Stream PipelineBuilder::compute(const SparkPlan& plan, const Demand& demand) {
  const size_t numEnclosing = enclosingSubqueries_.size();
  if (mayContainPlannedSubquery(plan)) {
    for (const Ptr<QueryPlan>& subquery : plan.innerChildren()) {
      const Dependencies pipelines = lowerSubquery(subquery->to<SparkPlan>());
      enclosingSubqueries_.append_range(pipelines);
    }
  }
  const Demand own = withPartitionNeeds(plan, demand);
  Stream stream = context_.metrics() ? lowerMeasured(plan, own) : lowerOperator(plan, own);
  stream = meetPartitionDemand(*this, plan, demand, std::move(stream));
  enclosingSubqueries_.resize(numEnclosing);
  return stream;
}

Stream PipelineBuilder::lowerMeasured(const SparkPlan& plan, const Demand& demand) {
  OperatorMetrics& own = context_.metrics()->of(plan);
  own.isMetered = true;
  OperatorMetrics* parent = std::exchange(metrics_, &own);
  Stream stream = lowerOperator(plan, demand);
  metrics_ = parent;
  OperatorMetrics& consumer = parent ? *parent : own;
  stream.addOperator([&own, &consumer] { return std::make_unique<Meter>(own, consumer); });
  for (Pipeline* pipeline : stream.pipelines) pipeline->sinkOwner = &consumer;
  return stream;
}

Stream PipelineBuilder::newStream(Attributes columns,
                                  std::function<std::unique_ptr<Scan>()> newSource,
                                  const Dependencies& dependencies) {
  pipelines_.push_back({.newSource = std::move(newSource),
                        .dependencies = enclosingSubqueries_,
                        .sourceOwner = metrics_});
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
  PipelineBuilder builder(context, plan);
  builder.lower(plan).drainInto(sink);
  return builder.takePipelines();
}

}  // namespace cerium
