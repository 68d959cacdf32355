#pragma once

// The optimizer's rules, by file. Each is explained where it is defined.
//
// No rule may add an error: an expression that can throw never moves to where it would see a row
// that it did not see before. The exceptions are Spark's too. The sides of an equality that links
// two inputs of a join are computed for each of their rows, and a correlated subquery is computed
// for all keys at once.

#include "base/sql_conf.h"
#include "catalyst/rules/rule_executor.h"

namespace cerium {

// inline_cte.cc
Rule inlineCte(const SqlConf& conf);

// shared_ctes.cc
Rule pushdownPredicatesAndPruneColumnsForCteDef(const RuleExecutor& optimizer);
Rule updateCteRelationStats();

// finish_analysis.cc
Rule eliminateSubqueryAliases();
Rule evaluateLimitCounts();

// aggregates.cc
Rule replaceDistinctWithAggregate();
Rule eliminateDistinct();
Rule removeLiteralFromGroupExpressions();
Rule removeRepetitionFromGroupExpressions();
Rule pullOutGroupingExpressions();

// redundant_aggregates.cc
Rule removeRedundantAggregates();
Rule eliminateAggregateFilter();

// rewrite_distinct_aggregates.cc
Rule rewriteDistinctAggregates();

// rewrite_predicate_subquery.cc
Rule rewritePredicateSubquery();

// rewrite_correlated_scalar_subquery.cc
Rule rewriteCorrelatedScalarSubquery();

// constant_folding.cc
Rule constantFolding();
Rule constantPropagation();
Rule nullPropagation();

// boolean_simplification.cc
Rule booleanSimplification();

// simplify_expressions.cc
Rule simplifyConditionals();
Rule simplifyCasts();
Rule simplifyBinaryComparison();
Rule optimizeIn();
Rule likeSimplification();

// conditionals.cc
Rule replaceNullWithFalseInPredicate();
Rule simplifyConditionalsInPredicate();
Rule pushFoldableIntoBranches();

// foldable_propagation.cc
Rule foldablePropagation();

// unwrap_cast_in_binary_comparison.cc
Rule unwrapCastInBinaryComparison();

// filters.cc
Rule combineFilters();
Rule pruneFilters();

// push_down_predicates.cc
Rule pushDownPredicates();

// push_extra_predicate_through_join.cc
Rule pushExtraPredicateThroughJoin();

// infer_filters_from_constraints.cc
Rule inferFiltersFromConstraints();

// eliminate_outer_join.cc
Rule eliminateOuterJoin();

// push_down_left_semi_anti_join.cc
Rule pushDownLeftSemiAntiJoin();
Rule pushLeftSemiLeftAntiThroughJoin();

// unions.cc
Rule combineUnions();
Rule pushProjectionThroughUnion();

// limits.cc
Rule eliminateLimits();
Rule limitPushDown();

// eliminate_sorts.cc
Rule eliminateSorts();

// column_pruning.cc
Rule columnPruning();

// projects.cc
Rule collapseProject();
Rule removeNoopOperators();

// propagate_empty_relation.cc
Rule propagateEmptyRelation();

// reorder_join.cc
Rule reorderJoin();

// cost_based_join_reorder.cc
Rule costBasedJoinReorder();

// eager_aggregation.cc
Rule eagerAggregation();

// partition_pruning.cc
Rule partitionPruning();

// inject_runtime_filter.cc
Rule injectRuntimeFilter(const SqlConf& conf);

}  // namespace cerium
