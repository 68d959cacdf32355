#include "catalyst/optimizer/excluded_rules.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "base/log.h"

namespace cerium {
namespace {

/// Without these a plan could not run, or would give a wrong answer.
constexpr auto kNonExcludableRules = std::to_array<std::string_view>({
    "InlineCTE",
    "CheckCartesianProducts",
    "FinishAnalysis",
    "EliminateResolvedHint",
    "EliminateSubqueryAliases",
    "EliminateView",
    "EliminateHiddenOutput",
    "EliminateDuplicateMarks",
    "RewriteAsOfJoin",
    "ReplaceInputFileExpressions",
    "ReplaceExpressions",
    "ReplaceUpdateFieldsExpression",
    "ComputeCurrentTime",
    "SpecialDatetimeValues",
    "EvaluateLimitCounts",
    "LimitRecursion",
    "RewriteExceptAll",
    "RewriteIntersectAll",
    "ReplaceIntersectWithSemiJoin",
    "ReplaceExceptWithAntiJoin",
    "ReplaceDeduplicateWithAggregate",
    "ReplaceDistinctWithAggregate",
    "PullOutGroupingExpressions",
    "ExposeNegatedSubqueries",
    "NormalizeSubqueries",
    "V2ScanRelationPushDown",
    "OptimizeOneRowRelationSubquery",
    "RewriteCorrelatedScalarSubquery",
    "RewritePredicateSubquery",
    "RewriteLateralSubquery",
    "RewriteDistinctAggregates",
    "OptimizeSubqueries",
    "ExtractPythonUDFFromJoinCondition",
    "ExtractPythonUDFFromAggregate",
    "ExtractPythonUDFs",
});

struct RuleSwitch {
  std::string_view rule;
  ConfEntry<bool> setting;
};

constexpr auto kRuleSwitches = std::to_array<RuleSwitch>({
    {"CostBasedJoinReorder", conf::kJoinReorderEnabled},
    {"InferFiltersFromConstraints", conf::kConstraintPropagation},
    {"InjectRuntimeFilter", conf::kBloomFilter},
    {"NestedColumnAliasing", conf::kNestedSchemaPruning},
    {"PartitionPruning", conf::kPartitionPruning},
    {"SchemaPruning", conf::kNestedSchemaPruning},
});

}  // namespace

bool isExcludable(std::string_view rule) {
  return !std::ranges::contains(kNonExcludableRules, rule);
}

absl::flat_hash_set<std::string> excludedRules(const SqlConf& conf) {
  absl::flat_hash_set<std::string> names;
  const std::string setting = conf.get(conf::kExcludedRules);
  for (std::string_view name : absl::StrSplit(setting, ',')) {
    // Spark's full class names serve too.
    name = absl::StripAsciiWhitespace(name.substr(name.rfind('.') + 1));
    if (isExcludable(name)) {
      names.emplace(name == "MergeSubplans" ? "MergeScalarSubqueries" : name);
    } else {
      logWarning(fmt::format("{} names {}, which stays on because queries need it.",
                             conf::kExcludedRules.key, name));
    }
  }
  for (const auto& [rule, enabled] : kRuleSwitches) {
    if (!conf.get(enabled)) names.emplace(rule);
  }
  if (conf.get(conf::kCrossJoinEnabled)) names.emplace("CheckCartesianProducts");
  return names;
}

}  // namespace cerium
