// Queries: WITH, set operations, SELECT, and the clauses that order and cut a result.

#include <absl/container/flat_hash_set.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {
namespace {

/// In GROUP BY and ORDER BY, an integer means a position in the select list.
ExprPtr asOrdinal(ExprPtr expression) {
  const auto* literal = expression->as<Literal>();
  if (literal == nullptr || literal->value.type() != kIntegerType) return expression;
  return makeAt<UnresolvedOrdinal>(literal->origin(), static_cast<int>(literal->value.asInt64()));
}

}  // namespace

bool AstBuilder::atQuery() const {
  return atAny({"SELECT", "WITH", "VALUES", "TABLE", "FROM", "("});
}

bool AstBuilder::atClause() const {
  if (atAny({"GROUP", "ORDER", "SORT", "CLUSTER", "DISTRIBUTE"})) return at("BY", 1);
  if (at("LATERAL")) return at("VIEW", 1);
  if (at("WINDOW")) return at("AS", 2);
  return atAny({"FROM", "WHERE", "HAVING", "LIMIT", "OFFSET", "UNION", "INTERSECT", "EXCEPT",
                "MINUS"}) &&
         !atBoundary(1) && !at("FROM", 1);
}

PlanPtr AstBuilder::parseQuery() {
  const Nesting nesting(*this);
  if (at("WITH")) return parseWith();
  PlanPtr query = parseOrderAndLimit(parseSetOperations());
  if (at("|>")) refuse("pipe syntax");
  return query;
}

PlanPtr AstBuilder::parseParenthesizedQuery() {
  expect("(");
  PlanPtr query = parseQuery();
  expect(")");
  return query;
}

PlanPtr AstBuilder::parseWith() {
  const uint32_t start = mark();
  expect("WITH");
  if (at("RECURSIVE") && atName(1) && !at("AS", 1)) refuse("recursive CTEs");
  std::vector<Ptr<SubqueryAlias>> definitions;
  absl::flat_hash_set<std::string> names;
  do {
    const uint32_t definitionStart = mark();
    TableAlias alias{.name = parseName("the name of a CTE")};
    if (!names.insert(*alias.name).second) {
      throw errors::duplicatedCteName(*alias.name).at(since(definitionStart));
    }
    if (at("(") && !atParenthesizedQuery()) alias.columns = parseNameList();
    accept("AS");
    const PlanPtr named = withAlias(definitionStart, parseParenthesizedQuery(), std::move(alias));
    definitions.emplace_back(&named->to<SubqueryAlias>());
  } while (accept(","));

  if (atAny({"INSERT", "UPDATE", "DELETE", "MERGE"})) refuseStatement();
  if (at("WITH")) fail("a query");
  PlanPtr query = parseQuery();
  return makeAt<UnresolvedWith>(since(start), std::move(definitions), std::move(query));
}

/// A run of UNION ALL becomes one Union.
PlanPtr AstBuilder::parseSetOperations() {
  const uint32_t start = mark();
  Plans inputs = {parseQueryPrimary()};
  while (accept("UNION")) {
    const bool all = accept("ALL");
    if (!all) accept("DISTINCT");
    inputs.push_back(parseQueryPrimary());
    if (!all) inputs = {makeAt<Distinct>(since(start), makeAt<Union>(since(start), inputs))};
  }
  if (atAny({"INTERSECT", "EXCEPT", "MINUS"})) refuse(peek().spelling);
  if (inputs.size() == 1) return inputs.front();
  return makeAt<Union>(since(start), std::move(inputs));
}

PlanPtr AstBuilder::parseQueryPrimary() {
  if (at("SELECT")) return parseSelect();
  if (at("(")) return parseParenthesizedQuery();
  if (at("VALUES")) return parseInlineTable();
  if (at("FROM")) refuse("queries that start with FROM");
  if (!accept("TABLE")) fail("a query");
  const uint32_t start = mark();
  NameParts name = parseQualifiedName("the name of a table");
  return makeAt<UnresolvedRelation>(since(start), std::move(name));
}

PlanPtr AstBuilder::parseSelect() {
  const uint32_t start = mark();
  expect("SELECT");
  const bool distinct = accept("DISTINCT");
  if (!distinct && !atBoundary(1) && !atAny({"FROM", "."}, 1)) accept("ALL");
  Expressions selectList = parseSelectList();

  PlanPtr plan = accept("FROM") ? parseFrom() : PlanPtr(makeAt<OneRowRelation>(since(start)));
  if (atSequence({"LATERAL", "VIEW"})) refuse("LATERAL VIEW");
  if (const uint32_t clause = mark(); accept("WHERE")) {
    const ExprPtr condition = parseExpression();
    plan = makeAt<Filter>(since(clause), condition, plan);
  }
  if (atSequence({"GROUP", "BY"}) || at("HAVING")) {
    Expressions grouping = acceptSequence({"GROUP", "BY"}) ? parseGroupBy() : Expressions{};
    plan = makeAt<Aggregate>(since(start), std::move(grouping), std::move(selectList), plan);
  } else {
    plan = makeAt<Project>(since(start), std::move(selectList), plan);
  }
  if (const uint32_t clause = mark(); accept("HAVING")) {
    const ExprPtr condition = parseExpression();
    plan = makeAt<UnresolvedHaving>(since(clause), condition, plan);
  }
  if (distinct) plan = makeAt<Distinct>(since(start), plan);
  return plan;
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
    if (!item->is<Alias, UnresolvedAttribute, UnresolvedStar>()) {
      item = makeAt<UnresolvedAlias>(item->origin(), item);
    }
    list.push_back(std::move(item));
  } while (accept(","));
  return list;
}

Expressions AstBuilder::parseGroupBy() {
  const bool byOrdinal = conf().get(conf::kGroupByOrdinal);
  Expressions grouping;
  do {
    if (atAny({"ROLLUP", "CUBE"}) && at("(", 1)) refuse(peek().spelling);
    if (atSequence({"GROUPING", "SETS"})) break;
    grouping.push_back(byOrdinal ? asOrdinal(parseExpression()) : parseExpression());
  } while (accept(","));
  if (atSequence({"GROUPING", "SETS"})) refuse("GROUPING SETS");
  if (at("WITH") && atAny({"ROLLUP", "CUBE"}, 1)) refuse(peek(1).spelling);
  return grouping;
}

PlanPtr AstBuilder::parseOrderAndLimit(PlanPtr query) {
  if (const uint32_t start = mark(); atAny({"ORDER", "SORT"})) {
    const bool global = advance().spelling == "ORDER";
    expect("BY");
    SortOrders order = {parseSortItem()};
    while (accept(",")) order.push_back(parseSortItem());
    query = makeAt<Sort>(since(start), std::move(order), global, query);
  }
  if (atAny({"CLUSTER", "DISTRIBUTE"}) && at("BY", 1)) refuse(peek().spelling + " BY");
  if (at("WINDOW")) refuse("window functions");

  const uint32_t start = mark();
  const ExprPtr limit = accept("LIMIT") && !accept("ALL") ? parseExpression() : nullptr;
  if (accept("OFFSET")) {
    const ExprPtr offset = parseExpression();
    query = makeAt<Offset>(since(start), offset, query);
  }
  if (!limit) return query;
  return makeAt<GlobalLimit>(since(start), limit, makeAt<LocalLimit>(since(start), limit, query));
}

Ptr<SortOrder> AstBuilder::parseSortItem() {
  const uint32_t start = mark();
  ExprPtr key = parseExpression();
  if (conf().get(conf::kOrderByOrdinal)) key = asOrdinal(key);
  const bool descending = at("DESC");
  acceptAny({"ASC", "DESC"});
  bool nullsLast = descending;
  if (accept("NULLS")) {
    nullsLast = at("LAST");
    if (!acceptAny({"FIRST", "LAST"})) fail("FIRST or LAST");
  }
  return makeAt<SortOrder>(since(start), std::move(key),
                           descending ? SortDirection::kDescending : SortDirection::kAscending,
                           nullsLast ? NullOrdering::kNullsLast : NullOrdering::kNullsFirst);
}

}  // namespace cerium
