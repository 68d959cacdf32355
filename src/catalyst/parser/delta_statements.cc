#include "catalyst/parser/delta_statements.h"

#include <absl/strings/numbers.h>

#include "catalyst/parser/column_definitions.h"
#include "catalyst/parser/literals.h"
#include "catalyst/plans/delta_commands.h"

namespace cerium {
namespace {

/// A path in quotes, or a name.
PlanPtr parseDeltaTable(TokenStream& tokens, std::string command) {
  const uint32_t start = tokens.mark();
  std::optional<std::string> path;
  NameParts name;
  if (tokens.at(TokenKind::kString)) {
    path = parseString(tokens);
  } else {
    name = tokens.parseQualifiedName("the name or the path of a table");
  }
  return makeAt<UnresolvedDeltaTable>(tokens.since(start), path, name, std::move(command));
}

/// `DESCRIBE history` and `DESCRIBE history.t` are about tables of those names.
bool atDeltaDescribe(const TokenStream& tokens) {
  return tokens.atAny({"DESCRIBE", "DESC"}) && tokens.atAny({"HISTORY", "DETAIL"}, 1) &&
         (tokens.atName(2) || tokens.at(TokenKind::kString, 2)) &&
         !tokens.atAny({"PARTITION", "AS"}, 2);
}

PlanPtr parseDeltaDescribe(TokenStream& tokens, uint32_t start) {
  tokens.advance();
  const Token& keyword = tokens.advance();
  PlanPtr table = parseDeltaTable(tokens, "DESCRIBE " + keyword.spelling);
  const NameParts& name = table->to<UnresolvedDeltaTable>().name;
  if (!name.empty() && !tokens.at("LIMIT")) {
    return makeAt<AmbiguousDescribe>(tokens.since(start), std::string(tokens.textOf(keyword)),
                                     name);
  }
  if (keyword.spelling == "DETAIL") return makeAt<DescribeDeltaDetail>(tokens.since(start), table);
  std::optional<int64_t> limit;
  if (tokens.accept("LIMIT")) limit = tokens.parseInteger();
  return makeAt<DescribeDeltaHistory>(tokens.since(start), std::move(table), limit);
}

double parseHours(TokenStream& tokens) {
  double hours = 0;
  if (!absl::SimpleAtod(tokens.textOf(tokens.peek()), &hours)) tokens.fail("a number of hours");
  tokens.advance();
  tokens.expect("HOURS");
  return hours;
}

PlanPtr parseVacuum(TokenStream& tokens, uint32_t start) {
  PlanPtr table = parseDeltaTable(tokens, "VACUUM");
  std::optional<double> hours;
  bool dryRun = false;
  while (true) {
    if (tokens.atAny({"LITE", "USING"})) tokens.refuse("VACUUM with " + tokens.peek().spelling);
    if (!hours && tokens.accept("RETAIN")) {
      hours = parseHours(tokens);
    } else if (tokens.acceptSequence({"DRY", "RUN"})) {
      dryRun = true;
    } else if (!tokens.accept("FULL")) {
      return makeAt<VacuumTable>(tokens.since(start), std::move(table), hours, dryRun);
    }
  }
}

PlanPtr parseOptimize(AstBuilder& parser, uint32_t start) {
  PlanPtr table = parseDeltaTable(parser, "OPTIMIZE");
  if (parser.at("FULL")) parser.refuse("OPTIMIZE FULL");
  std::vector<std::string> predicates;
  if (parser.accept("WHERE")) predicates.push_back(parseExpressionText(parser));
  std::vector<NameParts> zOrderBy;
  if (parser.acceptSequence({"ZORDER", "BY"})) {
    const bool isParenthesized = parser.accept("(");
    zOrderBy = parseColumnPaths(parser);
    if (isParenthesized) parser.expect(")");
  }
  return makeAt<OptimizeTable>(parser.since(start), std::move(table), predicates, zOrderBy);
}

PlanPtr parseRestore(TokenStream& tokens, uint32_t start) {
  tokens.accept("TABLE");
  PlanPtr table = parseDeltaTable(tokens, "RESTORE");
  tokens.accept("TO");
  tokens.accept("FOR");
  const bool byVersion = tokens.acceptAny({"VERSION", "SYSTEM_VERSION"});
  if (!byVersion && !tokens.acceptAny({"TIMESTAMP", "SYSTEM_TIME"})) {
    tokens.fail("VERSION AS OF or TIMESTAMP AS OF");
  }
  tokens.expect("AS");
  tokens.expect("OF");
  std::optional<int64_t> version;
  std::optional<std::string> timestamp;
  if (byVersion) {
    version = tokens.parseInteger();
  } else {
    timestamp = parseString(tokens);
  }
  return makeAt<RestoreTable>(tokens.since(start), std::move(table), version, timestamp);
}

PlanPtr parseGenerate(TokenStream& tokens, uint32_t start) {
  const std::string mode = tokens.parseName("a mode");
  tokens.expect("FOR");
  tokens.expect("TABLE");
  PlanPtr table = parseDeltaTable(tokens, "GENERATE");
  return makeAt<GenerateManifest>(tokens.since(start), std::move(table), mode);
}

PlanPtr parseConvert(AstBuilder& parser, uint32_t start) {
  const NameParts source = parser.parseQualifiedName("parquet.`path`");
  parser.acceptSequence({"NO", "STATISTICS"});
  CatalogColumns columns;
  if (parser.acceptSequence({"PARTITIONED", "BY", "("})) {
    do {
      columns.push_back(parseColumnDefinition(parser));
    } while (parser.accept(","));
    parser.expect(")");
  }
  return makeAt<ConvertToDelta>(parser.since(start), source, DataType::structOf(toSchema(columns)));
}

}  // namespace

PlanPtr acceptDeltaStatement(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (atDeltaDescribe(parser)) return parseDeltaDescribe(parser, start);
  if (parser.accept("VACUUM")) return parseVacuum(parser, start);
  if (parser.accept("OPTIMIZE")) return parseOptimize(parser, start);
  if (parser.accept("RESTORE")) return parseRestore(parser, start);
  if (parser.accept("GENERATE")) return parseGenerate(parser, start);
  if (parser.acceptSequence({"CONVERT", "TO", "DELTA"})) return parseConvert(parser, start);
  if (parser.atSequence({"REORG", "TABLE"})) parser.refuse("the statement REORG TABLE");
  return nullptr;
}

}  // namespace cerium
