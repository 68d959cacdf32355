#pragma once

// What DELETE, UPDATE and MERGE refuse. Where one takes the table, Delta has a condition of its own
// for the fault. `statement` is one of those three words.

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

class Table;

/// Which rows the WHEN clause of a MERGE is for.
enum class MergeClause : uint8_t { kMatched, kNotMatched, kNotMatchedBySource };

namespace errors {

// Syntax
Error columnAliasesNotAllowed(std::string_view statement);
Error insertedValueCountMismatch(size_t numColumns, size_t numValues);
Error nonLastClauseOmitsCondition(MergeClause clause);
Error mergeWithoutWhen();
Error noMergeActionSpecified();

// The target
Error unsupportedRowLevelTarget(const NameParts& name, std::string_view statement);
Error targetHidesRows(const Table& table, std::string_view statement);
Error targetChangesColumns(const Table& table, std::string_view statement);

// Conditions and values
Error nondeterministicInStatement(const Expression& expression, std::string_view statement);
Error nondeterministicMergeCondition(const Table& table, const Expression& condition);
Error aggregateInMergeCondition(const Table& table, const Expression& condition);
Error subqueryInCondition(const Table& table, const Expression& condition,
                          std::string_view statement);
Error deltaMergeUnresolved(const Error& cause);

// Assignments
Error keyIsNoColumn(const Table& table, const Expression& key);
Error conflictingAssignments(const Table& table, const NameParts& path);
Error columnInsertedTwice(const Table& table, const std::string& column);
Error fieldInInsert(const Table& table, const NameParts& path);
Error columnNotInserted(const std::string& column);
Error deltaStructMismatch(const DataType& from, const DataType& to);

// While it runs
Error mergeCardinalityViolation(const Table& table);
Error deltaCastOverflow(const Error& cause);

}  // namespace errors
}  // namespace cerium
