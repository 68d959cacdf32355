#pragma once

#include <optional>
#include <string>

#include "catalyst/expressions/sort_order.h"
#include "catalyst/parser/token_stream.h"
#include "catalyst/plans/commands.h"
#include "catalyst/plans/join_type.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Builds unresolved trees from tokens, by recursive descent. A `parse` function reads one
/// construct or raises. An `accept` function gives null if its construct is not next.
class AstBuilder : public TokenStream {
 public:
  AstBuilder(Origin source, const SqlConf& conf)
      : TokenStream(std::move(source), conf), context_(EvalContext::from(conf)) {}

  PlanPtr parseStatement();
  /// An expression, perhaps with an alias.
  ExprPtr parseNamedExpression();

 private:
  // statements.cc
  PlanPtr parseExplain();
  PlanPtr parseSet();
  std::string parseTimeZone();
  PlanPtr parseReset();
  PlanPtr parseCreate();
  PlanPtr parseViewDefinition(uint32_t start, std::string name, bool replace);
  PlanPtr parseViewSource(uint32_t start, std::string name, bool replace);
  std::vector<std::string> parseViewColumns();
  std::vector<Property> parseProperties();
  PlanPtr parseDropView();
  [[noreturn]] void refuseStatement() const;

  // queries.cc
  bool atQuery() const;
  PlanPtr parseQuery();
  PlanPtr parseParenthesizedQuery();
  PlanPtr parseWith();
  PlanPtr parseSetOperations();
  PlanPtr parseQueryPrimary();
  PlanPtr parseSelect();
  Expressions parseSelectList();
  Expressions parseGroupBy();
  PlanPtr parseOrderAndLimit(PlanPtr query);
  Ptr<SortOrder> parseSortItem();
  /// Whether the next word starts a clause, and so is no alias.
  bool atClause() const;

  // relations.cc
  struct TableAlias {
    std::optional<std::string> name;
    std::vector<std::string> columns;
  };
  PlanPtr parseFrom();
  PlanPtr parseJoins(uint32_t start, PlanPtr left);
  std::optional<JoinType> acceptJoinType();
  PlanPtr parseJoin(uint32_t start, PlanPtr left, JoinType type, bool natural);
  PlanPtr parseRelation();
  PlanPtr parseNamedRelation();
  PlanPtr parseInlineTable();
  Expressions parseInlineRow();
  TableAlias parseTableAlias();
  PlanPtr withAlias(uint32_t start, PlanPtr relation, TableAlias alias) const;

  // expressions.cc
  ExprPtr parseExpression();
  Expressions parseExpressionList();
  ExprPtr parseConjunction();
  ExprPtr parseNegation();
  /// An expression without AND, OR, NOT and predicates, of operators that bind at least so tightly.
  ExprPtr parseValue(int minimumPrecedence = 0);
  ExprPtr parseUnary();
  ExprPtr parsePostfix();
  ExprPtr parsePrimary();
  ExprPtr parseParenthesized();
  ExprPtr parseColumnOrCall();
  ExprPtr parseStar(uint32_t start, NameParts target);
  ExprPtr parseCase();
  ExprPtr parseCast();

  // predicates.cc
  ExprPtr parsePredicate();
  ExprPtr parseIs(uint32_t start, const ExprPtr& value);
  ExprPtr parseIn(uint32_t start, const ExprPtr& value);
  ExprPtr parseLike(uint32_t start, const ExprPtr& value, bool negated);
  ExprPtr negateIf(bool negated, uint32_t start, ExprPtr predicate) const;
  bool atInSubquery() const;

  // calls.cc
  ExprPtr parseCall(uint32_t start, NameParts name);
  Expressions parseArguments(Expressions arguments = {});
  ExprPtr parseArgument();
  /// The calls that have keywords among their arguments, such as EXTRACT(YEAR FROM d).
  ExprPtr acceptSpecialCall();
  ExprPtr parseTrim(uint32_t start);
  ExprPtr parseKeywordArguments(uint32_t start, std::string_view name, Spellings keywords);
  /// A call of the function that stands behind an operator or a special syntax.
  ExprPtr call(uint32_t start, std::string_view name, Expressions arguments) const;

  EvalContext context_;
};

}  // namespace cerium
