#pragma once

#include <absl/container/node_hash_map.h>

#include <atomic>

#include "base/memory.h"
#include "base/sql_conf.h"
#include "base/thread_pool.h"
#include "planner/spark_plan.h"
#include "types/value.h"

namespace cerium {

/// What all the pipelines of one running query share. It outlives them.
class QueryContext {
 public:
  QueryContext(SqlConf conf, ThreadPool& threads, MemoryTrackerPtr memory)
      : conf_(std::move(conf)), threads_(threads), memory_(std::move(memory)) {}

  const SqlConf& conf() const { return conf_; }
  ThreadPool& threads() const { return threads_; }
  const MemoryTrackerPtr& memory() const { return memory_; }

  /// A tracker for one operator, whose name a lack of memory then shows.
  MemoryTrackerPtr newTracker(const SparkPlan& plan) const;

  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
  /// For a loop that can run long on one batch.
  void throwIfStopped() const {
    if (stopped()) throw errors::cancelled();
  }

  /// The place for a scalar subquery's value. Lowering makes it, and the subquery's sink fills it.
  Value& subqueryValue(const SparkPlanPtr& subquery) { return subqueryValues_[subquery]; }

  /// The expression with a literal for each of its subqueries, which have all finished.
  ExprPtr bindSubqueries(const ExprPtr& expression) const;
  Expressions bindSubqueries(Expressions expressions) const;

 private:
  SqlConf conf_;
  ThreadPool& threads_;
  MemoryTrackerPtr memory_;
  std::atomic<bool> stopped_ = false;
  absl::node_hash_map<SparkPlanPtr, Value, TreeHash, TreeEquals> subqueryValues_;
};

}  // namespace cerium
