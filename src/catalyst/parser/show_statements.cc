// SHOW and DESCRIBE.

#include <absl/strings/ascii.h>

#include "catalyst/catalog/description_errors.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/plans/function_commands.h"
#include "catalyst/plans/namespace_in_current_catalog.h"
#include "catalyst/plans/show_commands.h"

namespace cerium {
namespace {

constexpr std::string_view kShownName = "the name of a table or a view";

std::string parseShowPattern(TokenStream& tokens) {
  return tokens.accept("LIKE") || tokens.at(TokenKind::kString) ? parseString(tokens) : "*";
}

/// `[IN database] [LIKE pattern]`. With no IN, a `Default` node with no name stands for it.
template <class Show, class Default>
PlanPtr parseListing(TokenStream& tokens, uint32_t start) {
  const PlanPtr database = tokens.acceptAny({"IN", "FROM"}) ? parseObjectName<UnresolvedNamespace>(
                                                                  tokens, "the name of a database")
                                                            : PlanPtr(make<Default>());
  const std::string pattern = parseShowPattern(tokens);
  return makeAt<Show>(tokens.since(start), database, pattern);
}

/// `[IN database] LIKE pattern [PARTITION (...)]`. With a partition, the pattern is a table's name.
PlanPtr parseShowTableExtended(TokenStream& tokens, uint32_t start) {
  const uint32_t nameStart = tokens.mark();
  NameParts name;
  if (tokens.acceptAny({"IN", "FROM"})) name = tokens.parseQualifiedName("the name of a database");
  tokens.expect("LIKE");
  const std::string pattern = parseString(tokens);
  const Origin place = tokens.since(nameStart);
  if (!tokens.at("PARTITION")) {
    return makeAt<ShowTablesExtended>(tokens.since(start), makeAt<UnresolvedNamespace>(place, name),
                                      pattern);
  }
  name.push_back(pattern);
  const PlanPtr table = withPartitionSpec(
      tokens, makeAt<UnresolvedTable>(place, name, "SHOW TABLE EXTENDED with a PARTITION"));
  return makeAt<ShowTablePartition>(tokens.since(start), table);
}

PlanPtr parseShowColumns(TokenStream& tokens, uint32_t start) {
  if (!tokens.acceptAny({"IN", "FROM"})) tokens.fail("IN or FROM");
  const uint32_t nameStart = tokens.mark();
  NameParts name = tokens.parseQualifiedName(kShownName);
  std::optional<std::string> database;
  if (tokens.acceptAny({"IN", "FROM"})) {
    const NameParts parts = tokens.parseQualifiedName("the name of a database");
    if (name.size() == 1) name.insert_range(name.begin(), parts);
    database = parts.back();
  }
  const PlanPtr table = makeAt<UnresolvedTableOrView>(tokens.since(nameStart), name);
  return makeAt<ShowColumns>(tokens.since(start), table, database);
}

PlanPtr parseShowProperties(TokenStream& tokens, uint32_t start) {
  const PlanPtr table = parseObjectName<UnresolvedTableOrView>(tokens, kShownName);
  std::optional<std::string> key;
  if (tokens.accept("(")) {
    key = parsePropertyKey(tokens);
    tokens.expect(")");
  }
  return makeAt<ShowTableProperties>(tokens.since(start), table, key);
}

/// `[scope] FUNCTIONS [IN database] [LIKE] [pattern | name]`
PlanPtr parseShowFunctions(TokenStream& tokens, uint32_t start) {
  const std::string scope =
      tokens.at("FUNCTIONS") ? "all" : absl::AsciiStrToLower(tokens.parseName());
  if (scope != "all" && scope != "system" && scope != "user") {
    throw errors::invalidFunctionScope(scope).at(tokens.since(start));
  }
  tokens.expect("FUNCTIONS");
  const uint32_t nameStart = tokens.mark();
  const bool hasDatabase = tokens.acceptAny({"IN", "FROM"});
  NameParts database;
  if (hasDatabase) database = tokens.parseQualifiedName("the name of a database");
  std::string pattern = "*";
  if (tokens.accept("LIKE") || !tokens.atBoundary()) {
    if (tokens.at(TokenKind::kString)) {
      pattern = parseString(tokens);
    } else if (hasDatabase) {
      throw errors::functionPatternNotString().at(tokens.here());
    } else {
      database = tokens.parseQualifiedName("a pattern");
      pattern = database.back();
      database.pop_back();
    }
  }
  return makeAt<ShowFunctions>(tokens.since(start),
                               makeAt<UnresolvedNamespace>(tokens.since(nameStart), database),
                               scope != "system", scope != "user", pattern);
}

NameParts parseDescribedFunction(TokenStream& tokens) {
  if (tokens.at(TokenKind::kString)) return {parseString(tokens)};
  if (tokens.atName()) return tokens.parseQualifiedName();
  if (tokens.atBoundary()) tokens.fail("the name of a function");
  return {std::string(tokens.textOf(tokens.advance()))};
}

/// `TABLE t` is a query too, but here it names the table.
bool atDescribedQuery(const AstBuilder& parser) {
  return parser.atQuery() && !parser.at("TABLE") && !parser.atBoundary(1) && !parser.at(".", 1);
}

/// `table [PARTITION (...)] [column] [AS JSON]`
PlanPtr parseDescribedRelation(TokenStream& tokens, uint32_t start, bool isExtended) {
  const PlanPtr table =
      withPartitionSpec(tokens, parseObjectName<UnresolvedTableOrView>(tokens, kShownName));
  NameParts column;
  if (tokens.atName() && !tokens.atSequence({"AS", "JSON"})) {
    column = tokens.parseQualifiedName("the name of a column");
  }
  const bool asJson = tokens.acceptSequence({"AS", "JSON"});
  const Origin place = tokens.since(start);
  if (asJson && !isExtended) throw errors::jsonNotExtended().at(place);
  if (column.empty()) {
    if (asJson) return makeAt<DescribeRelationJson>(place, table);
    return makeAt<DescribeRelation>(place, table, isExtended);
  }
  if (table->is<UnresolvedPartitionSpec>()) throw errors::columnOfPartition().at(place);
  if (asJson) throw errors::columnAsJson().at(place);
  return makeAt<DescribeColumn>(place, table, std::move(column), isExtended);
}

}  // namespace

PlanPtr acceptShow(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  const auto acceptShowOf = [&](TokenStream::Spellings words) {
    return parser.atAny(words, 1) && parser.accept("SHOW") && parser.acceptAny(words);
  };
  if (acceptShowOf({"DATABASES", "SCHEMAS", "NAMESPACES"})) {
    return parseListing<ShowNamespaces, NamespaceInCurrentCatalog>(parser, start);
  }
  if (acceptShowOf({"TABLES"})) return parseListing<ShowTables, UnresolvedNamespace>(parser, start);
  if (acceptShowOf({"VIEWS"})) return parseListing<ShowViews, UnresolvedNamespace>(parser, start);
  if (parser.acceptSequence({"SHOW", "TABLE", "EXTENDED"})) {
    return parseShowTableExtended(parser, start);
  }
  if (parser.acceptSequence({"SHOW", "CREATE", "TABLE"})) {
    const PlanPtr table = parseObjectName<UnresolvedTableOrView>(parser, kShownName);
    const bool asSerde = parser.acceptSequence({"AS", "SERDE"});
    return makeAt<ShowCreateTable>(parser.since(start), table, asSerde);
  }
  if (acceptShowOf({"COLUMNS"})) return parseShowColumns(parser, start);
  if (acceptShowOf({"TBLPROPERTIES"})) return parseShowProperties(parser, start);
  if (acceptShowOf({"PARTITIONS"})) {
    const PlanPtr table = withPartitionSpec(
        parser, parseObjectName<UnresolvedTable>(parser, "the name of a table", "SHOW PARTITIONS"));
    return makeAt<ShowPartitions>(parser.since(start), table);
  }
  if ((parser.at("FUNCTIONS", 1) || parser.at("FUNCTIONS", 2)) && parser.accept("SHOW")) {
    return parseShowFunctions(parser, start);
  }
  if (acceptShowOf({"CATALOGS"})) {
    const std::string pattern = parseShowPattern(parser);
    return makeAt<ShowCatalogs>(parser.since(start), pattern);
  }
  if (atDatabaseKeyword(parser, 2) && acceptShowOf({"CURRENT"})) {
    parser.advance();
    return makeAt<ShowCurrentNamespace>(parser.since(start));
  }
  return nullptr;
}

PlanPtr parseDescribe(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.advance();
  const auto acceptKeyword = [&](TokenStream::Spellings words) {
    return !parser.atBoundary(1) && !parser.at(".", 1) && parser.acceptAny(words);
  };
  if (acceptKeyword({"FUNCTION"})) {
    const bool isExtended = acceptKeyword({"EXTENDED"});
    const NameParts name = parseDescribedFunction(parser);
    return makeAt<DescribeFunction>(parser.since(start), name, isExtended);
  }
  if (acceptKeyword({"DATABASE", "SCHEMA", "NAMESPACE"})) {
    const bool isExtended = acceptKeyword({"EXTENDED"});
    const PlanPtr name = parseObjectName<UnresolvedNamespace>(parser, "the name of a database");
    return makeAt<DescribeNamespace>(parser.since(start), name, isExtended);
  }
  if (acceptKeyword({"PROCEDURE"})) parser.refuse("the statement DESCRIBE PROCEDURE");
  if (acceptKeyword({"QUERY"}) || atDescribedQuery(parser)) {
    const PlanPtr query = parser.parseQuery();
    return makeAt<DescribeQuery>(parser.since(start), query);
  }
  acceptKeyword({"TABLE"});
  return parseDescribedRelation(parser, start, acceptKeyword({"EXTENDED", "FORMATTED"}));
}

}  // namespace cerium
