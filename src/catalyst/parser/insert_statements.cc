// INSERT, alone or several after one FROM clause.

#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/statements.h"
#include "catalyst/plans/insert_commands.h"

namespace cerium {
namespace {

bool hasDynamicPartitions(const PlanPtr& table) {
  return std::ranges::any_of(table->to<UnresolvedPartitionSpec>().entries,
                             [](const auto& entry) { return !entry.value; });
}

/// `ctes` and `from` are the clauses before the word INSERT, and may be null.
PlanPtr parseOneInsert(AstBuilder& parser, const Ptr<UnresolvedWith>& ctes, const PlanPtr& from) {
  const uint32_t start = parser.mark();
  parser.expect("INSERT");
  const bool overwrite = parser.accept("OVERWRITE");
  if (!overwrite && !parser.accept("INTO")) parser.fail("INTO or OVERWRITE");
  if (overwrite &&
      (parser.atSequence({"LOCAL", "DIRECTORY"}) ||
       (parser.at("DIRECTORY") && (parser.at(TokenKind::kString, 1) || parser.at("USING", 1))))) {
    parser.refuse("INSERT OVERWRITE DIRECTORY");
  }
  parser.accept("TABLE");
  const PlanPtr table = withPartitionSpec(
      parser, parseObjectName<UnresolvedTable>(parser, "the name of a table", "INSERT", true),
      true);

  const bool ifNotExists =
      table->is<UnresolvedPartitionSpec>() && parser.acceptSequence({"IF", "NOT", "EXISTS"});
  if (ifNotExists && (!overwrite || hasDynamicPartitions(table))) {
    throw errors::operationNotAllowed(
        "IF NOT EXISTS needs INSERT OVERWRITE, and a value for each partition column")
        .at(parser.since(start));
  }
  if (parser.atSequence({"REPLACE", "WHERE"})) parser.refuse("INSERT INTO ... REPLACE WHERE");
  const bool byName = parser.acceptSequence({"BY", "NAME"});
  std::vector<std::string> columns;
  if (!byName && parser.at("(") && !parser.atParenthesizedQuery()) columns = parser.parseNameList();

  PlanPtr query = from ? parser.parseFromStatementBody(from) : parser.parseQuery();
  if (ctes) query = ctes->with([&](UnresolvedWith& copy) { copy.child = query; });
  return makeAt<InsertIntoStatement>(parser.since(start), table, std::move(columns), query,
                                     overwrite, ifNotExists, byName);
}

}  // namespace

bool atInsert(const TokenStream& tokens) {
  if (!tokens.atAny({"WITH", "FROM"})) return tokens.at("INSERT");
  size_t ahead = 0;
  while (!tokens.at(TokenKind::kEnd, ahead) && !tokens.at("SELECT", ahead)) {
    if (tokens.at("INSERT", ahead) && tokens.atAny({"INTO", "OVERWRITE"}, ahead + 1)) return true;
    ahead = tokens.at("(", ahead) ? tokens.pastParentheses(ahead) : ahead + 1;
  }
  return false;
}

PlanPtr parseInsert(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  const Ptr<UnresolvedWith> ctes = parser.at("WITH") ? parser.parseCtes() : nullptr;
  const PlanPtr from = parser.accept("FROM") ? parser.parseFrom() : nullptr;
  Plans inserts;
  do {
    inserts.push_back(parseOneInsert(parser, ctes, from));
  } while (from && parser.at("INSERT"));
  if (inserts.size() == 1) return inserts.front();
  return makeAt<MultiInsert>(parser.since(start), std::move(inserts));
}

}  // namespace cerium
