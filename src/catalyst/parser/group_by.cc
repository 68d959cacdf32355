// GROUP BY, with ROLLUP, CUBE and GROUPING SETS.

#include "catalyst/expressions/grouping.h"
#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"

namespace cerium {
namespace {

ExprPtr rollupOrCube(std::string_view keyword, Origin origin, std::vector<Expressions> lists) {
  if (keyword == "CUBE") return makeAt<Cube>(std::move(origin), std::move(lists));
  return makeAt<Rollup>(std::move(origin), std::move(lists));
}

}  // namespace

Expressions AstBuilder::parseGroupBy() {
  const uint32_t start = mark();
  Expressions entries;
  bool plain = true;
  do {
    const ExprPtr sets = acceptGroupingAnalytics();
    plain &= !sets;
    entries.push_back(sets ? sets : parseGroupingKey());
  } while (accept(","));
  if (!plain) return entries;

  // The older forms follow a list of plain keys.
  if (atAny({"ROLLUP", "CUBE"}, 1) && accept("WITH")) {
    std::vector<Expressions> lists;
    for (const ExprPtr& key : entries) lists.push_back({key});
    const std::string_view keyword = advance().spelling;
    return {rollupOrCube(keyword, since(start), std::move(lists))};
  }
  if (!acceptSequence({"GROUPING", "SETS"})) return entries;
  expect("(");
  std::vector<Expressions> sets = {parseGroupingSet()};
  while (accept(",")) sets.push_back(parseGroupingSet());
  expect(")");
  return {makeAt<GroupingSets>(since(start), std::move(sets), std::move(entries))};
}

ExprPtr AstBuilder::parseGroupingKey() {
  return conf().get(conf::kGroupByOrdinal) ? asOrdinal(parseExpression()) : parseExpression();
}

/// Within GROUPING SETS, any of the three stands for all its sets.
ExprPtr AstBuilder::acceptGroupingAnalytics() {
  const Nesting nesting(*this);
  const uint32_t start = mark();
  std::vector<Expressions> sets;
  if (acceptSequence({"GROUPING", "SETS"})) {
    expect("(");
    do {
      if (const ExprPtr inner = acceptGroupingAnalytics()) {
        std::ranges::move(inner->to<BaseGroupingSets>().selectedGroupByExprs(),
                          std::back_inserter(sets));
      } else {
        sets.push_back(parseGroupingSet());
      }
    } while (accept(","));
    expect(")");
    return makeAt<GroupingSets>(since(start), std::move(sets));
  }

  if (!atAny({"ROLLUP", "CUBE"}) || !at("(", 1)) return nullptr;
  const std::string_view keyword = advance().spelling;
  expect("(");
  do {
    const uint32_t listStart = mark();
    sets.push_back(parseGroupingSet());
    if (sets.back().empty()) throw errors::emptyGroupingSet(keyword).at(since(listStart));
  } while (accept(","));
  expect(")");
  return rollupOrCube(keyword, since(start), std::move(sets));
}

/// `(a, b)`, `()` or one key. In `(a + b) * 2`, the parenthesis is no set's.
Expressions AstBuilder::parseGroupingSet() {
  if (!at("(") || atParenthesizedQuery() || !atBoundary(pastParentheses())) {
    return {parseGroupingKey()};
  }
  advance();
  Expressions keys;
  if (!at(")")) keys.push_back(parseGroupingKey());
  while (accept(",")) keys.push_back(parseGroupingKey());
  if (!accept(")")) fail("',' or ')'");
  return keys;
}

}  // namespace cerium
