#include "catalyst/optimizer/nested_rules.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/update_fields.h"
#include "catalyst/optimizer/rule_test.h"

namespace cerium {
namespace {

constexpr std::string_view kNestedTable =
    "t(a INT, b INT, xs ARRAY<INT>, s STRUCT<p: INT, q: INT>)";

void expectNestedRewrite(const Rule& rule, std::string_view sql, std::string_view after = {}) {
  expectRewrite(rule, {.tables = kNestedTable, .sql = sql, .after = after});
}

std::string extracted(const std::string& expression) {
  const PlanPtr plan = analyze(kNestedTable, "SELECT " + expression + " AS result FROM t");
  return stripAlias(simplifyExtractValueOps().apply(plan)->expressions().front())->sql();
}

TEST(SimplifyExtractValueOps, TakesThePartFromWhereItIsBuilt) {
  EXPECT_EQ(extracted("named_struct('x', a, 'y', b).y"), "b");
  EXPECT_EQ(extracted("array(s, s).q"), "array(s.q, s.q)");
  EXPECT_EQ(extracted("array(a, b)[1]"), "b");
  EXPECT_EQ(extracted("map(1, a, 2, b)[2]"), "b");
  EXPECT_EQ(extracted("map(1, a, 2, b)[3]"), "NULL");
}

TEST(SimplifyExtractValueOps, LeavesWhatMayFail) {
  EXPECT_EQ(extracted("array(a, b)[2]"), "array(a, b)[2]");
  EXPECT_EQ(extracted("array(a, b)[a]"), "array(a, b)[a]");
  EXPECT_EQ(extracted("map(1, a, 1, b)[1]"), "map(1, a, 1, b)[1]");
  EXPECT_EQ(extracted("map(1, a, b, b)[1]"), "map(1, a, b, b)[1]");
}

TEST(InferFiltersFromGenerate, DropsTheRowsThatGenerateNothing) {
  expectNestedRewrite(inferFiltersFromGenerate(), "SELECT explode(xs) FROM t", R"(
      Project [col#1]
      +- Generate explode(xs#2), false, [col#1]
         +- Filter ((size(xs#2) > 0) AND isnotnull(xs#2))
            +- LocalRelation <empty>, [a#3, b#4, xs#2, s#5])");
  expectNestedRewrite(inferFiltersFromGenerate(), "SELECT explode_outer(xs) FROM t");
  expectNestedRewrite(inferFiltersFromGenerate(), "SELECT explode(reverse(xs)) FROM t");
  expectNestedRewrite(inferFiltersFromGenerate(),
                      "SELECT explode(ys) FROM (SELECT reverse(xs) AS ys FROM t)");
}

TEST(PushDownPredicates, CrossesAGenerateWithWhatReadsOnlyItsInput) {
  expectNestedRewrite(pushDownPredicates(),
                      "SELECT e FROM t LATERAL VIEW explode(xs) v AS e WHERE a > 1 AND e > 2", R"(
      Project [e#1]
      +- Filter (e#1 > 2)
         +- Generate explode(xs#2), false, v, [e#1]
            +- Filter (a#3 > 1)
               +- LocalRelation <empty>, [a#3, b#4, xs#2, s#5])");
  expectNestedRewrite(pushDownPredicates(),
                      "SELECT e FROM t LATERAL VIEW explode(xs) v AS e WHERE 1 DIV a > 0");
  expectNestedRewrite(pushDownPredicates(),
                      "SELECT e FROM t LATERAL VIEW explode(array(rand(1))) v AS e WHERE a > 1");
}

TEST(ColumnPruning, KeepsAGenerateFromRepeatingItsArray) {
  expectNestedRewrite(columnPruning(), "SELECT a, explode(xs) FROM t", R"(
      Project [a#1, col#2]
      +- Generate explode(xs#3), [1], false, [col#2]
         +- Project [a#1, xs#3]
            +- LocalRelation <empty>, [a#1, b#4, xs#3, s#5])");
}

TEST(ConstantFolding, LeavesALongArrayUnfolded) {
  expectNestedRewrite(constantFolding(), "SELECT sequence(1, 1000000) AS numbers FROM t");
}

/// Analyzes `change` of the struct column, and gives the optimized expression.
ExprPtr updatedStruct(absl::FunctionRef<ExprPtr(const ExprPtr&)> change, bool replace) {
  const PlanPtr table = analyze(kNestedTable, "SELECT s FROM t");
  PlanPtr plan = make<Project>(Expressions{make<Alias>(change(table->output()[0]), "r")}, table);
  plan = optimizeUpdateFields().apply(plan);
  if (replace) plan = replaceUpdateFieldsExpression().apply(plan);
  return stripAlias(plan->expressions().front());
}

ExprPtr withField(const ExprPtr& record, const std::string& name, int value) {
  return updateField(record, std::array{name}, literal(Value::ofInt(value)));
}

ExprPtr withoutField(const ExprPtr& record, const std::string& name) {
  return updateField(record, std::array{name}, nullptr);
}

TEST(OptimizeUpdateFields, MergesAChainAndKeepsAFieldsLastValue) {
  const auto setTwice = [](const ExprPtr& s) {
    return withField(withField(withField(s, "r", 1), "p", 2), "R", 3);
  };
  EXPECT_EQ(updatedStruct(setTwice, false)->sql(), "update_fields(s, WithField(3), WithField(2))");
  EXPECT_EQ(updatedStruct(setTwice, true)->sql(),
            "(IF((s IS NULL), NULL, named_struct(p, 2, q, s.q, R, 3)))");

  const auto dropAndSet = [](const ExprPtr& s) {
    return withField(withoutField(withField(s, "p", 1), "p"), "p", 2);
  };
  EXPECT_EQ(updatedStruct(dropAndSet, true)->sql(),
            "(IF((s IS NULL), NULL, named_struct(q, s.q, p, 2)))");
}

TEST(UpdateFields, NeedsAStructThatKeepsAField) {
  const ExprPtr s = analyze(kNestedTable, "SELECT s FROM t")->output()[0];
  EXPECT_EQ(withoutField(withoutField(s, "p"), "q")->checkInputDataTypes().value().subclass,
            "CANNOT_DROP_ALL_FIELDS");
  EXPECT_EQ(withField(literal(Value::ofInt(1)), "p", 1)->checkInputDataTypes().value().subclass,
            "UNEXPECTED_INPUT_TYPE");
}

}  // namespace
}  // namespace cerium
