// Tells the kinds of statement apart, and reads EXPLAIN, SET and RESET.

#include "catalyst/parser/statements.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>

#include <algorithm>

#include "catalyst/parser/cache_statements.h"
#include "catalyst/parser/delta_statements.h"
#include "catalyst/parser/function_statements.h"
#include "catalyst/parser/hive_only_statements.h"
#include "catalyst/parser/literals.h"
#include "catalyst/parser/parse_errors.h"
#include "catalyst/parser/row_level_statements.h"
#include "catalyst/plans/commands.h"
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

[[noreturn]] void refuseStatement(const AstBuilder& parser) {
  if (parser.atAny({"ADD", "ALTER", "DROP", "EXECUTE", "LIST", "LOAD", "MSCK", "REFRESH", "REPAIR",
                    "SET", "SHOW"}) &&
      parser.at(TokenKind::kWord, 1)) {
    parser.refuse(
        fmt::format("the statement {} {}", parser.peek().spelling, parser.peek(1).spelling));
  }
  if (parser.atAny({"BEGIN", "CALL", "COMMENT", "DECLARE", "REFRESH"})) {
    parser.refuse("the statement " + parser.peek().spelling);
  }
  parser.fail("a statement");
}

ExplainMode parseExplainMode(AstBuilder& parser) {
  if (parser.atAny({"CODEGEN", "LOGICAL"})) parser.refuse("EXPLAIN " + parser.peek().spelling);
  if (parser.accept("COST")) return ExplainMode::kCost;
  if (parser.accept("EXTENDED")) return ExplainMode::kExtended;
  if (parser.accept("FORMATTED")) return ExplainMode::kFormatted;
  if (!parser.atAny({"TABLE", "TABLES"}, 1) && parser.accept("ANALYZE"))
    return ExplainMode::kAnalyze;
  return ExplainMode::kSimple;
}

PlanPtr parseExplain(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.expect("EXPLAIN");
  const ExplainMode mode = parseExplainMode(parser);
  PlanPtr plan = parser.parseStatement();
  return makeAt<ExplainCommand>(parser.since(start), std::move(plan), mode);
}

/// Nothing if the interval counts months, or days of the calendar.
std::optional<int64_t> elapsedMicrosOf(const Value& interval) {
  if (interval.type().is(TypeKind::kDayTimeInterval)) return interval.asInt64();
  if (interval.type() != kCalendarIntervalType) return std::nullopt;
  const auto [months, days, micros] = interval.asInterval();
  return months == 0 && days == 0 ? std::optional(micros) : std::nullopt;
}

std::string parseTimeZone(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (parser.accept("LOCAL")) return SqlConf().get(conf::kSessionTimeZone);
  if (parser.at(TokenKind::kString)) return parseString(parser);
  const std::optional<Value> offset = parser.at("INTERVAL") ? acceptLiteral(parser) : std::nullopt;
  if (!offset) throw errors::invalidTimeZoneDisplacement().at(parser.here());
  const std::optional<int64_t> micros = elapsedMicrosOf(*offset);
  if (!micros || *micros < -kMaxZoneOffset || *micros > kMaxZoneOffset ||
      *micros % kMicrosPerSecond != 0) {
    throw errors::timeZoneIntervalOutOfRange().at(parser.since(start));
  }
  return formatZoneOffset(*micros);
}

PlanPtr parseSet(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  if (parser.acceptSequence({"SET", "TIME", "ZONE"})) {
    const std::string zone = parseTimeZone(parser);
    return makeAt<SetCommand>(parser.since(start), std::string(conf::kSessionTimeZone.key), zone);
  }
  if (parser.atAny({"VAR", "VARIABLE"}, 1) && (parser.atName(2) || parser.at("(", 2)))
    refuseStatement(parser);
  parser.expect("SET");
  std::string_view text = trimStatement(parser.takeRemainingText());
  if (text.empty()) return makeAt<SetCommand>(parser.since(start));
  if (text == "-v") return makeAt<SetCommand>(parser.since(start), std::string(text));

  const std::string key = takeKey(text);
  if (!key.empty() && text.empty()) return makeAt<SetCommand>(parser.since(start), key);
  const bool assigns = !key.empty() && absl::ConsumePrefix(&text, "=");
  text = absl::StripLeadingAsciiWhitespace(text);
  if (!assigns || (text.contains(';') && !isBackquoted(text))) {
    throw errors::invalidSetSyntax().at(parser.since(start));
  }
  const std::string value(isBackquoted(text) ? text.substr(1, text.size() - 2) : text);
  return makeAt<SetCommand>(parser.since(start), key, value);
}

PlanPtr parseReset(AstBuilder& parser) {
  const uint32_t start = parser.mark();
  parser.expect("RESET");
  std::string_view text = trimStatement(parser.takeRemainingText());
  if (text.empty()) return makeAt<ResetCommand>(parser.since(start));
  const std::string key = takeKey(text);
  if (!text.empty()) throw errors::invalidResetSyntax().at(parser.since(start));
  return makeAt<ResetCommand>(parser.since(start), key);
}

PlanPtr parseCreate(AstBuilder& parser) {
  CreateHeader header{.start = parser.mark()};
  header.orCreate = parser.acceptSequence({"CREATE", "OR", "REPLACE"});
  header.replace = header.orCreate || parser.accept("REPLACE");
  if (header.replace && parser.at("TABLE")) return parseCreateTable(parser, header);
  if (!header.replace) parser.expect("CREATE");
  if (!header.replace && atDatabaseKeyword(parser))
    return parseCreateDatabase(parser, header.start);

  header.global = parser.accept("GLOBAL");
  header.temporary = parser.acceptAny({"TEMPORARY", "TEMP"});
  if (header.global && !header.temporary) parser.fail("TEMPORARY");
  if (parser.at("VIEW")) return parseCreateView(parser, header);
  if (!header.replace && !header.global && parser.atAny({"TABLE", "EXTERNAL"})) {
    return parseCreateTable(parser, header);
  }
  parser.fail("TABLE, VIEW, DATABASE or FUNCTION");
}

}  // namespace

PlanPtr AstBuilder::parseStatement() {
  const Nesting nesting(*this);
  if (atRowLevelStatement(*this)) return parseRowLevelStatement(*this);
  if (atInsert(*this)) return parseInsert(*this);
  if (atQuery()) return parseQuery();
  if (at("EXPLAIN")) return parseExplain(*this);
  refuseHiveOnlyStatement(*this);
  if (PlanPtr statement = acceptDeltaStatement(*this)) return statement;
  if (PlanPtr statement = acceptFunctionStatement(*this)) return statement;
  if (at("CREATE") || atSequence({"REPLACE", "TABLE"})) return parseCreate(*this);
  if (atAny({"DESCRIBE", "DESC"})) return parseDescribe(*this);
  for (const auto acceptFamily : {acceptCacheStatement, acceptDatabaseStatement,
                                  acceptTableStatement, acceptViewStatement, acceptShow}) {
    if (PlanPtr statement = acceptFamily(*this)) return statement;
  }
  if (at("SET")) return parseSet(*this);
  if (at("RESET")) return parseReset(*this);
  refuseStatement(*this);
}

}  // namespace cerium
