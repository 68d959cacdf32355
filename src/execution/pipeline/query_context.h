#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <atomic>
#include <mutex>

#include "base/memory.h"
#include "base/sql_conf.h"
#include "base/thread_pool.h"
#include "planner/spark_plan.h"
#include "vector/batch.h"
#include "vector/value_filter.h"

namespace cerium {

class QueryMetrics;

/// What all the pipelines of one running query share. It outlives them.
class QueryContext {
 public:
  QueryContext(SqlConf conf, ThreadPool& threads, MemoryTrackerPtr memory,
               QueryMetrics* metrics = nullptr)
      : conf_(std::move(conf)), threads_(threads), memory_(std::move(memory)), metrics_(metrics) {}

  /// Rows that are computed already, by the id of a loop or of a common table expression.
  using GivenRows = absl::flat_hash_map<int64_t, std::vector<Batch>>;
  /// For one level of a recursion, from 0, in the query of `outer`. Both references must outlive
  /// it.
  QueryContext(const QueryContext& outer, const GivenRows& given, int64_t level)
      : QueryContext(outer.conf_, outer.threads_, outer.memory_, outer.metrics_) {
    outer_ = &outer;
    given_ = &given;
    seedShift_ = outer.seedShift_ + level;
  }

  /// Null if no enclosing recursion gives them.
  const std::vector<Batch>* givenRows(int64_t id) const {
    if (outer_ == nullptr) return nullptr;
    return given_->contains(id) ? &given_->at(id) : outer_->givenRows(id);
  }

  const SqlConf& conf() const { return conf_; }
  ThreadPool& threads() const { return threads_; }
  const MemoryTrackerPtr& memory() const { return memory_; }

  /// Null unless the query is measured.
  QueryMetrics* metrics() const { return metrics_; }
  /// Tells EXPLAIN ANALYZE of something that was decided while the query ran.
  void note(const SparkPlan& plan, std::string text) const;
  /// How many partitions a leaf has, unless it says otherwise.
  size_t defaultParallelism() const;

  /// A tracker for one operator, whose name a lack of memory then shows.
  MemoryTrackerPtr newTracker(const SparkPlan& plan) const;

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  const std::atomic<bool>& stopFlag() const { return outer_ ? outer_->stopFlag() : stopped_; }
  bool stopped() const { return stopFlag().load(std::memory_order_relaxed); }
  /// For a loop that can run long on one batch.
  void throwIfStopped() const {
    if (stopped()) throw errors::cancelled();
  }

  /// What a subquery gives: a value, or a filter made of its rows.
  struct SubqueryOutcome {
    Value value;
    std::shared_ptr<const ValueFilter> filter;
  };

  /// The place for that, which a reused subquery shares with its original. Lowering makes it, and
  /// the subquery's sink fills it.
  SubqueryOutcome& outcomeOf(const SparkPlan& subquery) const;

  /// The expression with the outcome of each of its subqueries, which have all finished. In
  /// a recursion, it also has the level added to its seeds, so that each level draws anew.
  ExprPtr bindSubqueries(const ExprPtr& expression) const;
  Expressions bindSubqueries(Expressions expressions) const;

 private:
  SqlConf conf_;
  ThreadPool& threads_;
  MemoryTrackerPtr memory_;
  QueryMetrics* metrics_;
  const QueryContext* outer_ = nullptr;
  const GivenRows* given_ = nullptr;
  int64_t seedShift_ = 0;
  std::atomic<bool> stopped_ = false;
  mutable std::mutex mutex_;
  mutable absl::node_hash_map<const SparkPlan*, SubqueryOutcome> outcomes_;
};

}  // namespace cerium
