// The FROM clause: tables, subqueries, VALUES, table functions, and their joins.

#include <fmt/format.h>

#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {

/// As in Spark, a comma binds as tightly as JOIN does.
PlanPtr AstBuilder::parseFrom() {
  const uint32_t start = mark();
  PlanPtr plan = parseJoins(start, parseRelation());
  while (accept(",")) {
    const PlanPtr right = parseRelation();
    plan = parseJoins(start, makeAt<Join>(since(start), plan, right, JoinType::kInner));
  }
  return plan;
}

PlanPtr AstBuilder::parseJoins(uint32_t start, PlanPtr left) {
  while (true) {
    if (atAny({"PIVOT", "UNPIVOT"})) refuse(peek().spelling);
    const bool natural = accept("NATURAL");
    const std::optional<JoinType> type = acceptJoinType();
    if (!type && !natural && !at("JOIN")) return left;
    expect("JOIN");
    left = parseJoin(start, std::move(left), type.value_or(JoinType::kInner), natural);
  }
}

std::optional<JoinType> AstBuilder::acceptJoinType() {
  if (accept("INNER")) return JoinType::kInner;
  if (accept("CROSS")) return JoinType::kCross;
  if (accept("SEMI") || acceptSequence({"LEFT", "SEMI"})) return JoinType::kLeftSemi;
  if (accept("ANTI") || acceptSequence({"LEFT", "ANTI"})) return JoinType::kLeftAnti;
  std::optional<JoinType> outer;
  if (at("LEFT")) outer = JoinType::kLeftOuter;
  if (at("RIGHT")) outer = JoinType::kRightOuter;
  if (at("FULL")) outer = JoinType::kFullOuter;
  if (outer) {
    advance();
    accept("OUTER");
  }
  return outer;
}

PlanPtr AstBuilder::parseJoin(uint32_t start, PlanPtr left, JoinType type, bool natural) {
  PlanPtr right = parseRelation();
  if (natural && type == JoinType::kCross) {
    throw errors::incompatibleJoinTypes("NATURAL", "CROSS").at(since(start));
  }
  if (natural || accept("USING")) {
    const auto columns = natural ? std::nullopt : std::optional(parseNameList());
    return makeAt<UsingJoin>(since(start), std::move(left), std::move(right), type, columns);
  }
  const ExprPtr condition = accept("ON") ? parseExpression() : nullptr;
  return makeAt<Join>(since(start), std::move(left), std::move(right), type, condition);
}

PlanPtr AstBuilder::parseRelation() {
  const Nesting nesting(*this);
  const uint32_t start = mark();
  if (at("LATERAL")) refuse("LATERAL");
  if (at("STREAM") && at("(", 1)) refuse("streaming relations");
  if (at("VALUES") && !atBoundary(1) && !at(".", 1)) return parseInlineTable();

  PlanPtr relation;
  const bool subquery = atParenthesizedQuery();
  if (subquery) {
    relation = parseParenthesizedQuery();
  } else if (accept("(")) {
    relation = parseJoins(start, parseRelation());
    expect(")");
  } else {
    relation = parseNamedRelation();
  }
  if (atSequence({"TABLESAMPLE", "("})) refuse("TABLESAMPLE");
  TableAlias alias = parseTableAlias();
  if (subquery && !alias.name) alias.name = "__auto_generated_subquery_name";
  return withAlias(start, std::move(relation), std::move(alias));
}

PlanPtr AstBuilder::parseNamedRelation() {
  const uint32_t start = mark();
  NameParts name = parseQualifiedName("a table, a subquery or VALUES");
  if (accept("(")) {
    Expressions arguments = parseArguments();
    return makeAt<UnresolvedTableValuedFunction>(since(start), std::move(name),
                                                 std::move(arguments));
  }
  const size_t clause = at("FOR") ? 1 : 0;
  if (at("AS", clause + 1) && at("OF", clause + 2)) refuse("time travel");
  if (atSequence({"WITH", "("})) refuse("options on a table");
  return makeAt<UnresolvedRelation>(since(start), std::move(name));
}

PlanPtr AstBuilder::parseInlineTable() {
  const uint32_t start = mark();
  expect("VALUES");
  std::vector<Expressions> rows = {parseInlineRow()};
  while (accept(",")) rows.push_back(parseInlineRow());

  TableAlias alias = parseTableAlias();
  std::vector<std::string> names = std::exchange(alias.columns, {});
  if (names.empty()) {
    for (size_t i = 1; i <= rows.front().size(); ++i) names.push_back(fmt::format("col{}", i));
  }
  return withAlias(start,
                   makeAt<UnresolvedInlineTable>(since(start), std::move(names), std::move(rows)),
                   std::move(alias));
}

/// `(1, 'a')`, or one value. In `(1 + 2) * 3`, the parenthesis is no row's.
Expressions AstBuilder::parseInlineRow() {
  if (!at("(") || atParenthesizedQuery()) return {parseExpression()};
  const size_t after = pastParentheses();
  if (at(TokenKind::kSymbol, after) && !atBoundary(after) && !at("|>", after)) {
    return {parseExpression()};
  }
  advance();
  Expressions row = {stripAlias(parseNamedExpression())};
  while (accept(",")) row.push_back(stripAlias(parseNamedExpression()));
  if (!accept(")")) fail("',' or ')'");
  return row;
}

AstBuilder::TableAlias AstBuilder::parseTableAlias() {
  const bool explicitly = accept("AS");
  const bool neverAlias =
      atAny({"JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "NATURAL", "ON",
             "USING", "LATERAL", "UNION", "INTERSECT", "EXCEPT", "MINUS"});
  if (explicitly && neverAlias) fail("an alias");
  const bool pivot = atAny({"PIVOT", "UNPIVOT"}) && atAny({"(", "INCLUDE", "EXCLUDE"}, 1);
  if (!explicitly && (!atName() || neverAlias || pivot || atClause())) return {};
  TableAlias alias{.name = parseName("an alias")};
  if (at("(")) alias.columns = parseNameList();
  return alias;
}

PlanPtr AstBuilder::withAlias(uint32_t start, PlanPtr relation, TableAlias alias) const {
  if (!alias.name) return relation;
  if (!alias.columns.empty()) {
    relation =
        makeAt<UnresolvedSubqueryColumnAliases>(since(start), std::move(alias.columns), relation);
  }
  return makeAt<SubqueryAlias>(since(start), NameParts{*std::move(alias.name)}, relation);
}

}  // namespace cerium
