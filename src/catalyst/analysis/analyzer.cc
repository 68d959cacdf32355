#include "catalyst/analysis/analyzer.h"

#include "catalyst/analysis/catalog_rules.h"
#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/check_collected_metrics.h"
#include "catalyst/analysis/check_subquery_settings.h"
#include "catalyst/analysis/check_time_type.h"
#include "catalyst/analysis/data_frame_rules.h"
#include "catalyst/analysis/duplicate_columns.h"
#include "catalyst/analysis/nested_rules.h"
#include "catalyst/analysis/python_rules.h"
#include "catalyst/analysis/resolve_alter_table.h"
#include "catalyst/analysis/resolve_delta_tables.h"
#include "catalyst/analysis/resolve_grouping_analytics.h"
#include "catalyst/analysis/resolve_hints.h"
#include "catalyst/analysis/resolve_lateral_column_aliases.h"
#include "catalyst/analysis/resolve_pivot.h"
#include "catalyst/analysis/resolve_python_table_functions.h"
#include "catalyst/analysis/resolve_tables.h"
#include "catalyst/analysis/row_level_rules.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/analysis/string_literal_coercion.h"
#include "catalyst/analysis/v2_write_rules.h"
#include "catalyst/analysis/window_rules.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {
namespace {

using namespace analysis;

/// These run once over the whole statement, with its subqueries.
std::vector<RuleExecutor::Batch> statementBatches(const AnalysisContext& context) {
  return {
      {"Substitution", RuleExecutor::once(), {cteSubstitution(context), windowsSubstitution()}},
      {"Deduplication", RuleExecutor::once(), {deduplicateRelations()}},
      {"Current Catalog", RuleExecutor::once(), {resolveCurrentLike(context)}},
      {"Disable Hints", RuleExecutor::once(), {disableHints(context)}},
      {"Hints", RuleExecutor::once(), {resolveJoinStrategyHints(context), resolveCoalesceHints()}},
      {"Simple Sanity Check", RuleExecutor::once(), {lookupFunctions(context)}},
      {"Remove Unresolved Hints", RuleExecutor::once(), {removeAllHints()}},
  };
}

/// Calls and casts depend on each other at every level of an expression, so their rules share one
/// traversal.
Rule resolveExpressions(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveExpressions", [&](const LogicalPlan& plan) -> Rewrite {
    if (plan.resolved() || !plan.childrenResolved()) return kNoChange;
    return plan.mapExpressions(context.resolveExpression);
  });
}

/// A position in ORDER BY counts the select list alone, unless a setting lets it count the columns
/// that the other keys add to that list.
Rule resolveReferencesBeforeOrdinals(const AnalysisContext& context) {
  constexpr ConfEntry<bool> kOrdinalsFirst{"spark.sql.prioritizeOrdinalResolutionInSort.enabled"};
  const bool ordinalsFirst = context.conf.get(kOrdinalsFirst);
  return Rule::bottomUp(
      "ResolveReferencesInSort", [&context, ordinalsFirst](const Sort& sort) -> Rewrite {
        if (ordinalsFirst || !sort.mayContain<UnresolvedOrdinal>()) return kNoChange;
        const Ptr<TreeNode> bound = resolveReferences(context).applyToOperator(sort);
        return resolveMissingReferences(context).applyToOperator(*bound);
      });
}

std::vector<Rule> expressionRules(const AnalysisContext& context) {
  return {
      resolveRegisteredFunctions(context),
      resolveRandomSeed(context),
      resolveHigherOrderFunctions(context),
      resolveFunctions(context),
      resolveExtractValue(context),
      resolveCreateNamedStruct(),
      resolveBinaryArithmetic(context),
      resolveUpCast(context),
      resolveWindowOrder(),
      resolveWindowFrame(),
      // Type coercion
      windowFrameCoercion(context),
      inConversion(context),
      promoteStrings(context),
      decimalPrecision(context),
      booleanEquality(context),
      functionArgumentConversion(context),
      caseWhenCoercion(context),
      ifCoercion(context),
      division(context),
      integralDivision(context),
      implicitTypeCasts(context),
      stringLiteralCoercion(context),
  };
}

/// These run over the main query, and over each subquery when resolution reaches it.
std::vector<RuleExecutor::Batch> queryBatches(AnalysisContext& context, int64_t maxIterations) {
  return {
      {"Resolution",
       RuleExecutor::fixedPointPerOperator(maxIterations),
       {
           // Tables
           eliminateUnions(),
           resolveWithCte(context),
           applyLimitAll(),
           resolveNamespace(context),
           resolveCatalogs(context),
           resolveTimeTravel(context),
           resolveTempViews(context),
           resolveTables(context),
           resolveDeltaTables(context),
           resolveRelations(context),
           resolvePartitionSpec(context),
           resolveV2Partitions(context),
           resolvePythonTableFunctions(context),
           resolveTableValuedFunctions(context),
           resolveInlineTables(context),
           resolveSubqueryColumnAliases(),
           resolveNaturalAndUsingJoin(context),
           resolveUnionByName(context),
           widenSetOperationTypes(context),
           resolveUnion(),
           // Writes
           resolveSessionCatalog(context),
           resolveV2InsertInto(context),
           resolveOverwriteOptions(context),
           resolveV2OutputRelation(context),
           resolveColumnDefaultInCommandInputQuery(context),
           resolveUserSpecifiedColumns(context),
           resolveInsertInto(context),
           resolveOutputRelation(context),
           // DELETE, UPDATE and MERGE
           resolveRowLevelCommandReferences(context),
           resolveRowLevelCommandAssignments(context),
           rewriteDeleteFromTable(context),
           rewriteUpdateTable(context),
           rewriteMergeIntoTable(context),
           moveCtesIntoCommand(),
           // Names. Where one could mean several things, the earlier rule decides.
           resolveMetadataColumns(),
           pushHavingBelowWindows(),
           resolveLambdaVariables(context),
           resolveSubquery(context),
           resolveDatasetColumns(context),
           resolveDataFrameDropColumns(context),
           resolveDeduplicate(context),
           resolveReferencesBeforeOrdinals(context),
           resolveOrdinalInOrderByAndGroupBy(),
           resolveAggregateFunctions(context),
           resolveReferences(context),
           resolveMissingReferences(context),
           resolveAggAliasInGroupBy(context),
           resolveGroupByAll(),
           resolveOrderByAll(),
           resolveOuterReferences(context),
           // Expressions, and what follows from them
           resolveExpressions(context),
           narrowAccumulators(),
           resolveWindowAggregates(context),
           timeWindowing(context),
           sessionWindowing(context),
           resolveAliases(context),
           resolveLateralColumnAliasReference(context),
           resolveGroupingAnalytics(),
           resolvePivot(context),
           resolveUnpivot(context),
           globalAggregates(),
           extractGenerator(),
           resolveGenerate(),
           addMetadataColumns(),
           extractWindowExpressions(),
       }},
      {"Post-Hoc Resolution",
       RuleExecutor::once(),
       {applyCharTypePadding(context), resolveNoopDropTable(context),
        resolveAlterTableChanges(context)}},
      {"Nondeterministic", RuleExecutor::once(), {pullOutNondeterministic()}},
      {"UpdateNullability", RuleExecutor::once(), {updateAttributeNullability()}},
      {"Subquery", RuleExecutor::once(), {updateOuterReferences()}},
      {"Lateral Column Aliases", RuleExecutor::once(), {liftLateralColumnAliases(context)}},
      {"Cleanup",
       RuleExecutor::once(),
       {removeHiddenOutput(), removeDuplicateMarks(), cleanupAliases()}},
  };
}

/// Applies the rules to each node that is not resolved, children first, until none changes it.
ExprPtr settle(const ExprPtr& expression, const std::vector<Rule>& rules) {
  if (expression->resolved()) return expression;
  ExprPtr node = expression->mapChildren([&](const ExprPtr& each) { return settle(each, rules); });
  if (node->resolved() || !(node->childrenResolved() || awaitsOnlyLambdas(*node))) return node;
  for (const Rule& rule : rules) {
    const Ptr<TreeNode> next = rule.applyToOperator(*node);
    if (next != node) return settle(&next->to<Expression>(), rules);
  }
  return node;
}

}  // namespace

Analyzer::Analyzer(const SessionCatalog& catalog, const SqlConf& conf)
    : catalog_(catalog), conf_(conf) {}

PlanPtr Analyzer::executeAndCheck(const PlanPtr& plan, QueryPlanningTracker* tracker) const {
  if (plan->analyzed()) return plan;
  AnalysisContext context{.catalog = catalog_,
                          .conf = conf_,
                          .resolver = {conf_.get(conf::kCaseSensitive)},
                          .evalContext = EvalContext::from(conf_)};
  const RuleExecutor forStatement(statementBatches(context));
  const RuleExecutor forQuery(queryBatches(context, conf_.get(conf::kAnalyzerMaxIterations)));
  const std::vector<Rule> forExpression = expressionRules(context);
  context.resolveQuery = [&](const PlanPtr& query) { return forQuery.execute(query, tracker); };
  context.resolveExpression = [&](const ExprPtr& each) { return settle(each, forExpression); };

  PlanPtr analyzed = context.resolveQuery(forStatement.execute(plan, tracker));
  checkAnalysis(*analyzed);
  checkCollectedMetrics(*analyzed);
  checkSubquerySettings(*analyzed, conf_);
  checkTimeType(*analyzed, conf_);
  analyzed->markAnalyzed();
  return analyzed;
}

}  // namespace cerium
