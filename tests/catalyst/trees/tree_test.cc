#include <gtest/gtest.h>

#include "base/condition.h"
#include "base/large_stack.h"
#include "catalyst/expressions/builders.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "catalyst/rules/rule_executor.h"

namespace cerium::builders {
namespace {

PlanPtr filterOn(const ExprPtr& condition, const PlanPtr& child = make<OneRowRelation>()) {
  return make<Filter>(condition, child);
}

PlanPtr isBelow(int32_t bound) { return filterOn(less(integer(0), integer(bound))); }

/// Takes 1 from each positive literal.
Rule countDown() {
  return Rule::expressionsUp("CountDown", [](const Literal& constant) -> Rewrite {
    if (constant.value.asInt64() == 0) return kNoChange;
    return integer(static_cast<int32_t>(constant.value.asInt64()) - 1);
  });
}

TEST(TreeNode, EqualityCoversEveryFieldButNotTheOrigin) {
  const ExprPtr sum = plus(column("a", 1), integer(1));
  const ExprPtr placed = plus(column("a", 1), integer(1))->withOrigin({.planId = 7});
  EXPECT_TRUE(sum->equals(*placed));
  EXPECT_EQ(sum->hash(), placed->hash());
  EXPECT_FALSE(sum->equals(*plus(column("a", 2), integer(1))));
  EXPECT_FALSE(sum->equals(*sum->to<BinaryArithmetic>().with(
      [](BinaryArithmetic& copy) { copy.evalMode = EvalMode::kLegacy; })));
}

TEST(TreeNode, ATransformSharesWhatItLeavesAlone) {
  const ExprPtr tree = less(plus(column("a", 1), column("b", 2)), integer(1));
  EXPECT_EQ(tree->transformUp([](const Literal&) -> Rewrite { return integer(1); }), tree);
  const ExprPtr changed = tree->transformUp([](const Literal&) -> Rewrite { return integer(2); });
  EXPECT_EQ(changed->toString(), "((a#1 + b#2) < 2)");
  EXPECT_EQ(changed->children()[0], tree->children()[0]);
}

TEST(TreeNode, TraversalsRunInTheirOrder) {
  const ExprPtr tree = plus(plus(integer(1), integer(2)), integer(3));
  std::string visits;
  const auto record = [&](const Expression& node) -> Rewrite {
    visits += node.isLeaf() ? node.toString() : "+";
    return kNoChange;
  };
  tree->transformDown(record);
  visits += " ";
  tree->transformUp(record);
  EXPECT_EQ(visits, "++123 12+3+");
}

TEST(TreeNode, AReplacementTakesTheOriginUnlessItIsShared) {
  const ExprPtr tree = make<Not>(make<IsNull>(integer(1)))->withOrigin({.planId = 7});
  const ExprPtr fresh = tree->transformDown(
      [](const Not&, const IsNull& test) -> Rewrite { return make<IsNotNull>(test.child); });
  EXPECT_EQ(fresh->origin().planId, 7);
  const ExprPtr child = tree->transformDown([](const Not& node) -> Rewrite { return node.child; });
  EXPECT_TRUE(child->origin().empty());
}

TEST(TreeNode, PatternsCoverSubqueriesButTraversalsStayOutOfThem) {
  const PlanPtr plan = filterOn(make<Exists>(isBelow(3)));
  EXPECT_TRUE(plan->mayContain<BinaryComparison>());
  EXPECT_EQ(plan->collect<Filter>().size(), 1);
  EXPECT_EQ(countDown().apply(plan), plan);
}

TEST(TreeNode, ATreePastTheDepthLimitIsRefusedAndFreed) {
  const auto build = [] {
    ExprPtr tree = booleanLiteral(true);
    for (int depth = 0; depth < kMaxDepth; ++depth) tree = make<Not>(tree);
  };
  EXPECT_EQ(conditionRaisedBy(build), "FAILED_TO_PARSE_TOO_COMPLEX");
}

PlanPtr run(RuleExecutor::Strategy strategy, const PlanPtr& plan,
            RuleExecutor::Validator validator = nullptr) {
  return RuleExecutor({{"Test", strategy, {countDown()}}}, std::move(validator)).execute(plan);
}

TEST(RuleExecutor, StopsAtTheFixedPointOrTheLimit) {
  EXPECT_TRUE(run(RuleExecutor::once(), isBelow(5))->equals(*isBelow(4)));
  EXPECT_TRUE(run(RuleExecutor::fixedPoint(3), isBelow(5))->equals(*isBelow(2)));
  EXPECT_TRUE(run(RuleExecutor::fixedPoint(100), isBelow(5))->equals(*isBelow(0)));
  EXPECT_EQ(conditionRaisedBy([] { run(RuleExecutor::fixedPointPerOperator(3), isBelow(5)); }),
            "INTERNAL_ERROR");
}

TEST(RuleExecutor, SettlesAChildBeforeItsParentIsSeen) {
  int numChecked = 0;
  const Rule check = Rule::bottomUp("Check", [&](const Filter&, const Filter& child) -> Rewrite {
    EXPECT_TRUE(child.equals(*isBelow(0)));
    ++numChecked;
    return kNoChange;
  });
  RuleExecutor({{"Test", RuleExecutor::fixedPointPerOperator(10), {check, countDown()}}})
      .execute(filterOn(less(integer(0), integer(1)), isBelow(5)));
  EXPECT_EQ(numChecked, 2);
}

TEST(RuleExecutor, ValidatesChangesAndIdempotence) {
  const auto conditionWith = [](std::optional<std::string> fault, int32_t bound) {
    return conditionRaisedBy([&] {
      run(RuleExecutor::once(), isBelow(bound),
          [&](const QueryPlan&, const QueryPlan&) { return fault; });
    });
  };
  EXPECT_EQ(conditionWith("broken", 1), "PLAN_VALIDATION_FAILED_RULE_IN_BATCH");
  EXPECT_EQ(conditionWith("broken", 0), "no error");
  EXPECT_EQ(conditionWith(std::nullopt, 1), "no error");
  EXPECT_EQ(conditionWith(std::nullopt, 2), "INTERNAL_ERROR");
}

TEST(QueryPlanningTracker, CountsRunsAndThoseThatChangeThePlan) {
  QueryPlanningTracker tracker;
  const RuleExecutor executor({{"Test", RuleExecutor::fixedPoint(100), {countDown()}}});
  tracker.measurePhase(QueryPlanningTracker::kOptimization,
                       [&] { return executor.execute(isBelow(3), &tracker); });
  EXPECT_EQ(tracker.rules().at("CountDown").numInvocations, 4);
  EXPECT_EQ(tracker.rules().at("CountDown").numEffectiveInvocations, 3);
  EXPECT_TRUE(tracker.phases().contains("optimization"));
}

}  // namespace
}  // namespace cerium::builders
