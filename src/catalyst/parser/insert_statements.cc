// INSERT, alone or several after one FROM clause.

#include <absl/strings/match.h>

#include "catalyst/catalog/save_errors.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/command_errors.h"
#include "catalyst/parser/hive_clauses.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/statements.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/save_commands.h"
#include "catalyst/plans/v2_write_commands.h"

namespace cerium {
namespace {

bool hasDynamicPartitions(const PlanPtr& table) {
  return std::ranges::any_of(table->to<UnresolvedPartitionSpec>().entries,
                             [](const auto& entry) { return !entry.value; });
}

/// A table may be named `directory` or `local`.
bool atDirectory(const TokenStream& tokens) {
  return tokens.atSequence({"LOCAL", "DIRECTORY"}) ||
         (tokens.at("DIRECTORY") &&
          (tokens.at(TokenKind::kString, 1) || tokens.at(TokenKind::kDoubleQuoted, 1) ||
           tokens.at("USING", 1)));
}

/// `USING csv OPTIONS (header true)`, where the option `path` may stand for the location.
void parseDirectorySource(TokenStream& tokens, uint32_t start, CatalogTable& directory) {
  directory.provider = parseProvider(tokens);
  const Properties options = tokens.accept("OPTIONS") ? parseProperties(tokens) : Properties();
  int numPaths = directory.location.empty() ? 0 : 1;
  for (const auto& [key, value] : options) {
    const bool isPath = absl::EqualsIgnoreCase(key, "path");
    (isPath ? directory.location : directory.options[key]) = value;
    numPaths += isPath ? 1 : 0;
  }
  if (numPaths != 1 || directory.location.empty()) {
    throw errors::directoryNeedsOnePath().at(tokens.since(start));
  }
}

/// `[LOCAL] DIRECTORY 'path'`, and then its format in Spark's syntax or in Hive's.
CatalogTablePtr parseDirectory(TokenStream& tokens, uint32_t start) {
  const bool isLocal = tokens.accept("LOCAL");
  tokens.expect("DIRECTORY");
  auto directory = std::make_shared<CatalogTable>();
  if (!tokens.at("USING")) directory->location = parseString(tokens);
  if (tokens.accept("USING")) {
    parseDirectorySource(tokens, start, *directory);
  } else if (directory->location.empty()) {
    throw errors::operationNotAllowed("INSERT OVERWRITE DIRECTORY needs a path")
        .at(tokens.since(start));
  } else {
    parseHiveFormat(tokens, *directory);
  }
  const std::string& path = directory->location;
  if (isLocal && path.find("://") < path.find('/') && !path.starts_with("file:")) {
    throw errors::localDirectoryWithScheme(path.substr(0, path.find(':'))).at(tokens.since(start));
  }
  return directory;
}

/// `ctes` and `from` are the clauses before the word INSERT, and may be null.
PlanPtr parseInsertedQuery(AstBuilder& parser, const Ptr<UnresolvedWith>& ctes,
                           const PlanPtr& from) {
  PlanPtr query = from ? parser.parseFromStatementBody(from) : parser.parseQuery();
  if (!ctes) return query;
  return ctes->with([&](UnresolvedWith& copy) { copy.child = query; });
}

/// What follows `INSERT INTO table REPLACE WHERE`.
PlanPtr parseReplaceWhere(AstBuilder& parser, uint32_t start, const UnresolvedTable& table,
                          const Ptr<UnresolvedWith>& ctes, const PlanPtr& from) {
  const NameParts& name = table.multipartIdentifier;
  const uint32_t conditionStart = parser.mark();
  const ExprPtr condition = parser.parseExpression();
  const WriteOptions options{.parameters = {{"predicate", parser.textSince(conditionStart)}}};
  const PlanPtr rows = makeAt<Filter>(parser.since(conditionStart), condition,
                                      makeAt<UnresolvedRelation>(table.origin(), name));
  const PlanPtr query = parseInsertedQuery(parser, ctes, from);
  return makeAt<OverwriteByExpression>(parser.since(start),
                                       makeAt<UnresolvedTableOrView>(table.origin(), name), query,
                                       ColumnMatching(), options, rows);
}

PlanPtr parseOneInsert(AstBuilder& parser, const Ptr<UnresolvedWith>& ctes, const PlanPtr& from) {
  const uint32_t start = parser.mark();
  parser.expect("INSERT");
  const bool overwrite = parser.accept("OVERWRITE");
  if (!overwrite && !parser.accept("INTO")) parser.fail("INTO or OVERWRITE");
  if (overwrite && atDirectory(parser)) {
    const CatalogTablePtr directory = parseDirectory(parser, start);
    const PlanPtr query = parseInsertedQuery(parser, ctes, from);
    return makeAt<InsertIntoDir>(parser.since(start), directory, query);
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
  if (!overwrite && table->is<UnresolvedTable>() && parser.acceptSequence({"REPLACE", "WHERE"})) {
    return parseReplaceWhere(parser, start, table->to<UnresolvedTable>(), ctes, from);
  }
  const bool byName = parser.acceptSequence({"BY", "NAME"});
  std::vector<std::string> columns;
  if (!byName && parser.at("(") && !parser.atParenthesizedQuery()) columns = parser.parseNameList();

  const PlanPtr query = parseInsertedQuery(parser, ctes, from);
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
