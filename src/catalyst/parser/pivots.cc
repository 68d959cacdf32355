// PIVOT and UNPIVOT.

#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/ast_builder.h"
#include "catalyst/plans/pivot.h"

namespace cerium {

bool AstBuilder::atPivot() const {
  if (at("PIVOT")) return at("(", 1) && !atBoundary(3);
  return at("UNPIVOT") && (at("(", 1) ? at("(", 2) || !atBoundary(3) : at("NULLS", 2));
}

/// `PIVOT (aggregates FOR columns IN (values))`
PlanPtr AstBuilder::parsePivot(PlanPtr relation) {
  const uint32_t start = mark();
  acceptSequence({"PIVOT", "("});
  Expressions aggregates = {parseNamedExpression()};
  while (accept(",")) aggregates.push_back(parseNamedExpression());

  expect("FOR");
  const uint32_t columnsStart = mark();
  const Expressions columns = parsePivotColumns(at("("));
  const ExprPtr column =
      columns.size() == 1 ? columns.front() : makeAt<CreateStruct>(since(columnsStart), columns);
  expect("IN");
  expect("(");
  Expressions values = parseStructElements({parseNamedExpression()});
  expect(")");
  return makeAt<Pivot>(since(start), column, std::move(values), std::move(aggregates),
                       std::move(relation));
}

/// `UNPIVOT [INCLUDE | EXCLUDE NULLS] (values FOR variable IN (columns [alias], ...)) [alias]`
PlanPtr AstBuilder::parseUnpivot(PlanPtr relation) {
  const uint32_t start = mark();
  expect("UNPIVOT");
  const bool includeNulls = acceptSequence({"INCLUDE", "NULLS"});
  if (!includeNulls) acceptSequence({"EXCLUDE", "NULLS"});
  expect("(");
  const bool several = at("(");
  const std::vector<std::string> names = several ? parseNameList() : std::vector{parseName()};
  expect("FOR");
  std::string variable = parseName();

  expect("IN");
  expect("(");
  std::vector<Expressions> values;
  std::vector<std::optional<std::string>> aliases;
  do {
    values.push_back(parsePivotColumns(several));
    std::optional<std::string>& alias = aliases.emplace_back();
    if (accept("AS") || atName()) alias = parseName("an alias");
  } while (accept(","));
  expect(")");
  expect(")");
  PlanPtr plan = makeAt<Unpivot>(since(start), std::move(values), std::move(aliases),
                                 std::move(variable), names, std::move(relation));

  if (!includeNulls) {
    Expressions tests;
    for (const std::string& name : names) {
      tests.emplace_back(
          make<IsNotNull>(makeAt<UnresolvedAttribute>(since(start), NameParts{name})));
    }
    plan = makeAt<Filter>(since(start), disjunction(std::move(tests)), plan);
  }
  if (!accept("AS") && !atTableAlias()) return plan;
  return withAlias(start, plan, {.name = parseName("an alias")});
}

Expressions AstBuilder::parsePivotColumns(bool inParentheses) {
  if (inParentheses) expect("(");
  Expressions columns;
  do {
    const uint32_t start = mark();
    NameParts name = parseQualifiedName("the name of a column");
    columns.emplace_back(makeAt<UnresolvedAttribute>(since(start), std::move(name)));
  } while (inParentheses && accept(","));
  if (inParentheses) expect(")");
  return columns;
}

}  // namespace cerium
