#include "execution/metrics/query_metrics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>

#include "catalyst/plans/tree_printer.h"

namespace cerium {
namespace {

std::string describeMetrics(const OperatorMetrics& metrics) {
  std::vector<std::string> parts;
  if (metrics.isMetered) {
    parts.push_back(fmt::format("rows={}", metrics.numOutputRows.load()));
    parts.push_back(fmt::format("time={:.1f} ms", static_cast<double>(metrics.nanoseconds) / 1e6));
  }
  const size_t peak = metrics.memory ? metrics.memory->peak() : 0;
  parts.push_back("memory=" + formatBytes(static_cast<double>(peak)));
  if (const ScanCounters* scan = metrics.scan.get()) {
    const auto addShare = [&](std::string_view name, size_t read, size_t skipped) {
      if (read + skipped > 0) parts.push_back(fmt::format("{}={}/{}", name, read, read + skipped));
    };
    addShare("partitions", scan->partitionsRead, scan->partitionsSkipped);
    parts.push_back(fmt::format("files={}", scan->filesOpened.load()));
    if (scan->manifestsSkipped > 0)
      parts.push_back(fmt::format("skippedManifests={}", scan->manifestsSkipped.load()));
    if (scan->filesSkipped > 0)
      parts.push_back(fmt::format("skippedFiles={}", scan->filesSkipped.load()));
    addShare("rowGroups", scan->rowGroupsRead, scan->rowGroupsSkipped);
  }
  parts.append_range(metrics.notes);
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

OperatorMetrics& QueryMetrics::of(const SparkPlan& plan) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, isNew] = operators_.try_emplace(&plan);
  if (isNew) held_.emplace_back(&plan);
  return entry->second;
}

MemoryTrackerPtr QueryMetrics::memoryOf(const SparkPlan& plan, const MemoryTrackerPtr& query) {
  OperatorMetrics& metrics = of(plan);
  const std::scoped_lock lock(mutex_);
  if (!metrics.memory) metrics.memory = std::make_shared<MemoryTracker>("An operator", query);
  return metrics.memory;
}

std::shared_ptr<ScanCounters> QueryMetrics::countersOf(const SparkPlan& scan) {
  OperatorMetrics& metrics = of(scan);
  const std::scoped_lock lock(mutex_);
  if (!metrics.scan) metrics.scan = std::make_shared<ScanCounters>();
  return metrics.scan;
}

void QueryMetrics::note(const SparkPlan& plan, std::string text) {
  OperatorMetrics& metrics = of(plan);
  const std::scoped_lock lock(mutex_);
  metrics.notes.insert(std::move(text));
}

std::string QueryMetrics::annotate(const SparkPlan& plan) const {
  return printTree(plan, [&](const QueryPlan& each) {
    const auto entry = operators_.find(each.as<SparkPlan>());
    if (entry == operators_.end()) return each.simpleString();
    return fmt::format("{} {{{}}}", each.simpleString(), describeMetrics(entry->second));
  });
}

OperatorMetrics* ChargeTime::switchTo(OperatorMetrics* metrics) {
  thread_local OperatorMetrics* charged = nullptr;
  thread_local std::chrono::steady_clock::time_point since;
  const auto now = std::chrono::steady_clock::now();
  if (charged != nullptr) charged->nanoseconds += std::chrono::nanoseconds(now - since).count();
  since = now;
  return std::exchange(charged, metrics);
}

}  // namespace cerium
