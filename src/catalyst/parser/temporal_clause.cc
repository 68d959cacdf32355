#include "catalyst/parser/temporal_clause.h"

#include "catalyst/connector/catalog_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/command_clauses.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/parameters.h"
#include "catalyst/plans/time_travel.h"

namespace cerium {
namespace {

/// `[FOR] VERSION AS OF`, with one of `words` in the middle.
bool acceptAsOf(TokenStream& tokens, TokenStream::Spellings words) {
  const size_t first = tokens.at("FOR") ? 1 : 0;
  if (!tokens.atAny(words, first) || !tokens.at("AS", first + 1) || !tokens.at("OF", first + 2)) {
    return false;
  }
  for (size_t i = 0; i < first + 3; ++i) tokens.advance();
  return true;
}

std::string parseVersion(TokenStream& tokens) {
  std::optional<Value> value;
  if (const ExprPtr argument = acceptParameter(tokens)) {
    if (const auto* constant = argument->as<Literal>()) value = constant->value;
  } else if (!tokens.at("-")) {
    value = acceptLiteral(tokens);
  }
  if (!value || value->isNull() || !(value->type().isString() || value->type().isIntegral())) {
    tokens.fail("a version, as a whole number or a string");
  }
  return value->type().isString() ? std::string(value->asBytes())
                                  : std::to_string(value->asInt64());
}

ExprPtr parseTimestamp(AstBuilder& parser) {
  const ExprPtr timestamp = parser.parseExpression();
  timestamp->forEach<UnresolvedAttribute>([](const UnresolvedAttribute& column) {
    throw errors::timeTravelByColumn().at(column.origin());
  });
  return timestamp;
}

}  // namespace

PlanPtr parseTableRead(AstBuilder& parser, uint32_t start, NameParts name) {
  const Origin place = parser.since(start);
  std::optional<std::string> version;
  ExprPtr timestamp;
  if (acceptAsOf(parser, {"VERSION", "SYSTEM_VERSION"})) {
    version = parseVersion(parser);
  } else if (acceptAsOf(parser, {"TIMESTAMP", "SYSTEM_TIME"})) {
    timestamp = parseTimestamp(parser);
  }
  Properties options;
  if (parser.atSequence({"WITH", "("})) {
    parser.advance();
    options = parseProperties(parser);
  }
  if (!version && !timestamp && options.empty()) {
    return makeAt<UnresolvedRelation>(place, std::move(name));
  }
  return makeAt<RelationTimeTravel>(place, std::move(name), RelationTimeTravel::optionsOf(options),
                                    std::move(timestamp), std::move(version));
}

}  // namespace cerium
