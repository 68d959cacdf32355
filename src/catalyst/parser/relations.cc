// What can be joined: tables, subqueries, VALUES and table functions, with aliases and samples.

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/parser/temporal_clause.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/table_function_call.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {
namespace {

/// A sample without REPEATABLE draws its seed from so many, as Spark's does.
constexpr unsigned kNumSampleSeeds = 1000;

/// `100M`
bool isByteLength(std::string_view text) {
  return text.size() > 1 && std::string_view("BKMG").contains(absl::ascii_toupper(text.back())) &&
         std::ranges::all_of(text.substr(0, text.size() - 1), absl::ascii_isdigit);
}

}  // namespace

PlanPtr AstBuilder::parseRelationPrimary() {
  const Nesting nesting(*this);
  const uint32_t start = mark();
  if (at("STREAM") && at("(", 1)) refuse("streaming relations");
  if (at("VALUES") && !atBoundary(1) && !at(".", 1)) return parseInlineTable();

  PlanPtr relation;
  bool takesSample = true;
  const bool subquery = atParenthesizedQuery();
  if (subquery) {
    relation = parseParenthesizedQuery();
  } else if (accept("(")) {
    relation = parseRelation();
    expect(")");
  } else {
    relation = parseNamedRelation();
    takesSample = !relation->is<UnresolvedTableValuedFunction, UnresolvedTableFunctionCall>();
  }
  if (takesSample && atSequence({"TABLESAMPLE", "("})) relation = parseSample(relation);
  TableAlias alias = parseTableAlias();
  if (subquery && !alias.name) alias.name = "__auto_generated_subquery_name";
  return withAlias(start, std::move(relation), std::move(alias));
}

PlanPtr AstBuilder::parseNamedRelation() {
  const uint32_t start = mark();
  NameParts name = parseQualifiedName("a table, a subquery or VALUES");
  if (accept("(")) return parseTableFunctionCall(start, std::move(name));
  return parseTableRead(*this, start, std::move(name));
}

PlanPtr AstBuilder::parseInlineTable() {
  const uint32_t start = mark();
  expect("VALUES");
  std::vector<Expressions> rows;
  do {
    rows.push_back(valuesOfRow(parseExpression()));
  } while (accept(","));

  TableAlias alias = parseTableAlias();
  std::vector<std::string> names = std::exchange(alias.columns, {});
  if (names.empty()) {
    for (size_t i = 1; i <= rows.front().size(); ++i) names.push_back(fmt::format("col{}", i));
  }
  return withAlias(start,
                   makeAt<UnresolvedInlineTable>(since(start), std::move(names), std::move(rows)),
                   std::move(alias));
}

AstBuilder::TableAlias AstBuilder::parseTableAlias() {
  const bool explicitly = accept("AS");
  if (explicitly && atJoinKeyword()) fail("an alias");
  if (!explicitly && !atTableAlias()) return {};
  TableAlias alias{.name = parseName("an alias")};
  if (at("(")) alias.columns = parseNameList();
  return alias;
}

bool AstBuilder::atTableAlias() const {
  return atName() && !atJoinKeyword() && !atPivot() && !atClause();
}

bool AstBuilder::atJoinKeyword() const {
  return atAny({"JOIN", "INNER", "CROSS", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI", "NATURAL", "ON",
                "USING", "LATERAL", "UNION", "INTERSECT", "EXCEPT", "MINUS"});
}

PlanPtr AstBuilder::withAlias(uint32_t start, PlanPtr relation, TableAlias alias) const {
  if (!alias.name) return relation;
  if (!alias.columns.empty()) {
    relation =
        makeAt<UnresolvedSubqueryColumnAliases>(since(start), std::move(alias.columns), relation);
  }
  return makeAt<SubqueryAlias>(since(start), NameParts{*std::move(alias.name)}, relation);
}

/// A sample of so many ROWS is a limit.
PlanPtr AstBuilder::parseSample(PlanPtr relation) {
  const uint32_t start = mark();
  acceptSequence({"TABLESAMPLE", "("});
  if (at(")")) throw errors::emptySample().at(since(start));
  const uint32_t methodStart = mark();
  const std::optional<double> fraction = acceptSampleFraction();
  const ExprPtr rows = fraction ? nullptr : parseExpression();
  const Origin method = since(methodStart);
  if (rows && at(")")) {
    if (isByteLength(method.fragment())) throw errors::unsupportedSample("bytes").at(method);
    throw errors::invalidSampleSize(method.fragment()).at(method);
  }
  if (rows && !accept("ROWS")) fail("PERCENT or ROWS");
  expect(")");

  std::optional<int64_t> seed;
  if (acceptSequence({"REPEATABLE", "("})) {
    seed = parseInteger();
    expect(")");
  }
  if (!fraction) {
    return makeAt<GlobalLimit>(since(start), rows,
                               makeAt<LocalLimit>(since(start), rows, std::move(relation)));
  }
  if (std::isnan(*fraction) || *fraction < 0 || *fraction > 1) {
    throw errors::sampleFractionOutOfRange(*fraction).at(method);
  }
  return makeAt<Sample>(since(start), 0.0, *fraction, /*withReplacement=*/false,
                        seed.value_or(std::random_device()() % kNumSampleSeeds),
                        std::move(relation));
}

std::optional<double> AstBuilder::acceptSampleFraction() {
  if (at(TokenKind::kNumber, 1) && accept("BUCKET")) {
    const auto numerator = static_cast<double>(parseInteger());
    expect("OUT");
    expect("OF");
    const auto denominator = static_cast<double>(parseInteger());
    if (at("ON")) throw errors::unsupportedSample("the buckets of a column").at(here());
    return numerator / denominator;
  }
  const size_t digits = at("-") ? 1 : 0;
  if (!at(TokenKind::kNumber, digits) || !at("PERCENT", digits + 1)) return std::nullopt;
  const double sign = accept("-") ? -1 : 1;
  double percent = 0;
  if (!absl::SimpleAtod(textOf(peek()), &percent)) fail("a number without a suffix");
  advance();
  expect("PERCENT");
  return sign * percent / 100;
}

}  // namespace cerium
