#pragma once

// What a value and a row must go through to enter a table of DataSource V2. The results are not yet
// resolved, so they belong in a plan that the analyzer still works on.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/connector/table.h"

namespace cerium {

/// Delta resolves the writes to its tables by rules of its own, where other formats leave that to
/// Spark.
inline bool isDelta(const Table& table) { return table.formatName() == "delta"; }

class TableOutputResolver {
 public:
  /// The arguments must outlive this.
  TableOutputResolver(const Table& table, const AnalysisContext& context);

  /// The value, cast for a column, or for a field that stands as one. NULLs and lengths are left to
  /// `checkRows`.
  ExprPtr assign(const ExprPtr& value, const CatalogColumn& column,
                 StoreAssignment::Options options) const;
  /// With the options that the format has for UPDATE, MERGE and INSERT.
  ExprPtr assign(const ExprPtr& value, const CatalogColumn& column, bool byName) const;

  /// The column's DEFAULT or else NULL, in the column's type. It is resolved.
  ExprPtr defaultOf(const CatalogColumn& column) const;
  /// The value of a generated column. It reads the other columns by their names.
  ExprPtr generatedValueOf(const CatalogColumn& column) const;

  /// `rows`, which has the table's columns by name and may have others, under a Filter that raises
  /// for a row that breaks a NOT NULL, a length, a CHECK or a generated column's rule. Rows for
  /// which `exempt` is TRUE pass.
  PlanPtr checkRows(PlanPtr rows, const ExprPtr& exempt = nullptr) const;

 private:
  // These give conditions that are TRUE, or raise.

  /// `path` names the value.
  Expressions checkValue(const ExprPtr& value, const DeclaredType& type, bool nullable,
                         const NameParts& path) const;
  /// Of a struct's field, an array's elements, or a map's keys or values.
  Expressions checkPart(const ExprPtr& value, const DeclaredType& type, size_t index,
                        NameParts path) const;
  ExprPtr checkConstraint(std::string_view name, std::string_view text,
                          const ExprPtr& condition) const;

  const Table& table_;
  const AnalysisContext& context_;
};

}  // namespace cerium
