#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>

#include "execution/pipeline/pipeline.h"
#include "execution/pipeline/query_context.h"

namespace cerium {

class JoinTable;

using Dependencies = std::vector<const Pipeline*>;

/// The rows of an operator, as pipelines that have no sink yet.
struct Stream {
  std::vector<Pipeline*> pipelines;
  /// The columns of their batches.
  Attributes columns;

  void addOperator(const std::function<std::unique_ptr<Operator>()>& newOperator) const;
  void dependOn(const Dependencies& dependencies) const;
  /// Ends the pipelines in `sink`, and returns what a reader of its result must wait for.
  Dependencies drainInto(const std::shared_ptr<Sink>& sink) const;
};

/// The filter of one key of a join, on its way down to the scans of the join's streamed side.
struct PushedFilter {
  ExprId column;
  std::shared_ptr<JoinTable> table;
  size_t key = 0;
  /// What fills the table.
  Dependencies build;
};

/// What the operators above need of a plan's rows. Meeting it is optional.
struct Demand {
  /// The only columns that are read, if that is known.
  std::optional<AttributeSet> columns;
  /// Rows that fail any of these are not needed.
  std::vector<PushedFilter> filters;

  /// Those of `output` that are read.
  Attributes select(const Attributes& output) const {
    return columns ? columns->filter(output) : output;
  }
  /// The filters on the columns that a select list only passes on, in terms of its input.
  std::vector<PushedFilter> filtersBelow(const Expressions& projectList) const;
};

/// Collects a query's pipelines while its plan is lowered.
class PipelineBuilder {
 public:
  explicit PipelineBuilder(QueryContext& context) : context_(context) {}

  QueryContext& context() const { return context_; }

  /// The stream has all the plan's columns in order, unless the demand names fewer.
  Stream lower(const SparkPlan& plan, const Demand& demand = {});

  Stream newStream(Attributes columns, std::function<std::unique_ptr<Scan>()> newSource,
                   const Dependencies& dependencies = {});

  /// Makes the stream's columns those of a select list.
  void project(Stream& stream, const Expressions& projectList) const;

  std::deque<Pipeline> takePipelines() { return std::move(pipelines_); }

 private:
  Stream lowerOperator(const SparkPlan& plan, const Demand& demand);
  const Dependencies& lowerSubquery(const SparkPlanPtr& subquery);

  QueryContext& context_;
  std::deque<Pipeline> pipelines_;
  /// The subqueries of the operators that are being lowered. Each new pipeline waits for them.
  Dependencies enclosingSubqueries_;
  absl::node_hash_map<SparkPlanPtr, Dependencies, TreeHash, TreeEquals> subqueries_;
};

/// Builds a select list that has each of some expressions once.
class ColumnList {
 public:
  explicit ColumnList(const Attributes& initial = {});

  /// The position of `expression`, which is added if it is new.
  size_t add(const ExprPtr& expression);

  const Expressions& projectList() const { return projectList_; }

 private:
  Expressions projectList_;
};

}  // namespace cerium
