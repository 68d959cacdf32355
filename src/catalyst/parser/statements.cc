// The statements that are not queries.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_join.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>

#include "catalyst/parser/ast_builder.h"
#include "catalyst/parser/data_types.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/parse_errors.h"
#include "types/calendar.h"

namespace cerium {
namespace {

constexpr int64_t kMaxZoneOffset = 18 * kMicrosPerHour;

/// Without the spaces around it and the semicolons after it.
std::string_view trimStatement(std::string_view text) {
  return absl::StripLeadingAsciiWhitespace(text.substr(0, text.find_last_not_of("; \t\r\n") + 1));
}

bool isBackquoted(std::string_view text) {
  return text.size() >= 2 && text.starts_with('`') && text.ends_with('`');
}

/// Takes the key of a setting from the front of `text`. It is empty if there is none.
std::string takeKey(std::string_view& text) {
  const size_t closing = text.starts_with('`') ? text.find('`', 1) : std::string_view::npos;
  const bool quoted = closing != std::string_view::npos;
  const auto* plainEnd = std::ranges::find_if_not(text, [](char byte) {
    return absl::ascii_isalnum(byte) || std::string_view("_.:\\").contains(byte);
  });
  const size_t length = quoted ? closing + 1 : plainEnd - text.begin();
  std::string key(quoted ? text.substr(1, length - 2) : text.substr(0, length));
  text = absl::StripLeadingAsciiWhitespace(text.substr(length));
  return key;
}

/// `+08:00`, `-03:30:15`
std::string formatZoneOffset(int64_t micros) {
  if (micros == 0) return "Z";
  const int64_t seconds = std::abs(micros) / kMicrosPerSecond;
  const std::string text = fmt::format("{}{:02}:{:02}:{:02}", micros < 0 ? '-' : '+',
                                       seconds / 3600, seconds / 60 % 60, seconds % 60);
  return std::string(absl::StripSuffix(text, ":00"));
}

}  // namespace

PlanPtr AstBuilder::parseStatement() {
  const Nesting nesting(*this);
  if (atQuery()) return parseQuery();
  if (at("EXPLAIN")) return parseExplain();
  if (at("SET")) return parseSet();
  if (at("RESET")) return parseReset();
  if (at("CREATE")) return parseCreate();
  if (atSequence({"DROP", "VIEW"})) return parseDropView();
  refuseStatement();
}

void AstBuilder::refuseStatement() const {
  if (atAny({"ADD", "ALTER", "CACHE", "CLEAR", "DROP", "EXECUTE", "LIST", "LOAD", "MSCK", "REPAIR",
             "REPLACE", "SET", "SHOW", "UNCACHE"}) &&
      at(TokenKind::kWord, 1)) {
    refuse(fmt::format("the statement {} {}", peek().spelling, peek(1).spelling));
  }
  if (atAny({"ANALYZE", "BEGIN", "CALL", "COMMENT", "DECLARE", "DELETE", "DESC", "DESCRIBE",
             "INSERT", "MERGE", "REFRESH", "TRUNCATE", "UPDATE", "USE"})) {
    refuse("the statement " + peek().spelling);
  }
  fail("a statement");
}

PlanPtr AstBuilder::parseExplain() {
  const uint32_t start = mark();
  expect("EXPLAIN");
  if (atAny({"FORMATTED", "CODEGEN", "COST", "ANALYZE", "LOGICAL"})) {
    refuse("EXPLAIN " + peek().spelling);
  }
  const ExplainMode mode = accept("EXTENDED") ? ExplainMode::kExtended : ExplainMode::kSimple;
  PlanPtr plan = parseStatement();
  return makeAt<ExplainCommand>(since(start), std::move(plan), mode);
}

PlanPtr AstBuilder::parseSet() {
  const uint32_t start = mark();
  if (acceptSequence({"SET", "TIME", "ZONE"})) {
    const std::string zone = parseTimeZone();
    return makeAt<SetCommand>(since(start), std::string(conf::kSessionTimeZone.key), zone);
  }
  if (atAny({"VAR", "VARIABLE", "CATALOG"}, 1) && (atName(2) || at("(", 2))) refuseStatement();
  expect("SET");
  std::string_view text = trimStatement(takeRemainingText());
  if (text.empty()) return makeAt<SetCommand>(since(start));
  if (text == "-v") return makeAt<SetCommand>(since(start), std::string(text));

  const std::string key = takeKey(text);
  if (!key.empty() && text.empty()) return makeAt<SetCommand>(since(start), key);
  const bool assigns = !key.empty() && absl::ConsumePrefix(&text, "=");
  text = absl::StripLeadingAsciiWhitespace(text);
  if (!assigns || (text.contains(';') && !isBackquoted(text))) {
    throw errors::invalidSetSyntax().at(since(start));
  }
  const std::string value(isBackquoted(text) ? text.substr(1, text.size() - 2) : text);
  return makeAt<SetCommand>(since(start), key, value);
}

std::string AstBuilder::parseTimeZone() {
  const uint32_t start = mark();
  if (accept("LOCAL")) return SqlConf().get(conf::kSessionTimeZone);
  if (at(TokenKind::kString)) return parseString(*this);
  const std::optional<Value> offset = at("INTERVAL") ? acceptLiteral(*this) : std::nullopt;
  if (!offset) throw errors::invalidTimeZoneDisplacement().at(here());
  const int64_t micros = offset->asInt64();
  if (!offset->type().is(TypeKind::kDayTimeInterval) || micros < -kMaxZoneOffset ||
      micros > kMaxZoneOffset || micros % kMicrosPerSecond != 0) {
    throw errors::timeZoneIntervalOutOfRange().at(since(start));
  }
  return formatZoneOffset(micros);
}

PlanPtr AstBuilder::parseReset() {
  const uint32_t start = mark();
  expect("RESET");
  std::string_view text = trimStatement(takeRemainingText());
  if (text.empty()) return makeAt<ResetCommand>(since(start));
  const std::string key = takeKey(text);
  if (!text.empty()) throw errors::invalidResetSyntax().at(since(start));
  return makeAt<ResetCommand>(since(start), key);
}

PlanPtr AstBuilder::parseCreate() {
  const uint32_t start = mark();
  expect("CREATE");
  const bool replace = acceptSequence({"OR", "REPLACE"});
  if (at("GLOBAL")) refuse("global temporary views");
  const bool temporary = acceptAny({"TEMPORARY", "TEMP"});
  if (atAny({"TABLE", "EXTERNAL", "DATABASE", "SCHEMA", "NAMESPACE", "FUNCTION"})) {
    refuse("the statement CREATE " + peek().spelling);
  }
  if (at("VIEW") && !temporary) refuse("views that are not temporary");
  if (!accept("VIEW")) fail("TABLE, VIEW, DATABASE or FUNCTION");
  if (atSequence({"IF", "NOT", "EXISTS"})) {
    throw(replace ? errors::replaceWithIfNotExists() : errors::temporaryViewWithIfNotExists())
        .at(here());
  }

  const uint32_t nameStart = mark();
  NameParts name = parseQualifiedName("the name of a view");
  if (name.size() > 1) {
    throw errors::qualifiedTemporaryViewName(quoteNameParts(name)).at(since(nameStart));
  }
  if (at("USING", at("(") ? pastParentheses() : 0)) {
    return parseViewSource(start, std::move(name.front()), replace);
  }
  return parseViewDefinition(start, std::move(name.front()), replace);
}

PlanPtr AstBuilder::parseViewDefinition(uint32_t start, std::string name, bool replace) {
  std::vector<std::string> columns = parseViewColumns();
  if (accept("COMMENT")) parseString(*this);
  if (!accept("AS")) fail("AS or USING");
  PlanPtr query = parseQuery();
  return makeAt<CreateViewCommand>(since(start), std::move(name), std::move(columns),
                                   std::move(query), replace);
}

std::vector<std::string> AstBuilder::parseViewColumns() {
  std::vector<std::string> columns;
  if (!accept("(")) return columns;
  do {
    columns.push_back(parseName("the name of a column"));
    if (accept("COMMENT")) parseString(*this);
  } while (accept(","));
  expect(")");
  return columns;
}

PlanPtr AstBuilder::parseViewSource(uint32_t start, std::string name, bool replace) {
  std::optional<DataType> schema;
  if (accept("(")) {
    schema = DataType::structOf(parseColumns(*this));
    expect(")");
  }
  expect("USING");
  std::string provider = absl::StrJoin(parseQualifiedName("a format, such as parquet"), ".");
  std::vector<Property> options = accept("OPTIONS") ? parseProperties() : std::vector<Property>{};
  return makeAt<CreateTempViewUsing>(since(start), std::move(name), std::move(schema),
                                     std::move(provider), std::move(options), replace);
}

/// `(path 'a', 'b.c' = 1, d.e true)`
std::vector<Property> AstBuilder::parseProperties() {
  expect("(");
  std::vector<Property> properties;
  do {
    const uint32_t start = mark();
    std::string key = at(TokenKind::kString) ? parseOneString(*this)
                                             : absl::StrJoin(parseQualifiedName("a key"), ".");
    if (std::ranges::contains(properties, key, &Property::key)) {
      throw errors::duplicateOption(key).at(since(start));
    }
    accept("=");
    const bool bare = at(TokenKind::kNumber) || atAny({"TRUE", "FALSE"});
    properties.push_back(
        {.key = std::move(key),
         .value = bare ? absl::AsciiStrToLower(textOf(advance())) : parseString(*this)});
  } while (accept(","));
  expect(")");
  return properties;
}

PlanPtr AstBuilder::parseDropView() {
  const uint32_t start = mark();
  acceptSequence({"DROP", "VIEW"});
  const bool ifExists = acceptSequence({"IF", "EXISTS"});
  NameParts name = parseQualifiedName("the name of a view");
  return makeAt<DropView>(since(start), std::move(name), ifExists);
}

}  // namespace cerium
