#include "catalyst/plans/basic_operators.h"
#include "catalyst/support/plan_test.h"

namespace cerium {
namespace {

TEST(PullOutNondeterministic, ComputesAKeyOnceBelowItsOperator) {
  for (const std::string_view sql :
       {"SELECT i FROM t ORDER BY rand(1) + i", "SELECT count(*) FROM t GROUP BY rand(1) + i"}) {
    const PlanPtr plan = analyze("t(i INT)", sql);
    EXPECT_EQ(plan->output().size(), 1) << sql;
    int computed = 0;
    plan->forEach([&](const LogicalPlan& node) {
      for (const ExprPtr& expression : node.expressions()) {
        if (expression->deterministic()) continue;
        EXPECT_TRUE(node.is<Project>()) << sql;
        ++computed;
      }
    });
    EXPECT_EQ(computed, 1) << sql;
  }
}

}  // namespace
}  // namespace cerium
