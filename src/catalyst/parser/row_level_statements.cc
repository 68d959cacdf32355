// DELETE, UPDATE and MERGE.

#include "catalyst/parser/row_level_statements.h"

#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/plans/row_level_commands.h"

namespace cerium {
namespace {

/// `statement` names it in an error. The alias cannot be the keyword that follows the table.
PlanPtr parseAlias(TokenStream& tokens, uint32_t start, PlanPtr table, std::string_view statement,
                   std::string_view nextKeyword) {
  if (!tokens.accept("AS") && (!tokens.atName() || tokens.at(nextKeyword))) return table;
  NameParts alias = {tokens.parseName("an alias")};
  if (tokens.at("(")) throw errors::columnAliasesNotAllowed(statement).at(tokens.here());
  return makeAt<SubqueryAlias>(tokens.since(start), std::move(alias), std::move(table));
}

PlanPtr parseTable(TokenStream& tokens, std::string_view statement, std::string_view nextKeyword) {
  const uint32_t start = tokens.mark();
  PlanPtr table = parseObjectName<UnresolvedRelation>(tokens, "the name of a table");
  return parseAlias(tokens, start, std::move(table), statement, nextKeyword);
}

ExprPtr parseKey(TokenStream& tokens) {
  const uint32_t start = tokens.mark();
  NameParts name = tokens.parseQualifiedName("the name of a column");
  return makeAt<UnresolvedAttribute>(tokens.since(start), std::move(name));
}

/// `a = 1, b.c = 2`
Assignments parseAssignments(AstBuilder& parser) {
  Assignments assignments;
  do {
    const uint32_t start = parser.mark();
    const ExprPtr key = parseKey(parser);
    if (!parser.acceptAny({"=", "=="})) parser.fail("=");
    const ExprPtr value = parser.parseExpression();
    assignments.push_back(makeAt<Assignment>(parser.since(start), key, value));
  } while (parser.accept(","));
  return assignments;
}

/// `(a, b) VALUES (1, 2)`
Assignments parseInsertedValues(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  const auto parseList = [&](const auto& parseEntry) {
    Expressions list;
    parser.expect("(");
    do {
      list.push_back(parseEntry());
    } while (parser.accept(","));
    parser.expect(")");
    return list;
  };
  const Expressions keys = parseList([&] { return parseKey(parser); });
  parser.expect("VALUES");
  const Expressions values = parseList([&] { return parser.parseExpression(); });
  if (keys.size() != values.size()) {
    throw errors::insertedValueCountMismatch(keys.size(), values.size()).at(parser.since(start));
  }
  Assignments assignments;
  for (size_t i = 0; i < keys.size(); ++i) {
    assignments.push_back(makeAt<Assignment>(keys[i]->origin(), keys[i], values[i]));
  }
  return assignments;
}

ExprPtr acceptCondition(AstBuilder& parser, std::string_view keyword) {
  return parser.accept(keyword) ? parser.parseExpression() : nullptr;
}

PlanPtr parseDelete(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.expect("DELETE");
  parser.expect("FROM");
  const PlanPtr table = parseTable(parser, "DELETE", "WHERE");
  const ExprPtr condition = acceptCondition(parser, "WHERE");
  return makeAt<DeleteFromTable>(parser.since(start), table, condition);
}

PlanPtr parseUpdate(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.expect("UPDATE");
  const PlanPtr table = parseTable(parser, "UPDATE", "SET");
  parser.expect("SET");
  Assignments assignments = parseAssignments(parser);
  const ExprPtr condition = acceptCondition(parser, "WHERE");
  return makeAt<UpdateTable>(parser.since(start), table, std::move(assignments), condition);
}

bool acceptWhen(TokenStream& tokens, MergeClause clause) {
  if (clause == MergeClause::kMatched) return tokens.acceptSequence({"WHEN", "MATCHED"});
  if (clause == MergeClause::kNotMatchedBySource) {
    return tokens.acceptSequence({"WHEN", "NOT", "MATCHED", "BY", "SOURCE"});
  }
  return tokens.acceptSequence({"WHEN", "NOT", "MATCHED", "BY", "TARGET"}) ||
         (!tokens.at("BY", 3) && tokens.acceptSequence({"WHEN", "NOT", "MATCHED"}));
}

Ptr<MergeAction> parseAction(AstBuilder& parser, uint32_t start, MergeClause clause) {
  const ExprPtr condition = acceptCondition(parser, "AND");
  parser.expect("THEN");
  if (clause == MergeClause::kNotMatched) {
    parser.expect("INSERT");
    if (parser.accept("*")) return makeAt<InsertStarAction>(parser.since(start), condition);
    Assignments assignments = parseInsertedValues(parser);
    return makeAt<InsertAction>(parser.since(start), condition, std::move(assignments));
  }
  if (parser.accept("DELETE")) return makeAt<DeleteAction>(parser.since(start), condition);
  if (!parser.accept("UPDATE")) parser.fail("UPDATE or DELETE");
  parser.expect("SET");
  if (clause == MergeClause::kMatched && parser.accept("*")) {
    return makeAt<UpdateStarAction>(parser.since(start), condition);
  }
  Assignments assignments = parseAssignments(parser);
  return makeAt<UpdateAction>(parser.since(start), condition, std::move(assignments));
}

MergeActions parseActions(AstBuilder& parser, MergeClause clause) {
  MergeActions actions;
  for (uint32_t start = parser.mark(); acceptWhen(parser, clause); start = parser.mark()) {
    if (!actions.empty() && !actions.back()->condition) {
      throw errors::nonLastClauseOmitsCondition(clause).at(actions.back()->origin());
    }
    actions.push_back(parseAction(parser, start, clause));
  }
  return actions;
}

PlanPtr parseSource(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (!parser.accept("(")) return parseTable(parser, "MERGE", "ON");
  PlanPtr query = parser.parseQuery();
  parser.expect(")");
  return parseAlias(parser, start, std::move(query), "MERGE", "ON");
}

PlanPtr parseMerge(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.expect("MERGE");
  const bool withSchemaEvolution = parser.acceptSequence({"WITH", "SCHEMA", "EVOLUTION"});
  parser.expect("INTO");
  const PlanPtr target = parseTable(parser, "MERGE", "USING");
  parser.expect("USING");
  const PlanPtr source = parseSource(parser);
  parser.expect("ON");
  const ExprPtr condition = parser.parseExpression();

  const MergeActions matched = parseActions(parser, MergeClause::kMatched);
  const MergeActions notMatched = parseActions(parser, MergeClause::kNotMatched);
  const MergeActions bySource = parseActions(parser, MergeClause::kNotMatchedBySource);
  if (matched.empty() && notMatched.empty() && bySource.empty()) {
    parser.expectEnd();
    throw errors::mergeWithoutWhen().at(parser.since(start));
  }
  return makeAt<MergeIntoTable>(parser.since(start), target, source, condition, matched, notMatched,
                                bySource, withSchemaEvolution);
}

PlanPtr parseAfterCtes(AstBuilder& parser) {
  if (parser.at("DELETE")) return parseDelete(parser);
  return parser.at("UPDATE") ? parseUpdate(parser) : parseMerge(parser);
}

}  // namespace

/// The last definition of a WITH ends in a parenthesis, and the statement starts right after it.
bool atRowLevelStatement(const TokenStream& tokens) {
  const TokenStream::Spellings keywords = {"DELETE", "UPDATE", "MERGE"};
  if (!tokens.at("WITH")) return tokens.atAny(keywords);
  for (size_t ahead = 0; !tokens.at(TokenKind::kEnd, ahead); ++ahead) {
    if (!tokens.atParenthesizedQuery(ahead)) continue;
    ahead = tokens.pastParentheses(ahead);
    if (!tokens.at(",", ahead)) return tokens.atAny(keywords, ahead);
  }
  return false;
}

PlanPtr parseRowLevelStatement(AstBuilder& parser) {
  if (!parser.at("WITH")) return parseAfterCtes(parser);
  const uint32_t start = parser.mark();
  const Ptr<UnresolvedWith> ctes = parser.parseCtes();
  const PlanPtr statement = parseAfterCtes(parser);
  return makeAt<CommandWithCTE>(parser.since(start),
                                ctes->with([&](UnresolvedWith& copy) { copy.child = statement; }));
}

}  // namespace cerium
