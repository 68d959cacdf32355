#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace cerium {

/// Where the time went while one query was planned.
class QueryPlanningTracker {
 public:
  using Clock = std::chrono::steady_clock;

  static constexpr std::string_view kParsing = "parsing";
  static constexpr std::string_view kAnalysis = "analysis";
  static constexpr std::string_view kOptimization = "optimization";
  static constexpr std::string_view kPlanning = "planning";

  struct RuleSummary {
    Clock::duration totalTime{};
    int64_t numInvocations = 0;
    /// The runs that changed the plan.
    int64_t numEffectiveInvocations = 0;
  };

  template <class Body>
  auto measurePhase(std::string_view phase, Body body) {
    const Clock::time_point start = Clock::now();
    auto result = body();
    phases_[std::string(phase)] += Clock::now() - start;
    return result;
  }

  void recordRuleInvocation(const std::string& rule, Clock::duration time, bool effective) {
    RuleSummary& summary = rules_[rule];
    summary.totalTime += time;
    summary.numInvocations += 1;
    summary.numEffectiveInvocations += effective ? 1 : 0;
  }

  const std::map<std::string, Clock::duration>& phases() const { return phases_; }
  const std::map<std::string, RuleSummary>& rules() const { return rules_; }

 private:
  std::map<std::string, Clock::duration> phases_;
  std::map<std::string, RuleSummary> rules_;
};

}  // namespace cerium
