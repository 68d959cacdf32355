#include "catalyst/optimizer/rule_test.h"
#include "catalyst/optimizer/subquery_rules.h"

namespace cerium {
namespace {

TEST(MergeScalarSubqueries, MakesAStructOfTheValues) {
  expectRewrite(mergeScalarSubqueries(),
                "SELECT (SELECT min(a) FROM t) AS p, (SELECT max(b) FROM t) AS q", R"(
      Project [scalar-subquery#1 []._1 AS p#2, scalar-subquery#1 []._2 AS q#3]
      :  :- Project [named_struct(_1, _1#4, _2, _2#5) AS mergedValue#6]
      :  :  +- Aggregate [min(a#7) AS _1#4, max(b#8) AS _2#5]
      :  :     +- LocalRelation <empty>, [a#7, b#8]
      :  +- Project [named_struct(_1, _1#4, _2, _2#5) AS mergedValue#6]
      :     +- Aggregate [min(a#7) AS _1#4, max(b#8) AS _2#5]
      :        +- LocalRelation <empty>, [a#7, b#8]
      +- OneRowRelation)");
}

TEST(MergeScalarSubqueries, GivesEachCallItsOwnFilter) {
  expectRewrite(mergeScalarSubqueries(),
                "SELECT * FROM (SELECT sum(b) AS p FROM t WHERE a = 1 AND b > 0), (SELECT sum(b) "
                "AS q FROM t WHERE b > 0 AND a = 2)",
                R"(
      Project [p#1L, q#2L]
      +- Project [_1#3L AS p#1L, _2#4L AS q#2L]
         +- Aggregate [sum(b#5) FILTER (WHERE (a#6 = 1)) AS _1#3L, sum(b#5) FILTER (WHERE (a#6 = 2)) AS _2#4L]
            +- Filter ((b#5 > 0) AND ((a#6 = 1) OR (a#6 = 2)))
               +- LocalRelation <empty>, [a#6, b#5])");
}

TEST(MergeScalarSubqueries, GroupsTheSameDistinctCallsByFilter) {
  expectRewrite(mergeScalarSubqueries(),
                "SELECT * FROM (SELECT count(DISTINCT b) AS p FROM t WHERE a = 1), (SELECT "
                "count(DISTINCT b) AS q FROM t WHERE a = 2)",
                R"(
      Project [p#1L, q#2L]
      +- Project [_1#3L AS p#1L, _2#4L AS q#2L]
         +- Aggregate [coalesce(first(count(DISTINCT b)#5L, false) FILTER (WHERE (gid#6 = 0)), 0) AS _1#3L, coalesce(first(count(DISTINCT b)#5L, false) FILTER (WHERE (gid#6 = 1)), 0) AS _2#4L]
            +- Aggregate [gid#6], [gid#6, count(distinct b#7) AS count(DISTINCT b)#5L]
               +- Filter isnotnull(gid#6)
                  +- Expand [[b#7, if ((a#8 = 1)) 0 else null], [b#7, if ((a#8 = 2)) 1 else null]], [b#7, gid#6]
                     +- Filter ((a#8 = 1) OR (a#8 = 2))
                        +- LocalRelation <empty>, [a#8, b#7])");
}

TEST(MergeScalarSubqueries, LeftJoinsATableThatOnlyOneReads) {
  expectRewrite(mergeScalarSubqueries(),
                "SELECT * FROM (SELECT sum(id) AS p FROM range(999) WHERE id < 9L), (SELECT "
                "sum(id) AS q FROM range(999), range(5) r(k) WHERE id < 9L AND id = k)",
                R"(
      Project [p#1L, q#2L]
      +- Project [_1#3L AS p#1L, _2#4L AS q#2L]
         +- Aggregate [sum(id#5L) FILTER (WHERE (coalesce(match_number#6, 1) = 1)) AS _1#3L, sum(id#5L) FILTER (WHERE isnotnull(match_number#6)) AS _2#4L]
            +- Join LeftOuter, (id#5L = id#7L)
               :- Filter (id#5L < 9)
               :  +- Range (0, 999, step=1)
               +- Window [row_number() windowspecdefinition(id#7L, specifiedwindowframe(RowFrame, unboundedpreceding$(), currentrow$())) AS match_number#6], [id#7L]
                  +- Range (0, 5, step=1))");
}

TEST(MergeScalarSubqueries, LeavesWhatIsNotOneRowOverTheSameTables) {
  expectNoRewrite(mergeScalarSubqueries(), "SELECT (SELECT min(a) FROM t), (SELECT min(x) FROM u)");
  expectNoRewrite(mergeScalarSubqueries(),
                  "SELECT (SELECT min(a) FROM t), (SELECT max(a) FROM t GROUP BY b)");
  expectNoRewrite(mergeScalarSubqueries(),
                  "SELECT (SELECT min(a) FROM t), (SELECT max(a) FROM t, v WHERE a < z)");
  expectNoRewrite(
      mergeScalarSubqueries(),
      "SELECT * FROM (SELECT min(a) AS p FROM t) LEFT JOIN (SELECT max(a) AS q FROM t) ON p < q");
}

TEST(MergeScalarSubqueries, LeavesEqualSubqueriesToReuse) {
  expectNoRewrite(mergeScalarSubqueries(), "SELECT (SELECT min(a) FROM t), (SELECT min(a) FROM t)");
}

TEST(MergeScalarSubqueries, LeavesFiltersThatCanThrowOrDraw) {
  expectNoRewrite(
      mergeScalarSubqueries(),
      "SELECT (SELECT min(b) FROM t WHERE a + 1 = 2), (SELECT max(b) FROM t WHERE a = 2)");
  expectNoRewrite(mergeScalarSubqueries(),
                  "SELECT (SELECT min(a) FROM t WHERE rand(1) < 0.5), (SELECT max(a) FROM t WHERE "
                  "rand(1) < 0.5)");
}

TEST(MergeScalarSubqueries, LeavesPassesThatWouldSaveNothing) {
  expectNoRewrite(mergeScalarSubqueries(),
                  "SELECT (SELECT min(a) FROM t WHERE a > 1), (SELECT min(b) FROM t WHERE b > 1)");
  expectNoRewrite(mergeScalarSubqueries(),
                  "SELECT (SELECT count(*) FROM range(999) l(a), range(999) r(b) WHERE a = b), "
                  "(SELECT count(*) FROM range(999) l(a), range(999) r(b) WHERE a = 1)");
}

}  // namespace
}  // namespace cerium
