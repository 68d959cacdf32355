// CREATE DATABASE, DROP DATABASE, USE and SET CATALOG.

#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/plans/database_commands.h"

namespace cerium {
namespace {

constexpr std::string_view kDatabaseName = "the name of a database";

Properties parseDatabaseProperties(TokenStream& tokens) {
  const uint32_t start = tokens.mark();
  Properties properties = parseProperties(tokens);
  for (const char* key : {"location", "owner"}) {
    if (properties.contains(key)) {
      throw errors::reservedDatabaseProperty(key).at(tokens.since(start));
    }
  }
  return properties;
}

PlanPtr parseDropDatabase(TokenStream& tokens, uint32_t start) {
  tokens.advance();
  const bool ifExists = tokens.acceptSequence({"IF", "EXISTS"});
  const PlanPtr name = parseObjectName<UnresolvedNamespace>(tokens, kDatabaseName);
  const bool cascade = !tokens.accept("RESTRICT") && tokens.accept("CASCADE");
  return makeAt<DropNamespace>(tokens.since(start), name, ifExists, cascade);
}

/// After `USE DATABASE`, a name is never that of a catalog.
PlanPtr parseUse(TokenStream& tokens, uint32_t start) {
  const bool inCatalog = atDatabaseKeyword(tokens) && tokens.atName(1);
  if (inCatalog) tokens.advance();
  const PlanPtr name = inCatalog ? parseObjectName<ResolvedNamespace>(tokens, kDatabaseName)
                                 : parseObjectName<UnresolvedNamespace>(tokens, kDatabaseName);
  return makeAt<SetCatalogAndNamespace>(tokens.since(start), name);
}

}  // namespace

bool atDatabaseKeyword(const TokenStream& tokens, size_t ahead) {
  return tokens.atAny({"DATABASE", "SCHEMA", "NAMESPACE"}, ahead);
}

PlanPtr parseCreateDatabase(AstBuilder& parser, uint32_t start) {
  parser.advance();
  const bool ifNotExists = parser.acceptSequence({"IF", "NOT", "EXISTS"});
  const PlanPtr name = parseObjectName<UnresolvedNamespace>(parser, kDatabaseName);
  const auto database = std::make_shared<CatalogDatabase>();
  for (ClauseSet clauses(parser);;) {
    if (clauses.accept({"COMMENT"})) {
      database->comment = parseString(parser);
    } else if (clauses.accept({"LOCATION"})) {
      database->location = parseLocation(parser);
    } else if (clauses.accept({"WITH"})) {
      if (!parser.acceptAny({"DBPROPERTIES", "PROPERTIES"})) parser.fail("DBPROPERTIES");
      database->properties = parseDatabaseProperties(parser);
    } else {
      break;
    }
  }
  if (parser.atSequence({"DEFAULT", "COLLATION"})) parser.refuse("collations");
  return makeAt<CreateNamespace>(parser.since(start), name, database, ifNotExists);
}

PlanPtr acceptDatabaseStatement(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (parser.accept("USE")) return parseUse(parser, start);
  if (atDatabaseKeyword(parser, 1) && parser.accept("DROP"))
    return parseDropDatabase(parser, start);
  if ((parser.atName(2) || parser.at(TokenKind::kString, 2)) &&
      parser.acceptSequence({"SET", "CATALOG"})) {
    const std::string name = parser.atName() ? parser.parseName() : parseString(parser);
    return makeAt<SetCatalogCommand>(parser.since(start), name);
  }
  return nullptr;
}

}  // namespace cerium
