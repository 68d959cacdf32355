#include "catalyst/optimizer/optimizer.h"

#include "catalyst/analysis/duplicate_columns.h"
#include "catalyst/analysis/hidden_output.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/check_cartesian_products.h"
#include "catalyst/optimizer/data_frame_rules.h"
#include "catalyst/optimizer/eliminate_view.h"
#include "catalyst/optimizer/excluded_rules.h"
#include "catalyst/optimizer/extract_python_udfs.h"
#include "catalyst/optimizer/grouping_sets.h"
#include "catalyst/optimizer/hint_rules.h"
#include "catalyst/optimizer/limit_recursion.h"
#include "catalyst/optimizer/negated_subqueries.h"
#include "catalyst/optimizer/nested_pruning.h"
#include "catalyst/optimizer/nested_rules.h"
#include "catalyst/optimizer/plan_integrity.h"
#include "catalyst/optimizer/replace_expressions.h"
#include "catalyst/optimizer/replace_input_file.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/optimizer/set_operations.h"
#include "catalyst/optimizer/subquery_rules.h"
#include "catalyst/optimizer/v2_scan_relation_push_down.h"
#include "catalyst/optimizer/window_rules.h"

namespace cerium {
namespace {

using Batches = std::vector<RuleExecutor::Batch>;

constexpr RuleExecutor::Strategy kOnce = RuleExecutor::once();
/// For a batch that is not idempotent.
constexpr RuleExecutor::Strategy kOnePass = RuleExecutor::fixedPoint(1);

/// For the whole query, and not again for each subquery.
Batches queryBatches(const SqlConf& conf) {
  return {{"Repeated DataFrames", kOnePass, {shareAggregatedDataFrames(conf)}}};
}

/// Brings a plan to the operators that the planner knows. A subquery is normalized on its own, and
/// then most become joins, to be optimized with the query around them.
Batches normalizationBatches(const Rule& normalizeSubqueries, const SqlConf& conf) {
  return {
      {"Finish Analysis",
       kOnce,
       {inlineCte(conf), eliminateHiddenOutput(), eliminateDuplicateMarks(),
        eliminateResolvedHint(UnusedHints::kKeep), eliminateSubqueryAliases(), eliminateView(),
        rewriteAsOfJoin(), replaceInputFileExpressions(), replaceExpressions(),
        computeCurrentTime(), specialDatetimeValues(), evaluateLimitCounts(), limitRecursion()}},
      {"Update Fields",
       kOnePass,
       {optimizeUpdateFields(), simplifyExtractValueOps(), replaceUpdateFieldsExpression()}},
      {"Replace Operators",
       kOnce,
       {replaceExceptWithFilter(), rewriteExceptAll(), rewriteIntersectAll(),
        replaceIntersectWithSemiJoin(), replaceExceptWithAntiJoin(),
        replaceDeduplicateWithAggregate(), replaceDistinctWithAggregate()}},
      {"Aggregate",
       kOnePass,
       {eliminateDistinct(), removeLiteralFromGroupExpressions(),
        removeRepetitionFromGroupExpressions(), pullOutGroupingExpressions()}},
      {"Expose Predicates",
       kOnePass,
       {constantFolding(), simplifyBinaryComparison(), booleanSimplification(),
        exposeNegatedSubqueries(conf)}},
      {"Subquery",
       kOnePass,
       {normalizeSubqueries, optimizeOneRowRelationSubquery(), rewriteNonCorrelatedExists(),
        rewriteLateralSubquery(), rewriteCorrelatedScalarSubquery(), rewritePredicateSubquery()}},
  };
}

std::vector<Rule> operatorOptimizationRules() {
  return {
      // Simplify expressions.
      nullPropagation(),
      constantPropagation(),
      optimizeIn(),
      constantFolding(),
      likeSimplification(),
      booleanSimplification(),
      simplifyConditionals(),
      pushFoldableIntoBranches(),
      replaceNullWithFalseInPredicate(),
      simplifyConditionalsInPredicate(),
      eliminateAggregateFilter(),
      foldablePropagation(),
      simplifyBinaryComparison(),
      simplifyCasts(),
      simplifyExtractValueOps(),
      unwrapCastInBinaryComparison(),
      optimizeWindowFunctions(),
      // Combine and remove operators.
      pruneFilters(),
      pruneExpandProjections(),
      combineFilters(),
      combineUnions(),
      collapseRepartition(),
      optimizeRepartition(),
      collapseProject(),
      eliminateWindowPartitions(),
      collapseWindow(),
      transposeWindow(),
      removeNoopOperators(),
      removeRedundantAggregates(),
      eliminateLimits(),
      eliminateSorts(),
      propagateEmptyRelation(),
      // Push operators down.
      pushProjectionThroughUnion(),
      eliminateOuterJoin(),
      pushDownPredicates(),
      reorderJoin(),
      pushDownLeftSemiAntiJoin(),
      pushLeftSemiLeftAntiThroughJoin(),
  };
}

std::vector<Rule> pruningRules() {
  return {columnPruning(), collapseProject(), removeNoopOperators()};
}

/// The rewrites that are always a gain.
Batches heuristicBatches(RuleExecutor::Strategy fixedPoint) {
  const std::vector<Rule> operators = operatorOptimizationRules();
  return {
      {"Hints of Subqueries", kOnce, {eliminateResolvedHint(UnusedHints::kDrop)}},
      {"Operator Optimization before Inferring Filters", fixedPoint, operators},
      {"Infer Filters",
       kOnePass,
       {inferFiltersFromGenerate(), pushExtraPredicateThroughJoin(),
        inferFiltersFromConstraints()}},
      {"Operator Optimization after Inferring Filters", fixedPoint, operators},
      {"Nested Column Aliasing", kOnePass, {nestedColumnAliasing()}},
      {"Column Pruning before Join Reorder", kOnePass, pruningRules()},
  };
}

/// Those, then the rewrites that need estimates, and last the filters that copy a finished side of
/// a join.
Batches optimizationBatches(const RuleExecutor& heuristics, const Rule& optimizeSubqueries,
                            RuleExecutor::Strategy fixedPoint, const SqlConf& conf) {
  Batches batches = heuristicBatches(fixedPoint);
  batches.append_range(Batches{
      {"Check Cartesian Products", kOnce, {checkCartesianProducts()}},
      {"Shared CTEs",
       kOnePass,
       {pushdownPredicatesAndPruneColumnsForCteDef(heuristics), updateCteRelationStats()}},
      {"Merge Scalar Subqueries", kOnePass, {mergeScalarSubqueries()}},
      {"Join Reorder", kOnePass, {costBasedJoinReorder(), pushDownPredicates()}},
      {"Eager Aggregation", kOnePass, {rollUpFromFinestGrouping(), eagerAggregation()}},
      {"Distinct Aggregate Rewrite", kOnce, {rewriteDistinctAggregates()}},
      {"Extract Python UDFs",
       kOnce,
       {extractPythonUdfFromJoinCondition(), extractPythonUdfFromAggregate(), extractPythonUdfs()}},
      {"Limit Push Down", kOnce, {limitPushDown()}},
      {"Column Pruning", fixedPoint, pruningRules()},
      {"Infer window group limit",
       kOnce,
       {limitPushDownThroughWindow(), inferWindowGroupLimit(conf)}},
      {"Schema Pruning", kOnce, {schemaPruning()}},
      {"Subquery", kOnePass, {optimizeSubqueries}},
      {"Scan Push-Down", kOnce, {v2ScanRelationPushDown()}},
      {"PartitionPruning", kOnePass, {partitionPruning()}},
      {"InjectRuntimeFilter", kOnePass, {injectRuntimeFilter(conf)}},
  });
  return batches;
}

RuleExecutor makeExecutor(Batches batches, const absl::flat_hash_set<std::string>& excluded,
                          const SqlConf& conf) {
  for (RuleExecutor::Batch& batch : batches) {
    std::erase_if(batch.rules, [&](const Rule& rule) { return excluded.contains(rule.name()); });
  }
  return RuleExecutor(std::move(batches),
                      conf.get(conf::kPlanValidation) ? validateOptimizedPlan : nullptr);
}

/// Runs the executor, which this rule is itself a part of, on the plan of each subquery.
Rule recurseIntoSubqueries(std::string name, const RuleExecutor& executor,
                           QueryPlanningTracker* tracker) {
  // Merged subqueries, and those of inferred filters, stand in a query many times.
  const auto results =
      std::make_shared<absl::flat_hash_map<PlanPtr, PlanPtr, TreeHash, TreeEquals>>();
  const auto recurse = [&executor, tracker, results](const SubqueryExpression& each) -> Rewrite {
    if (!results->contains(each.plan)) {
      results->emplace(each.plan, executor.execute(each.plan, tracker));
    }
    return each.withNewPlan(results->at(each.plan));
  };
  return Rule::expressionsUp(
      std::move(name), [=](const ScalarSubquery& subquery) { return recurse(subquery); },
      [=](const Exists& subquery) { return recurse(subquery); },
      [=](const InSubquery& subquery) { return recurse(subquery); },
      [=](const LateralSubquery& subquery) { return recurse(subquery); });
}

}  // namespace

Optimizer::Optimizer(const SqlConf& conf) : conf_(conf) {}

std::vector<std::string> Optimizer::excludableRules() const {
  const RuleExecutor none({});
  const Rule recursion = recurseIntoSubqueries("OptimizeSubqueries", none, nullptr);
  Batches batches = queryBatches(conf_);
  batches.append_range(normalizationBatches(recursion, conf_));
  batches.append_range(optimizationBatches(none, recursion, kOnePass, conf_));
  std::vector<std::string> names;
  for (const RuleExecutor::Batch& batch : batches) {
    for (const Rule& rule : batch.rules) {
      if (isExcludable(rule.name()) && !std::ranges::contains(names, rule.name())) {
        names.push_back(rule.name());
      }
    }
  }
  return names;
}

PlanPtr Optimizer::execute(const PlanPtr& plan, QueryPlanningTracker* tracker) const {
  const absl::flat_hash_set<std::string> excluded = excludedRules(conf_);
  const auto executorOf = [&](Batches batches) {
    return makeExecutor(std::move(batches), excluded, conf_);
  };
  const auto fixedPoint = RuleExecutor::fixedPoint(conf_.get(conf::kOptimizerMaxIterations));

  RuleExecutor normalization({});
  const Rule normalizeSubqueries =
      recurseIntoSubqueries("NormalizeSubqueries", normalization, tracker);
  normalization = executorOf(normalizationBatches(normalizeSubqueries, conf_));

  const RuleExecutor heuristics = executorOf(heuristicBatches(fixedPoint));
  RuleExecutor optimization({});
  const Rule optimizeSubqueries =
      recurseIntoSubqueries("OptimizeSubqueries", optimization, tracker);
  optimization = executorOf(optimizationBatches(heuristics, optimizeSubqueries, fixedPoint, conf_));
  const PlanPtr query = executorOf(queryBatches(conf_)).execute(plan, tracker);
  return optimization.execute(normalization.execute(query, tracker), tracker);
}

}  // namespace cerium
