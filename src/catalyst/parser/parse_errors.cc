#include "catalyst/parser/parse_errors.h"

#include <fmt/format.h>

#include "base/large_stack.h"

namespace cerium::errors {
namespace {

template <class... Arguments>
Error parseError(std::string_view condition, fmt::format_string<Arguments...> message,
                 Arguments&&... arguments) {
  return {ErrorKind::kParse, std::string(condition),
          fmt::format(message, std::forward<Arguments>(arguments)...)};
}

}  // namespace

Error syntaxError(std::string_view found, std::string_view expected) {
  const std::string place = found.empty() ? "the end of the text" : fmt::format("'{:.60}'", found);
  return {ErrorKind::kParse,
          "PARSE_SYNTAX_ERROR",
          fmt::format("Syntax error at {}: expected {}.", place, expected),
          {{"error", place}, {"hint", fmt::format(": expected {}", expected)}}};
}

Error emptyStatement() { return parseError("PARSE_EMPTY_STATEMENT", "The statement is empty."); }

Error unclosedComment() {
  return parseError("UNCLOSED_BRACKETED_COMMENT", "This comment has no */ to end it.");
}

Error nestedTooDeeply() {
  return parseError("FAILED_TO_PARSE_TOO_COMPLEX",
                    "The statement is nested more than {} levels deep.", kMaxDepth);
}

Error invalidIdentifier(std::string_view name) {
  return parseError("INVALID_IDENTIFIER",
                    "A name with more than ASCII letters, digits and _ needs backticks: `{}`.",
                    name);
}

Error tooManyNameParts(std::string_view name) {
  return parseError("IDENTIFIER_TOO_MANY_NAME_PARTS", "A name here has one part, and {} has more.",
                    name);
}

Error identifierNotString(std::string_view text) {
  return {ErrorKind::kAnalysis, "NOT_A_CONSTANT_STRING.WRONG_TYPE",
          fmt::format("IDENTIFIER takes a string, and {} is not one.", text)};
}

Error numberOutOfRange(std::string_view text, std::string_view typeName) {
  return parseError("INVALID_NUMERIC_LITERAL_RANGE", "The number {} does not fit the type {}.",
                    text, typeName);
}

Error invalidTypedLiteral(std::string_view typeName, std::string_view text) {
  return parseError("INVALID_TYPED_LITERAL", "'{}' is not a valid {} literal.", text, typeName);
}

Error unsupportedTypedLiteral(std::string_view typeName) {
  return parseError("UNSUPPORTED_TYPED_LITERAL",
                    "{} cannot stand before a string. Only DATE, TIMESTAMP, TIMESTAMP_LTZ, "
                    "TIMESTAMP_NTZ, INTERVAL and X can.",
                    typeName);
}

Error intervalLiteralOverflow(std::string_view text) {
  return {ErrorKind::kArithmetic, "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION",
          fmt::format("'{}' is too long for an interval.", text)};
}

Error mixedIntervalFields(std::string_view text) {
  return parseError("_LEGACY_ERROR_TEMP_0029",
                    "The interval '{}' mixes years or months with smaller units.", text);
}

Error intervalAmountNotNumber(std::string_view text) {
  return parseError("_LEGACY_ERROR_TEMP_0026", "The amount '{}' of an interval is not a number.",
                    text);
}

Error intervalRangeNeedsString() {
  return parseError("_LEGACY_ERROR_TEMP_0027", "An interval with TO needs its value in quotes.");
}

Error severalIntervalRanges() {
  return parseError("_LEGACY_ERROR_TEMP_0024", "An interval with TO can have no other amounts.");
}

Error unsupportedIntervalRange(std::string_view from, std::string_view to) {
  return parseError("INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION",
                    "There is no interval from {} to {}.", from, to);
}

Error invalidEscapeCharacter(std::string_view text) {
  return parseError("INVALID_ESC", "ESCAPE takes one character, and '{}' is not one.", text);
}

Error emptyPatternList() {
  return parseError("_LEGACY_ERROR_TEMP_0064", "The list of patterns is empty.");
}

Error unsupportedDataType(std::string_view name) {
  return parseError("UNSUPPORTED_DATATYPE", "There is no data type \"{}\".", name);
}

Error dataTypeMissingSize(std::string_view name) {
  return parseError("DATATYPE_MISSING_SIZE", "{0} needs a length, as in {0}(10).", name);
}

Error incompleteTypeDefinition(std::string_view name) {
  return parseError(fmt::format("INCOMPLETE_TYPE_DEFINITION.{}", name),
                    "{} needs the types that it holds, between < and >.", name);
}

Error trailingCommaInSelect() {
  return {ErrorKind::kAnalysis, "TRAILING_COMMA_IN_SELECT",
          "The select list ends in a comma. Remove it."};
}

Error duplicatedCteName(std::string_view name) {
  return parseError("DUPLICATED_CTE_NAMES", "This WITH defines `{}` twice.", name);
}

Error incompatibleJoinTypes(std::string_view first, std::string_view second) {
  return parseError("INCOMPATIBLE_JOIN_TYPES", "A join cannot be both {} and {}.", first, second);
}

Error lateralWithoutSubquery() {
  return parseError("INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC",
                    "What follows LATERAL must be a subquery or a table function.");
}

Error lateralJoinUsing() {
  return parseError("UNSUPPORTED_FEATURE.LATERAL_JOIN_USING",
                    "A LATERAL join cannot have USING. Write its condition with ON.");
}

Error invalidLateralJoinType() {
  return parseError("INVALID_LATERAL_JOIN_TYPE", "A LATERAL join is INNER, CROSS or LEFT OUTER.");
}

Error pivotAfterLateralView(std::string_view clause) {
  return parseError(fmt::format("NOT_ALLOWED_IN_FROM.LATERAL_WITH_{}", clause),
                    "{} cannot follow LATERAL VIEW. Put the view in a subquery.", clause);
}

Error combinedOrderings() {
  return parseError("UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES",
                    "Of ORDER BY, CLUSTER BY, DISTRIBUTE BY and SORT BY, only the last two can "
                    "stand together.");
}

Error emptyGroupingSet(std::string_view kind) {
  return parseError("_LEGACY_ERROR_TEMP_0051", "A list of keys in {} cannot be empty.", kind);
}

Error repeatedWindowDefinition(std::string_view name) {
  return parseError("INVALID_SQL_SYNTAX.REPETITIVE_WINDOW_DEFINITION",
                    "This WINDOW clause defines `{}` twice.", name);
}

Error unresolvedWindowReference(std::string_view name) {
  return parseError("INVALID_SQL_SYNTAX.UNRESOLVED_WINDOW_REFERENCE",
                    "This WINDOW clause does not define `{}`.", name);
}

Error indirectWindowReference(std::string_view name) {
  return parseError("INVALID_SQL_SYNTAX.INVALID_WINDOW_REFERENCE",
                    "`{}` is itself only another name for a window. Refer to that one.", name);
}

Error frameBoundNotConstant() {
  return parseError("_LEGACY_ERROR_TEMP_0064", "The offset of a frame's bound must be a literal.");
}

Error emptySample() {
  return parseError("_LEGACY_ERROR_TEMP_0014", "TABLESAMPLE needs PERCENT, ROWS or BUCKET.");
}

Error sampleFractionOutOfRange(double fraction) {
  return parseError("_LEGACY_ERROR_TEMP_0064",
                    "The share of a sample is between 0 and 1, and {} is not.", fraction);
}

Error unsupportedSample(std::string_view method) {
  return parseError("_LEGACY_ERROR_TEMP_0015", "TABLESAMPLE cannot sample by {}.", method);
}

Error invalidSampleSize(std::string_view text) {
  return parseError("_LEGACY_ERROR_TEMP_0016", "The sample size {} needs PERCENT or ROWS after it.",
                    text);
}

Error invalidSetSyntax() {
  return parseError("INVALID_SET_SYNTAX",
                    "Write SET, SET key or SET key=value. Put backticks around a key with unusual "
                    "characters, or a value with a semicolon.");
}

Error invalidResetSyntax() {
  return parseError(
      "INVALID_RESET_COMMAND_FORMAT",
      "Write RESET or RESET key. Put backticks around a key with unusual characters.");
}

Error invalidTimeZoneDisplacement() {
  return parseError("_LEGACY_ERROR_TEMP_0045",
                    "SET TIME ZONE takes LOCAL, a zone in quotes or an interval.");
}

Error timeZoneIntervalOutOfRange() {
  return parseError("INVALID_INTERVAL_FORMAT.TIMEZONE_INTERVAL_OUT_OF_RANGE",
                    "The offset of a time zone is whole seconds, and at most 18 hours.");
}

Error duplicateOption(std::string_view key) {
  return parseError("DUPLICATE_KEY", "The option `{}` is given twice.", key);
}

Error replaceWithIfNotExists() {
  return parseError("_LEGACY_ERROR_TEMP_0052", "OR REPLACE and IF NOT EXISTS exclude each other.");
}

Error temporaryViewWithIfNotExists() {
  return parseError("_LEGACY_ERROR_TEMP_0053", "A temporary view cannot have IF NOT EXISTS.");
}

Error qualifiedTemporaryViewName(std::string_view name) {
  return parseError("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS",
                    "The name of a temporary view has one part, and {} has more.", name);
}

}  // namespace cerium::errors
