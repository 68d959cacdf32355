#include "catalyst/parser/parser.h"

#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include <random>

#include "base/large_stack.h"

namespace cerium {
namespace {

/// `expected` starts on a new line, and may be indented as a whole.
void expectPlan(std::string_view sql, std::string_view expected) {
  const size_t indent = expected.find_first_not_of(" \n") - 1;
  std::string text;
  for (const std::string_view line : absl::StrSplit(expected, '\n', absl::SkipEmpty())) {
    text += std::string(line.substr(indent)) + '\n';
  }
  EXPECT_EQ(parsePlan(sql, SqlConf())->treeString(), text) << sql;
}

std::string expressionOf(std::string_view sql) {
  return parseExpression(sql, SqlConf())->toString();
}

std::optional<Error> errorOf(std::string_view sql) {
  try {
    parsePlan(sql, SqlConf());
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

std::string conditionOf(std::string_view sql) {
  const std::optional<Error> error = errorOf(sql);
  return error ? error->condition() : "";
}

std::string repeat(std::string_view text, int times) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

TEST(Parser, StacksTheClausesOfASelect) {
  expectPlan(
      "SELECT DISTINCT a, count(*) FROM db.t WHERE b > 0 GROUP BY 1 HAVING a < 9 "
      "ORDER BY 2 DESC LIMIT 5 OFFSET 1",
      R"(
      'GlobalLimit 5
      +- 'LocalLimit 5
         +- 'Offset 1
            +- 'Sort [unresolvedordinal(2) DESC NULLS LAST], true
               +- 'Distinct
                  +- 'UnresolvedHaving ('a < 9)
                     +- 'Aggregate [unresolvedordinal(1)], ['a, unresolvedalias('count(1))]
                        +- 'Filter ('b > 0)
                           +- 'UnresolvedRelation [db, t], [], false)");
}

TEST(Parser, JoinsFromLeftToRight) {
  expectPlan("SELECT * FROM a, b x LEFT OUTER JOIN c USING (k) ANTI JOIN parquet.`d/e` ON p", R"(
      'Project [*]
      +- 'Join LeftAnti, 'p
         :- 'Join UsingJoin(LeftOuter, [k])
         :  :- 'Join Inner
         :  :  :- 'UnresolvedRelation [a], [], false
         :  :  +- 'SubqueryAlias x
         :  :     +- 'UnresolvedRelation [b], [], false
         :  +- 'UnresolvedRelation [c], [], false
         +- 'UnresolvedRelation [parquet, d/e], [], false)");
}

TEST(Parser, GathersARunOfUnionAll) {
  expectPlan("TABLE a UNION TABLE b UNION ALL TABLE c UNION ALL (TABLE d)", R"(
      'Union false, false
      :- 'Distinct
      :  +- 'Union false, false
      :     :- 'UnresolvedRelation [a], [], false
      :     +- 'UnresolvedRelation [b], [], false
      :- 'UnresolvedRelation [c], [], false
      +- 'UnresolvedRelation [d], [], false)");
}

TEST(Parser, BindsIntersectMoreTightlyThanUnionAndExcept) {
  expectPlan("TABLE a UNION ALL TABLE b MINUS TABLE c INTERSECT ALL TABLE d", R"(
      'Except false
      :- 'Union false, false
      :  :- 'UnresolvedRelation [a], [], false
      :  +- 'UnresolvedRelation [b], [], false
      +- 'Intersect All true
         :- 'UnresolvedRelation [c], [], false
         +- 'UnresolvedRelation [d], [], false)");
}

TEST(Parser, PutsTheFirstHintOutermostAndAllBelowTheOrder) {
  expectPlan("SELECT /*+ BROADCAST(t), COALESCE(2) */ a FROM t CLUSTER BY a", R"(
      'Sort ['a ASC NULLS FIRST], false
      +- 'RepartitionByExpression ['a]
         +- 'UnresolvedHint BROADCAST, ['t]
            +- 'UnresolvedHint COALESCE, [2]
               +- 'Project ['a]
                  +- 'UnresolvedRelation [t], [], false)");
}

TEST(Parser, FlattensNestedGroupingSets) {
  expectPlan("SELECT a FROM t GROUP BY a, CUBE((b, c), 1), GROUPING SETS (ROLLUP(d), (e) * 2)", R"(
      'Aggregate ['a, cube(('b, 'c), (unresolvedordinal(1))), groupingsets(('d), (), (('e * 2)))], ['a]
      +- 'UnresolvedRelation [t], [], false)");
}

TEST(Parser, FollowsThePrecedenceOfOperators) {
  EXPECT_EQ(expressionOf("a OR NOT b AND c = d + e * -f"),
            "('a OR (NOT 'b AND ('c = ('d + ('e * '$unary_minus('f))))))");
  EXPECT_EQ(expressionOf("a - b - c"), "(('a - 'b) - 'c)");
  EXPECT_EQ(expressionOf("a | b ^ c & d << e"), "'|('a, '^('b, '&('c, '<<('d, 'e))))");
  EXPECT_EQ(expressionOf("a NOT BETWEEN 1 AND 2 AND b"), "(NOT 'between('a, 1, 2) AND 'b)");
}

TEST(Parser, TellsAColumnNamedWithFromAQuery) {
  EXPECT_EQ(conditionOf("CREATE TABLE t (with INT) USING parquet"), "");
  EXPECT_EQ(conditionOf("SELECT (WITH c AS (SELECT 1) TABLE c)"), "");
}

TEST(Parser, ReadsNestedTypes) {
  EXPECT_EQ(
      parseDataType("map<string, array<struct<a: dec(5, 2), b interval day>>>").simpleString(),
      "map<string,array<struct<a:decimal(5,2),b:interval day>>>");
  EXPECT_EQ(parseTableSchema("a INT NOT NULL, `b c` VARCHAR(3) COMMENT 'text'"),
            (Schema{{"a", kIntegerType, false}, {"b c", kStringType}}));
}

TEST(Parser, PlacesEachNodeInTheText) {
  const ExprPtr sum = parseExpression("1 +\n  f(x) * 2 ", SqlConf());
  const Origin& product = sum->children()[1]->origin();
  EXPECT_EQ(product.fragment(), "f(x) * 2");
  EXPECT_EQ(product.line(), 2);
  EXPECT_EQ(product.column(), 3);
}

TEST(Parser, ShowsWhereTheSyntaxIsWrongAndWhatItExpected) {
  EXPECT_STREQ(errorOf("SELECT a\nFROM t JOIN u USING k").value().what(),
               "[PARSE_SYNTAX_ERROR] Syntax error at 'k': expected '('.\n"
               "== SQL (line 2, position 21) ==\n"
               "FROM t JOIN u USING k\n"
               "                    ^");
  EXPECT_EQ(conditionOf("SELECT 'open"), "PARSE_SYNTAX_ERROR");
  EXPECT_EQ(conditionOf("SELECT 1 /* /* */"), "UNCLOSED_BRACKETED_COMMENT");
  EXPECT_EQ(conditionOf(" -- nothing"), "PARSE_EMPTY_STATEMENT");
}

TEST(Parser, RefusesValidSyntaxByNameAndPlace) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"FROM t |> WHERE a", "|>"},
      {"SELECT TRANSFORM(a) USING 'cat' FROM t", "TRANSFORM"},
      {"SELECT * FROM IDENTIFIER(upper('t'))", "upper"},
      {"CALL local.system.expire_snapshots('t')", "CALL"}};
  for (const auto& [sql, place] : cases) {
    EXPECT_EQ(conditionOf(sql), "UNSUPPORTED_FEATURE.NOT_IMPLEMENTED") << sql;
    EXPECT_EQ(errorOf(sql).value().origin().fragment(), place);
  }
}

TEST(Parser, TakesDeepNestingAndRefusesDeeper) {
  if (__has_feature(thread_sanitizer)) GTEST_SKIP() << "TSan keeps a call stack of fixed size";
  const std::array<std::string_view, 3> shapes[] = {{"(", "1", ")"},
                                                    {"NOT ", "a", ""},
                                                    {"- ", "a", ""},
                                                    {"f(", "1", ")"},
                                                    {"1 + ", "1", ""},
                                                    {"a IN (", "1", ")"},
                                                    {"a[", "1", "]"},
                                                    {"(SELECT ", "1", ")"},
                                                    {"EXISTS (SELECT ", "1", ")"},
                                                    {"* FROM (SELECT ", "1", ")"},
                                                    {"CASE WHEN a THEN ", "1", " END"}};
  for (const auto& [open, middle, close] : shapes) {
    const auto nested = [&](int depth) {
      return "SELECT " + repeat(open, depth) + std::string(middle) + repeat(close, depth);
    };
    EXPECT_EQ(conditionOf(nested(10'000)), "") << open;
    EXPECT_EQ(conditionOf(nested(kMaxDepth + 1)), "FAILED_TO_PARSE_TOO_COMPLEX") << open;
  }
  EXPECT_EQ(conditionOf("SELECT a" + repeat(" OR a", 2 * kMaxDepth)), "");
}

TEST(Parser, BlamesAnyJumbleOfTokensOnAPlaceInIt) {
  const std::vector<std::string_view> words = absl::StrSplit(
      "SELECT FROM WHERE ( ( ) ) , , a . * - 1 1.e 'x' '\\u1' ' ` /* IN NOT INTERVAL DAY TO CASE "
      "WHEN AS JOIN VALUES WITH :: ARRAY < >> TRIM DATE SET ; é UNION LIKE ESCAPE /*+ */ [ ] -> => "
      "OVER ROWS WINDOW LATERAL VIEW PIVOT UNPIVOT FOR EXCEPT GROUP BY CUBE TABLESAMPLE IDENTIFIER",
      ' ');
  std::mt19937 random(1);
  for (int round = 0; round < 5'000; ++round) {
    std::string sql = round % 4 == 0 ? "EXPLAIN" : "SELECT";
    for (size_t i = random() % 8; i > 0; --i)
      sql += " " + std::string(words[random() % words.size()]);
    if (const std::optional<Error> error = errorOf(sql)) {
      ASSERT_NE(error->kind(), ErrorKind::kInternal) << sql;
      ASSERT_TRUE(error->origin().hasText()) << sql;
    }
  }
}

TEST(Parser, SplitsAScriptAtSemicolonsOutsideStringsAndComments) {
  const std::vector<Origin> statements =
      splitStatements("SELECT ';', `;` /* ; */;; -- ;\n\nSELECT 2 -- the end");
  ASSERT_EQ(statements.size(), 2);
  EXPECT_EQ(statements[0].fragment(), "SELECT ';', `;`");
  EXPECT_EQ(statements[1].fragment(), "SELECT 2");
  EXPECT_EQ(statements[1].line(), 3);
  EXPECT_TRUE(endsStatement("SELECT 1; -- done"));
  EXPECT_FALSE(endsStatement("SELECT 'a;"));
}

}  // namespace
}  // namespace cerium
