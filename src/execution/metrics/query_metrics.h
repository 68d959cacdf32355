#pragma once

// What a query's operators did, for EXPLAIN ANALYZE. Other queries do not pay for it.

#include <absl/container/node_hash_map.h>

#include <atomic>
#include <mutex>
#include <set>

#include "catalyst/catalog/file_relation.h"
#include "planner/spark_plan.h"

namespace cerium {

struct OperatorMetrics {
  /// False for an operator whose work another does, as a window sorts for its Sort.
  bool isMetered = false;
  std::atomic<int64_t> numOutputRows = 0;
  /// The workers' time in this operator alone, added up.
  std::atomic<int64_t> nanoseconds = 0;
  /// The parent of the operator's trackers. Null if it keeps nothing.
  MemoryTrackerPtr memory;
  /// Only for a scan of files.
  std::shared_ptr<ScanCounters> scan;
  /// What was decided while it ran, such as the form of a filter.
  std::set<std::string> notes;
};

class QueryMetrics {
 public:
  /// Any thread may call these.
  OperatorMetrics& of(const SparkPlan& plan);
  MemoryTrackerPtr memoryOf(const SparkPlan& plan, const MemoryTrackerPtr& query);
  std::shared_ptr<ScanCounters> countersOf(const SparkPlan& scan);
  void note(const SparkPlan& plan, std::string text);

  /// The plan's tree with each operator's figures, for when the query has ended.
  std::string annotate(const SparkPlan& plan) const;

 private:
  std::mutex mutex_;
  absl::node_hash_map<const SparkPlan*, OperatorMetrics> operators_;
  /// An address names an operator only for as long as that lives.
  SparkPlans held_;
};

/// While it lives, this thread's time counts for an operator. With null, it does nothing.
class ChargeTime {
 public:
  explicit ChargeTime(OperatorMetrics* metrics) : isActive_(metrics != nullptr) {
    if (isActive_) previous_ = switchTo(metrics);
  }
  ChargeTime(const ChargeTime&) = delete;
  ChargeTime& operator=(const ChargeTime&) = delete;
  ~ChargeTime() {
    if (isActive_) switchTo(previous_);
  }

  /// Charges another operator from now on, and returns the one that was charged.
  static OperatorMetrics* switchTo(OperatorMetrics* metrics);

 private:
  bool isActive_;
  OperatorMetrics* previous_ = nullptr;
};

}  // namespace cerium
