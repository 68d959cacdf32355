#include "catalyst/catalog/row_level_errors.h"

#include <fmt/format.h>

#include <array>

#include "catalyst/analysis/table_output_resolver.h"
#include "types/quoting.h"

namespace cerium::errors {
namespace {

constexpr const char* kInvalidAssignments =
    "DATATYPE_MISMATCH.INVALID_ROW_LEVEL_OPERATION_ASSIGNMENTS";
constexpr const char* kTableOperation = "UNSUPPORTED_FEATURE.TABLE_OPERATION";

Error refuseFor(const Table& table, const char* ofSpark, const char* ofDelta, std::string message) {
  return {ErrorKind::kAnalysis, isDelta(table) ? ofDelta : ofSpark, std::move(message)};
}

}  // namespace

Error columnAliasesNotAllowed(std::string_view statement) {
  return {ErrorKind::kParse,
          "COLUMN_ALIASES_NOT_ALLOWED",
          fmt::format("The alias of a table in {} cannot rename its columns.", statement),
          {{"op", std::string(statement)}}};
}

Error insertedValueCountMismatch(size_t numColumns, size_t numValues) {
  return {ErrorKind::kParse, "_LEGACY_ERROR_TEMP_0006",
          fmt::format("The INSERT names {} columns, and gives {} values.", numColumns, numValues)};
}

Error nonLastClauseOmitsCondition(MergeClause clause) {
  constexpr std::array kNames = {"MATCHED", "NOT_MATCHED_BY_TARGET", "NOT_MATCHED_BY_SOURCE"};
  return {ErrorKind::kParse,
          fmt::format("NON_LAST_{}_CLAUSE_OMIT_CONDITION", kNames[std::to_underlying(clause)]),
          "This clause has no condition, so it leaves no rows for the next one of its kind."};
}

Error mergeWithoutWhen() {
  return {ErrorKind::kParse, "MERGE_WITHOUT_WHEN", "A MERGE needs a WHEN clause."};
}

Error noMergeActionSpecified() {
  return {ErrorKind::kRuntime, "NO_MERGE_ACTION_SPECIFIED",
          "df.mergeInto needs whenMatched, whenNotMatched or whenNotMatchedBySource."};
}

Error unsupportedRowLevelTarget(const NameParts& name, std::string_view statement) {
  const std::string quoted = name.empty() ? "The target" : quoteNameParts(name);
  return {statement == "DELETE" ? ErrorKind::kAnalysis : ErrorKind::kUnsupportedOperation,
          kTableOperation,
          fmt::format("{} does not support {}, which needs an Iceberg or a Delta table.", quoted,
                      statement),
          {{"tableName", quoted}, {"operation", std::string(statement)}}};
}

Error targetHidesRows(const Table& table, std::string_view statement) {
  return refuseFor(table, kTableOperation, "DELTA_UNEXPECTED_PARTIAL_SCAN",
                   fmt::format("The target of {} has only some rows of {}. Name the table itself.",
                               statement, table.name()));
}

Error targetChangesColumns(const Table& table, std::string_view statement) {
  return {ErrorKind::kAnalysis, kTableOperation,
          fmt::format("The target of {} has other columns than {}. Name the table itself.",
                      statement, table.name())};
}

Error nondeterministicInStatement(const Expression& expression, std::string_view statement) {
  return Error(ErrorKind::kAnalysis, "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
               fmt::format("{} needs a deterministic expression here, and \"{}\" is none.",
                           statement, expression.sql()))
      .at(expression.origin());
}

Error nondeterministicMergeCondition(const Table& table, const Expression& condition) {
  return refuseFor(table, "UNSUPPORTED_MERGE_CONDITION.NON_DETERMINISTIC",
                   "DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED",
                   fmt::format("A condition of MERGE must be deterministic, unlike \"{}\".",
                               condition.sql()))
      .at(condition.origin());
}

Error aggregateInMergeCondition(const Table& table, const Expression& condition) {
  return refuseFor(
             table, "UNSUPPORTED_MERGE_CONDITION.AGGREGATE", "DELTA_AGGREGATION_NOT_SUPPORTED",
             fmt::format("A condition of MERGE cannot aggregate, as \"{}\" does.", condition.sql()))
      .at(condition.origin());
}

Error subqueryInCondition(const Table& table, const Expression& condition,
                          std::string_view statement) {
  return refuseFor(table, "UNSUPPORTED_MERGE_CONDITION.SUBQUERY", "DELTA_UNSUPPORTED_SUBQUERY",
                   fmt::format("A condition of {} on {} cannot hold a subquery. The source of a "
                               "MERGE can be any query.",
                               statement, table.name()))
      .at(condition.origin());
}

Error deltaMergeUnresolved(const Error& cause) {
  return Error(ErrorKind::kAnalysis, "DELTA_MERGE_UNRESOLVED_EXPRESSION", cause.message())
      .at(cause.origin());
}

Error keyIsNoColumn(const Table& table, const Expression& key) {
  return refuseFor(table, kInvalidAssignments, "DELTA_UNSUPPORTED_NESTED_FIELD_IN_UPDATE",
                   fmt::format("Only a column of {}, or a field of a struct in one, can be set. "
                               "\"{}\" is neither.",
                               table.name(), key.sql()))
      .at(key.origin());
}

Error conflictingAssignments(const Table& table, const NameParts& path) {
  return refuseFor(table, kInvalidAssignments, "DELTA_CONFLICT_SET_COLUMN",
                   fmt::format("{} is set more than once.", quoteNameParts(path)));
}

Error columnInsertedTwice(const Table& table, const std::string& column) {
  return refuseFor(table, kInvalidAssignments, "DELTA_DUPLICATE_COLUMNS_ON_INSERT",
                   fmt::format("The INSERT names {} more than once.", quoteIdentifier(column)));
}

Error fieldInInsert(const Table& table, const NameParts& path) {
  return refuseFor(table, kInvalidAssignments, "DELTA_UNSUPPORTED_NESTED_FIELD_IN_OPERATION",
                   fmt::format("An INSERT takes whole columns, and {} is a field of one.",
                               quoteNameParts(path)));
}

Error columnNotInserted(const std::string& column) {
  return {ErrorKind::kAnalysis, kInvalidAssignments,
          fmt::format("The INSERT gives no value for {}, which cannot be NULL.",
                      quoteIdentifier(column))};
}

Error deltaStructMismatch(const DataType& from, const DataType& to) {
  return {ErrorKind::kAnalysis, "DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION",
          fmt::format("{} cannot become {}, whose fields have other names.", quoteType(from),
                      quoteType(to))};
}

Error mergeCardinalityViolation(const Table& table) {
  const std::string message = fmt::format(
      "Several rows of the source match one row of {}, so it is not clear what is to become of "
      "that. Remove the duplicates from the source.",
      table.name());
  if (!isDelta(table)) return {ErrorKind::kRuntime, "MERGE_CARDINALITY_VIOLATION", message};
  return {ErrorKind::kUnsupportedOperation,
          "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE", message};
}

Error deltaCastOverflow(const Error& cause) {
  return {cause.kind(), "DELTA_CAST_OVERFLOW_IN_TABLE_WRITE", cause.message(), cause.parameters()};
}

}  // namespace cerium::errors
