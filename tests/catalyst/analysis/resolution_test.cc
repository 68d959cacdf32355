#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/support/plan_test.h"

namespace cerium {
namespace {

constexpr std::string_view kTables =
    "t(a INT, b INT), u(a INT, c STRING), n(k INT NOT NULL), db.x(y INT)";

void expectAnalyzed(std::string_view sql, std::string_view plan) {
  SCOPED_TRACE(sql);
  expectPlan(*withoutSubqueryAliases(analyze(kTables, sql)), plan);
}

std::string namesOf(const PlanPtr& plan) { return formatAll(plan->output(), Notation::kSql); }

std::string namesOf(std::string_view sql) { return namesOf(analyze(kTables, sql)); }

TEST(ResolveRelations, GivesEachUseFreshIds) {
  expectPlan(*analyze(kTables, "SELECT l.a, r.a FROM t l JOIN t r ON l.a = r.b"), R"(
      Project [a#1, a#2]
      +- Join Inner, (a#1 = b#3)
         :- SubqueryAlias l
         :  +- SubqueryAlias t
         :     +- LocalRelation <empty>, [a#1, b#4]
         +- SubqueryAlias r
            +- SubqueryAlias t
               +- LocalRelation <empty>, [a#2, b#3])");
}

TEST(ResolveTempViews, RenewsIdsInSubqueriesAndCtes) {
  TestCatalog catalog(kTables);
  catalog.addTempView("v", "WITH w AS (SELECT k FROM n) SELECT (SELECT k) AS s FROM w");
  expectPlan(*withoutSubqueryAliases(analyze(catalog, "SELECT * FROM v, v")), R"(
      Project [s#1, s#2]
      +- Join Inner
         :- WithCTE
         :  :- CTERelationDef 1, false
         :  :  +- Project [k#3]
         :  :     +- LocalRelation <empty>, [k#3]
         :  +- Project [scalar-subquery#4 [k#5] AS s#1]
         :     :  +- Project [outer(k#5) AS k#6]
         :     :     +- OneRowRelation
         :     +- CTERelationRef 1, true, [k#5], false, false
         +- WithCTE
            :- CTERelationDef 2, false
            :  +- Project [k#7]
            :     +- LocalRelation <empty>, [k#7]
            +- Project [scalar-subquery#8 [k#9] AS s#2]
               :  +- Project [outer(k#9) AS k#10]
               :     +- OneRowRelation
               +- CTERelationRef 2, true, [k#9], false, false)");
}

TEST(ResolveTempViews, ComeBeforeTables) {
  TestCatalog catalog(kTables);
  catalog.addTempView("t", "SELECT 1 AS one");
  EXPECT_EQ(namesOf(analyze(catalog, "SELECT t.* FROM t")), "one");
}

TEST(WithFreshIds, KeepsWhatComesFromOutside) {
  const PlanPtr plan =
      analyze(kTables, "SELECT k FROM n WHERE EXISTS (SELECT 1 FROM t WHERE a = k)");
  const PlanPtr inner = &plan->children()[0]->innerChildren()[0]->to<LogicalPlan>();
  expectPlan(*withoutSubqueryAliases(make<Union>(Plans{inner, withFreshIds(inner)})), R"(
      Union false, false
      :- Project [1 AS 1#1]
      :  +- Filter (a#2 = outer(k#3))
      :     +- LocalRelation <empty>, [a#2, b#4]
      +- Project [1 AS 1#5]
         +- Filter (a#6 = outer(k#3))
            +- LocalRelation <empty>, [a#6, b#7])");
}

TEST(CTESubstitution, SharesOneDefinition) {
  expectAnalyzed("WITH w AS (SELECT k FROM n) SELECT * FROM w, w", R"(
      WithCTE
      :- CTERelationDef 1, false
      :  +- Project [k#1]
      :     +- LocalRelation <empty>, [k#1]
      +- Project [k#2, k#3]
         +- Join Inner
            :- CTERelationRef 1, true, [k#2], false, false
            +- CTERelationRef 1, true, [k#3], false, false)");
}

TEST(CTESubstitution, TakesTheInnermostEarlierDefinition) {
  EXPECT_EQ(namesOf("WITH t AS (SELECT b FROM t) SELECT * FROM t"), "b");
  EXPECT_EQ(namesOf("WITH w AS (SELECT 1 p) SELECT * FROM (WITH w AS (SELECT 2 q) TABLE w), w"),
            "q, p");
  EXPECT_EQ(namesOf("WITH w AS (SELECT 1 p), v(q) AS (SELECT p FROM w) SELECT * FROM V"), "q");
  EXPECT_EQ(namesOf("WITH w AS (SELECT 1 p) SELECT (SELECT p FROM w) AS s"), "s");
  EXPECT_EQ(namesOf("WITH w AS (SELECT k, k FROM n) SELECT k FROM w"), "k");
}

TEST(ResolveTableValuedFunctions, MakesARange) {
  expectAnalyzed("SELECT * FROM range(1, 2 * 5, '3', 2)", R"(
      Project [id#1L]
      +- Range (1, 10, step=3, splits=Some(2)))");
}

TEST(ResolveInlineTables, WidensEachColumn) {
  const PlanPtr plan = analyze("", "VALUES (1, 'x', 1), (2.5, NULL, 2L) AS v(p, q, r)");
  EXPECT_EQ(plan->schema(), (Schema{{"p", DataType::decimal(11, 1), false},
                                    {"q", kStringType, true},
                                    {"r", kLongType, false}}));
  EXPECT_EQ(plan->maxRows(), 2);
}

TEST(ResolveInlineTables, LeavesTheClockToEachRun) {
  expectAnalyzed("VALUES (current_date)", R"(
      Project [current_date() AS col1#1]
      +- OneRowRelation)");
}

TEST(ResolveReferences, FollowsQualifiersAndKeepsTheSpelling) {
  EXPECT_EQ(namesOf("SELECT u.*, T.B, * FROM t, u"), "a, c, B, a, b, a, c");
  EXPECT_EQ(namesOf("SELECT db.x.y, x.y, db.x.* FROM db.x"), "y, y, y");
  EXPECT_EQ(namesOf("SELECT coalesce(*) FROM t WHERE 1 IN (*)"), "coalesce(a, b)");
}

TEST(ResolveReferences, CanTellCasesApart) {
  SqlConf conf;
  conf.set(conf::kCaseSensitive.key, "true");
  const PlanPtr plan = analyze("", "SELECT A FROM (SELECT 1 AS a, 'x' AS A)", conf);
  EXPECT_EQ(plan->output()[0]->type, kStringType);
}

TEST(ResolveReferences, SeparatesTheSidesOfASelfJoin) {
  const PlanPtr side = withoutSubqueryAliases(analyze(kTables, "SELECT k FROM n"));
  expectPlan(*SimpleAnalyzer().executeAndCheck(make<Join>(side, side)), R"(
      Join Inner
      :- Project [k#1]
      :  +- LocalRelation <empty>, [k#1]
      +- Project [k#2]
         +- LocalRelation <empty>, [k#2])");
}

TEST(ResolveMissingReferences, SortsByAColumnThatIsNotSelected) {
  expectAnalyzed("SELECT a AS x FROM t ORDER BY b, x", R"(
      Project [x#1]
      +- Sort [b#2 ASC NULLS FIRST, x#1 ASC NULLS FIRST], true
         +- Project [a#3 AS x#1, b#2]
            +- LocalRelation <empty>, [a#3, b#2])");
}

TEST(ResolveAliases, NamesAColumnByItsText) {
  EXPECT_EQ(namesOf("SELECT a + 1L, CAST(a AS STRING), CAST(1 AS STRING), 'x', int(b) FROM t"),
            "(a + 1), a, CAST(1 AS STRING), x, b");
  EXPECT_EQ(namesOf("SELECT count(*), sum(DISTINCT a) FROM t"), "count(1), sum(DISTINCT a)");
  EXPECT_EQ(namesOf("SELECT NVL(a, 0), a BETWEEN 1 AND b, isnull(a), current_date FROM t"),
            "nvl(a, 0), between(a, 1, b), (a IS NULL), current_date()");
}

TEST(ResolveOrdinalInOrderByAndGroupBy, CountsInTheSelectList) {
  expectAnalyzed("SELECT a + 1 AS x, max(b) FROM t GROUP BY 1 ORDER BY 2 DESC", R"(
      Sort [max(b)#1 DESC NULLS LAST], true
      +- Aggregate [(a#2 + 1)], [(a#2 + 1) AS x#3, max(b#4) AS max(b)#1]
         +- LocalRelation <empty>, [a#2, b#4])");
}

TEST(ResolveAggAliasInGroupBy, YieldsToAColumn) {
  expectAnalyzed("SELECT a + 1 AS x, 0 AS b FROM t GROUP BY x, b", R"(
      Aggregate [(a#1 + 1), b#2], [(a#1 + 1) AS x#3, 0 AS b#4]
      +- LocalRelation <empty>, [a#1, b#2])");
}

TEST(GlobalAggregates, NeedsNoGroupBy) {
  expectAnalyzed("SELECT max(k) + 1 AS x FROM n", R"(
      Aggregate [(max(k#1) + 1) AS x#2]
      +- LocalRelation <empty>, [k#1])");
}

TEST(ResolveAggregateFunctions, AddsOnlyWhatTheSelectListLacks) {
  expectAnalyzed("SELECT max(b) AS m FROM t GROUP BY a HAVING max(b) > min(b) + a", R"(
      Project [m#1]
      +- Filter (m#1 > (min(b)#2 + a#3))
         +- Aggregate [a#3], [max(b#4) AS m#1, min(b#4) AS min(b)#2, a#3]
            +- LocalRelation <empty>, [a#3, b#4])");
}

TEST(ResolveAggregateFunctions, HavingPrefersAKeyAndOrderByAnAlias) {
  expectAnalyzed("SELECT max(b) AS a FROM t GROUP BY a HAVING a > 0", R"(
      Project [a#1]
      +- Filter (a#2 > 0)
         +- Aggregate [a#2], [max(b#3) AS a#1, a#2]
            +- LocalRelation <empty>, [a#2, b#3])");
  expectAnalyzed("SELECT max(b) AS a FROM t GROUP BY a ORDER BY a", R"(
      Sort [a#1 ASC NULLS FIRST], true
      +- Aggregate [a#2], [max(b#3) AS a#1]
         +- LocalRelation <empty>, [a#2, b#3])");
}

TEST(ResolveAggregateFunctions, SortsThroughHaving) {
  expectAnalyzed("SELECT max(b) AS m FROM t GROUP BY a + 1 HAVING m > 0 ORDER BY 1 + a", R"(
      Project [m#1]
      +- Sort [(1 + a)#2 ASC NULLS FIRST], true
         +- Filter (m#1 > 0)
            +- Aggregate [(a#3 + 1)], [max(b#4) AS m#1, (1 + a#3) AS (1 + a)#2]
               +- LocalRelation <empty>, [a#3, b#4])");
}

TEST(ResolveSubquery, PrefersItsOwnColumns) {
  expectAnalyzed("SELECT b FROM t WHERE EXISTS (SELECT c FROM u WHERE a = b)", R"(
      Project [b#1]
      +- Filter exists#2 [b#1]
         :  +- Project [c#3]
         :     +- Filter (a#4 = outer(b#1))
         :        +- LocalRelation <empty>, [a#4, c#3]
         +- LocalRelation <empty>, [a#5, b#1])");
}

TEST(UpdateOuterReferences, LeavesAnOuterAggregateToTheEnclosingQuery) {
  expectAnalyzed("SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT k FROM n WHERE k = max(b))", R"(
      Project [a#1]
      +- Filter exists#2 [max(b)#3]
         :  +- Project [k#4]
         :     +- Filter (k#4 = outer(max(b)#3))
         :        +- LocalRelation <empty>, [k#4]
         +- Aggregate [a#1], [a#1, max(b#5) AS max(b)#3]
            +- LocalRelation <empty>, [a#1, b#5])");
}

TEST(ResolveNaturalAndUsingJoin, ShowsEachKeyOnce) {
  EXPECT_EQ(namesOf("SELECT * FROM u NATURAL JOIN t"), "a, c, b");
  EXPECT_EQ(namesOf("SELECT * FROM u LEFT SEMI JOIN t USING (a)"), "a, c");
  EXPECT_EQ(namesOf("SELECT u.* FROM t JOIN u USING (a)"), "a, c");
  expectAnalyzed("SELECT a FROM t FULL JOIN u USING (a)", R"(
      Project [a#1]
      +- Project [coalesce(a#2, a#3) AS a#1, b#4, c#5]
         +- Join FullOuter, (a#2 = a#3)
            :- LocalRelation <empty>, [a#2, b#4]
            +- LocalRelation <empty>, [a#3, c#5])");
}

TEST(AddMetadataColumns, ReachesAHiddenKeyWithoutShowingIt) {
  expectAnalyzed("SELECT * FROM t LEFT JOIN u USING (a) WHERE u.a IS NULL", R"(
      Project [a#1, b#2, c#3]
      +- Project [a#1, b#2, c#3]
         +- Filter isnull(a#4)
            +- Project [a#1, b#2, c#3, a#4]
               +- Join LeftOuter, (a#1 = a#4)
                  :- LocalRelation <empty>, [a#1, b#2]
                  +- LocalRelation <empty>, [a#4, c#3])");
  EXPECT_EQ(namesOf("SELECT b FROM t JOIN u USING (a) JOIN t v USING (a, b) ORDER BY u.a, v.a"),
            "b");
}

TEST(WidenSetOperationTypes, CastsTheNarrowerInputs) {
  expectAnalyzed("SELECT k FROM n UNION ALL SELECT 1L AS one", R"(
      Union false, false
      :- Project [cast(k#1 as bigint) AS k#2L]
      :  +- Project [k#1]
      :     +- LocalRelation <empty>, [k#1]
      +- Project [1 AS one#3L]
         +- OneRowRelation)");
}

TEST(ResolveUnion, TellsRepeatedColumnsApart) {
  EXPECT_EQ(analyze(kTables, "SELECT k, k FROM n UNION ALL SELECT a, b FROM t")->outputSet().size(),
            2);
}

TEST(UpdateAttributeNullability, FollowsAnOuterJoin) {
  const PlanPtr padded = analyze(kTables, "SELECT k FROM n");
  const PlanPtr join = make<Join>(analyze(kTables, "TABLE t"), padded, JoinType::kLeftOuter);
  const PlanPtr plan = make<Project>(toExpressions(padded->output()), join);
  EXPECT_TRUE(SimpleAnalyzer().executeAndCheck(plan)->output()[0]->mayBeNull);
}

TEST(CleanupAliases, KeepsOnlyTheOutermost) {
  const ExprPtr inner = make<Alias>(parseExpression("1", {}), "inner");
  const PlanPtr plan =
      make<Project>(Expressions{make<Alias>(inner, "x")}, analyze(kTables, "TABLE n"));
  EXPECT_TRUE(planText(*SimpleAnalyzer().executeAndCheck(plan)).starts_with("Project [1 AS x#1]"));
}

TEST(Analyzer, SettlesADeepExpressionAndManyCtes) {
  std::string sum = "a";
  std::string ctes = "WITH w0 AS (SELECT a FROM t)";
  for (int i = 1; i <= 300; ++i) {
    sum = fmt::format("coalesce({}, 1L) + 1", sum);
    ctes += fmt::format(", w{} AS (SELECT a + 1 AS a FROM w{})", i, i - 1);
  }
  const PlanPtr plan = analyze(kTables, fmt::format("{} SELECT {} AS x FROM w300", ctes, sum));
  EXPECT_EQ(plan->output()[0]->type, kLongType);
  EXPECT_TRUE(plan->analyzed());
}

}  // namespace
}  // namespace cerium
