// CREATE, ALTER and DROP DATABASE, USE and SET CATALOG.

#include <ranges>

#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/plans/database_commands.h"
#include "catalyst/plans/namespace_in_current_catalog.h"

namespace cerium {
namespace {

constexpr std::string_view kDatabaseName = "the name of a database";

void checkDatabaseProperty(const std::string& key, const Origin& place) {
  if (key == "location" || key == "owner") throw errors::reservedDatabaseProperty(key).at(place);
}

void expectPropertiesKeyword(TokenStream& tokens) {
  if (!tokens.acceptAny({"DBPROPERTIES", "PROPERTIES"})) tokens.fail("DBPROPERTIES");
}

Properties parseDatabaseProperties(TokenStream& tokens) {
  expectPropertiesKeyword(tokens);
  const uint32_t start = tokens.mark();
  Properties properties = parseProperties(tokens);
  for (const std::string& key : std::views::keys(properties)) {
    checkDatabaseProperty(key, tokens.since(start));
  }
  return properties;
}

std::vector<std::string> parseDatabasePropertyKeys(TokenStream& tokens) {
  expectPropertiesKeyword(tokens);
  tokens.expect("(");
  std::vector<std::string> keys;
  do {
    const uint32_t start = tokens.mark();
    keys.push_back(parsePropertyKey(tokens));
    checkDatabaseProperty(keys.back(), tokens.since(start));
    if (!tokens.atBoundary()) {
      throw errors::operationNotAllowed("UNSET takes keys, and no values").at(tokens.here());
    }
  } while (tokens.accept(","));
  tokens.expect(")");
  return keys;
}

PlanPtr parseAlterDatabase(TokenStream& tokens, uint32_t start) {
  tokens.advance();
  const PlanPtr name = parseObjectName<UnresolvedNamespace>(tokens, kDatabaseName);
  const auto change = std::make_shared<DatabaseChange>();
  if (tokens.acceptSequence({"SET", "LOCATION"})) {
    change->location = parseLocation(tokens);
  } else if (tokens.accept("SET")) {
    change->setProperties = parseDatabaseProperties(tokens);
  } else if (tokens.accept("UNSET")) {
    change->unsetProperties = parseDatabasePropertyKeys(tokens);
  } else if (tokens.atSequence({"DEFAULT", "COLLATION"})) {
    tokens.refuse("collations");
  } else {
    tokens.fail("SET or UNSET");
  }
  return makeAt<AlterNamespace>(tokens.since(start), name, change);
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
  const PlanPtr name = inCatalog ? parseObjectName<NamespaceInCurrentCatalog>(tokens, kDatabaseName)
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
  if (atDatabaseKeyword(parser, 1)) {
    if (parser.accept("ALTER")) return parseAlterDatabase(parser, start);
    if (parser.accept("DROP")) return parseDropDatabase(parser, start);
  }
  if ((parser.atName(2) || parser.at(TokenKind::kString, 2)) &&
      parser.acceptSequence({"SET", "CATALOG"})) {
    const std::string name = parser.atName() ? parser.parseName() : parseString(parser);
    return makeAt<SetCatalogCommand>(parser.since(start), name);
  }
  return nullptr;
}

}  // namespace cerium
