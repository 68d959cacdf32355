// Queries: WITH, set operations, and the clauses that order and cut a result.

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/set_operations.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kLegacySetOpsPrecedence{"spark.sql.legacy.setopsPrecedence.enabled"};

PlanPtr unionOfInputs(Origin origin, Plans inputs) {
  if (inputs.size() == 1) return inputs.front();
  return makeAt<Union>(std::move(origin), std::move(inputs));
}

}  // namespace

bool AstBuilder::atQuery() const {
  return atAny({"SELECT", "WITH", "VALUES", "TABLE", "FROM", "("});
}

bool AstBuilder::atClause() const {
  if (atAny({"GROUP", "ORDER", "SORT", "CLUSTER", "DISTRIBUTE"})) return at("BY", 1);
  if (at("LATERAL")) return at("VIEW", 1);
  if (at("WINDOW")) return at("AS", 2);
  if (at("FOR")) return at("(", 1) || at("IN", 2);
  if (at("INSERT")) return atAny({"INTO", "OVERWRITE"}, 1);
  return atAny({"SELECT", "FROM", "WHERE", "HAVING", "LIMIT", "OFFSET", "UNION", "INTERSECT",
                "EXCEPT", "MINUS"}) &&
         !atBoundary(1) && !at("FROM", 1);
}

PlanPtr AstBuilder::parseQuery() {
  const Nesting nesting(*this);
  if (at("WITH")) return parseWith();
  PlanPtr query = parseQueryOrganization(parseSetOperations());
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
  const Ptr<UnresolvedWith> ctes = parseCtes();
  if (at("WITH")) fail("a query");
  const PlanPtr query = parseQuery();
  return ctes->with([&](UnresolvedWith& copy) { copy.child = query; })->withOrigin(since(start));
}

Ptr<UnresolvedWith> AstBuilder::parseCtes() {
  const uint32_t start = mark();
  expect("WITH");
  const bool recursive = atName(1) && !at("AS", 1) && accept("RECURSIVE");
  std::vector<Ptr<SubqueryAlias>> definitions;
  std::vector<std::optional<int64_t>> maxDepths;
  absl::flat_hash_set<std::string> names;
  do {
    const uint32_t definitionStart = mark();
    TableAlias alias{.name = parseName("the name of a CTE")};
    if (!names.insert(*alias.name).second) {
      throw errors::duplicatedCteName(*alias.name).at(since(definitionStart));
    }
    if (at("(") && !atParenthesizedQuery()) alias.columns = parseNameList();
    std::optional<int64_t>& maxDepth = maxDepths.emplace_back();
    if (acceptSequence({"MAX", "RECURSION", "LEVEL"})) maxDepth = parseInteger();
    accept("AS");
    const PlanPtr named = withAlias(definitionStart, parseParenthesizedQuery(), std::move(alias));
    definitions.emplace_back(&named->to<SubqueryAlias>());
  } while (accept(","));
  return makeAt<UnresolvedWith>(since(start), std::move(definitions), nullptr, recursive,
                                std::move(maxDepths));
}

/// UNION and EXCEPT bind alike, from left to right. A run of UNION ALL becomes one Union.
PlanPtr AstBuilder::parseSetOperations() {
  const uint32_t start = mark();
  Plans inputs = {parseIntersections()};
  while (atAny({"UNION", "EXCEPT", "MINUS", "INTERSECT"})) {
    const Origin before = since(start);
    const std::string_view keyword = advance().spelling;
    const bool all = parseSetQuantifier();
    const PlanPtr right = parseIntersections();
    if (keyword == "UNION") {
      inputs.push_back(right);
      if (!all) inputs = {makeAt<Distinct>(since(start), makeAt<Union>(since(start), inputs))};
    } else if (keyword == "INTERSECT") {
      inputs = {makeAt<Intersect>(since(start), unionOfInputs(before, inputs), right, all)};
    } else {
      inputs = {makeAt<Except>(since(start), unionOfInputs(before, inputs), right, all)};
    }
  }
  return unionOfInputs(since(start), std::move(inputs));
}

/// INTERSECT binds more tightly than those, unless a legacy setting leaves it among them.
PlanPtr AstBuilder::parseIntersections() {
  const uint32_t start = mark();
  PlanPtr left = parseQueryPrimary();
  while (at("INTERSECT") && !conf().get(kLegacySetOpsPrecedence)) {
    advance();
    const bool all = parseSetQuantifier();
    const PlanPtr right = parseQueryPrimary();
    left = makeAt<Intersect>(since(start), left, right, all);
  }
  return left;
}

bool AstBuilder::parseSetQuantifier() { return !accept("DISTINCT") && accept("ALL"); }

PlanPtr AstBuilder::parseQueryPrimary() {
  if (at("SELECT")) return parseSelect();
  if (at("(")) return parseParenthesizedQuery();
  if (at("VALUES")) return parseInlineTable();
  if (at("FROM")) return parseFromStatement();
  if (!accept("TABLE")) fail("a query");
  const uint32_t start = mark();
  NameParts name = parseQualifiedName("the name of a table");
  return makeAt<UnresolvedRelation>(since(start), std::move(name));
}

/// `FROM t` alone, or with one or more SELECTs after it, whose rows are put together.
PlanPtr AstBuilder::parseFromStatement() {
  const uint32_t start = mark();
  expect("FROM");
  PlanPtr from = parseFrom();
  if (!at("SELECT")) return from;
  Plans selects;
  while (at("SELECT")) selects.push_back(parseFromStatementBody(from));
  return unionOfInputs(since(start), std::move(selects));
}

PlanPtr AstBuilder::parseFromStatementBody(PlanPtr from) {
  return parseQueryOrganization(parseSelect(std::move(from)));
}

PlanPtr AstBuilder::parseQueryOrganization(PlanPtr query) {
  return parseLimitAndOffset(parseWindowClause(parseOrdering(std::move(query))));
}

PlanPtr AstBuilder::parseOrdering(PlanPtr query) {
  const uint32_t start = mark();
  const auto acceptClause = [&](std::string_view keyword) {
    if (!accept(keyword)) return false;
    expect("BY");
    return true;
  };
  const bool byOrdinal = conf().get(conf::kOrderByOrdinal);
  const SortOrders order = acceptClause("ORDER") ? parseSortItems(byOrdinal) : SortOrders{};
  const Expressions cluster = acceptClause("CLUSTER") ? parseExpressionList() : Expressions{};
  Expressions distribution = acceptClause("DISTRIBUTE") ? parseExpressionList() : Expressions{};
  SortOrders sort = acceptClause("SORT") ? parseSortItems(byOrdinal) : SortOrders{};

  const bool byPartition = !distribution.empty() || !sort.empty();
  if (std::ranges::count(std::array{!order.empty(), !cluster.empty(), byPartition}, true) > 1) {
    throw errors::combinedOrderings().at(since(start));
  }
  if (!order.empty()) return makeAt<Sort>(since(start), order, /*global=*/true, query);
  for (const ExprPtr& key : cluster) {
    distribution.push_back(key);
    sort.push_back(makeAt<SortOrder>(key->origin(), key, SortDirection::kAscending,
                                     NullOrdering::kNullsFirst));
  }
  if (!distribution.empty()) {
    query = makeAt<RepartitionByExpression>(since(start), std::move(distribution), query);
  }
  if (sort.empty()) return query;
  return makeAt<Sort>(since(start), std::move(sort), /*global=*/false, query);
}

PlanPtr AstBuilder::parseLimitAndOffset(PlanPtr query) {
  const uint32_t start = mark();
  const bool all = acceptSequence({"LIMIT", "ALL"});
  const ExprPtr limit = !all && accept("LIMIT") ? parseExpression() : nullptr;
  if (accept("OFFSET")) {
    const ExprPtr offset = parseExpression();
    query = makeAt<Offset>(since(start), offset, query);
  }
  if (all) return makeAt<LimitAll>(since(start), query);
  if (!limit) return query;
  return makeAt<GlobalLimit>(since(start), limit, makeAt<LocalLimit>(since(start), limit, query));
}

SortOrders AstBuilder::parseSortItems(bool byOrdinal) {
  SortOrders order;
  do {
    order.push_back(parseSortItem(byOrdinal));
  } while (accept(","));
  return order;
}

Ptr<SortOrder> AstBuilder::parseSortItem(bool byOrdinal) {
  const uint32_t start = mark();
  ExprPtr key = byOrdinal ? asOrdinal(parseExpression()) : parseExpression();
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

ExprPtr AstBuilder::asOrdinal(ExprPtr expression) {
  const auto* literal = expression->as<Literal>();
  if (literal == nullptr || literal->value.type() != kIntegerType) return expression;
  return makeAt<UnresolvedOrdinal>(literal->origin(), static_cast<int>(literal->value.asInt64()));
}

}  // namespace cerium
