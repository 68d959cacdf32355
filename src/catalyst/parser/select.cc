// One SELECT: its hints and its list, and how its clauses stack.

#include <absl/strings/ascii.h>

#include <ranges>

#include "catalyst/expressions/generator.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kLegacyHavingAsWhere{
    "spark.sql.legacy.parser.havingWithoutGroupByAsWhere"};

}  // namespace

PlanPtr AstBuilder::parseSelect(PlanPtr from) {
  const uint32_t start = mark();
  expect("SELECT");
  const std::vector<Hint> hints = parseHints();
  if (atSequence({"TRANSFORM", "("}) && atAny({"USING", "ROW"}, pastParentheses(1)) &&
      !atBoundary(pastParentheses(1) + 1)) {
    refuse("TRANSFORM with a script");
  }
  const bool distinct = accept("DISTINCT");
  if (!distinct && !atBoundary(1) && !atAny({"FROM", "."}, 1)) accept("ALL");
  Expressions selectList = parseSelectList();

  if (!from) from = accept("FROM") ? parseFrom() : PlanPtr(makeAt<OneRowRelation>(since(start)));
  PlanPtr plan = parseLateralViews(std::move(from));
  if (const uint32_t clause = mark(); accept("WHERE")) {
    const ExprPtr condition = parseExpression();
    plan = makeAt<Filter>(since(clause), condition, plan);
  }
  const bool grouped =
      atSequence({"GROUP", "BY"}) || (at("HAVING") && !conf().get(kLegacyHavingAsWhere));
  if (grouped) {
    Expressions grouping = acceptSequence({"GROUP", "BY"}) ? parseGroupBy() : Expressions{};
    plan = makeAt<Aggregate>(since(start), std::move(grouping), std::move(selectList), plan);
  } else {
    plan = makeAt<Project>(since(start), std::move(selectList), plan);
  }
  if (const uint32_t clause = mark(); accept("HAVING")) {
    const ExprPtr condition = parseExpression();
    plan = grouped ? PlanPtr(makeAt<UnresolvedHaving>(since(clause), condition, plan))
                   : PlanPtr(makeAt<Filter>(since(clause), condition, plan));
  }
  if (distinct) plan = makeAt<Distinct>(since(start), plan);
  plan = parseWindowClause(std::move(plan));
  for (const Hint& hint : hints | std::views::reverse) {
    plan = makeAt<UnresolvedHint>(hint.origin, hint.name, hint.parameters, plan);
  }
  return plan;
}

/// `/*+ a(1, t) b, c */ /*+ d */`
std::vector<AstBuilder::Hint> AstBuilder::parseHints() {
  std::vector<Hint> hints;
  while (accept("/*+")) {
    do {
      const uint32_t start = mark();
      Hint& hint = hints.emplace_back(Hint{.name = parseName("the name of a hint")});
      if (accept("(")) {
        do {
          hint.parameters.push_back(parsePostfix());
        } while (accept(","));
        expect(")");
      }
      hint.origin = since(start);
    } while (accept(",") || atName());
    expect("*/");
  }
  return hints;
}

Expressions AstBuilder::parseSelectList() {
  Expressions list;
  do {
    if (at("FROM") && atName(1) && !atAny({"AS", "FROM"}, 1) && !list.empty()) {
      // Spark reads `FROM t` as a column with an alias, so what follows decides its condition.
      if (atBoundary(2) || atAny({"WHERE", "GROUP", "ORDER", "LIMIT"}, 2)) {
        throw errors::trailingCommaInSelect().at(here());
      }
      fail("an expression after the comma");
    }
    ExprPtr item = parseNamedExpression();
    if (!item->is<Alias, UnresolvedAttribute, MultiAlias, Star>()) {
      item = makeAt<UnresolvedAlias>(item->origin(), item);
    }
    list.push_back(std::move(item));
  } while (accept(","));
  return list;
}

/// `LATERAL VIEW [OUTER] generator(arguments) table [[AS] column, ...]`, any number of times. As in
/// Spark, an AS that directly follows the call serves as the table's name.
PlanPtr AstBuilder::parseLateralViews(PlanPtr plan) {
  for (uint32_t start = mark(); acceptSequence({"LATERAL", "VIEW"}); start = mark()) {
    const bool outer = !at("(", 1) && accept("OUTER");
    const uint32_t callStart = mark();
    NameParts name = parseQualifiedName("a generator, such as explode");
    expect("(");
    Expressions arguments = parseArguments();
    const ExprPtr generator =
        makeAt<UnresolvedGenerator>(since(callStart), std::move(name), std::move(arguments));

    const NameParts table = {absl::AsciiStrToLower(parseName("a name for the view"))};
    std::vector<std::string> columns;
    if (accept("AS") || (atName() && !atClause() && !atPivot())) {
      do {
        columns.push_back(parseName("the name of a column"));
      } while (accept(","));
    }
    plan = makeAt<Generate>(since(start), generator, outer, table, std::move(columns), plan);
  }
  return plan;
}

}  // namespace cerium
