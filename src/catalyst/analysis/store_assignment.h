#pragma once

// How a value becomes that of a table's column.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium {

/// Null if there is none.
const CatalogColumn* findColumn(std::span<const CatalogColumn> columns, std::string_view name,
                                NameResolver resolver);

/// Spark's rule for the ANSI policy, between types that are not nested.
bool canAnsiStoreAssign(const DataType& from, const DataType& to);

/// What casts into a table run under: `spark.sql.storeAssignmentPolicy` decides, and not ANSI mode.
EvalContext assignmentContext(const SqlConf& conf);

/// The value, fitted to `type` if that is a CHAR or a VARCHAR.
ExprPtr checkLength(ExprPtr value, const DeclaredType& type);

/// The column's default in the column's type, or else an untyped NULL.
ExprPtr analyzeDefault(const CatalogColumn& column, const SessionCatalog& catalog);

/// Casts and checks values for the columns of one table, or raises if the policy forbids that.
class StoreAssignment {
 public:
  struct Options {
    /// How the fields of structs are matched.
    bool byName = false;
    /// Whether the ANSI policy allows every cast, as it does for Delta.
    bool castsFreely = false;
    /// Whether a field that is not found by name becomes NULL.
    bool fillsMissingFields = false;
  };

  /// `table` is its name, for errors.
  StoreAssignment(std::string table, Options options, const SqlConf& conf);

  /// The result may hold lambdas that have yet to be resolved.
  ExprPtr assign(const ExprPtr& value, const CatalogColumn& column) const;

 private:
  /// A column or a part of one. Within a lambda `value` is not resolved, so its type stands beside
  /// it.
  struct Slot {
    ExprPtr value;
    const DataType& from;
    const DeclaredType& to;
    std::string path;
  };

  ExprPtr assign(const Slot& slot) const;
  ExprPtr assignAtomic(const Slot& slot) const;
  ExprPtr assignStruct(const Slot& slot) const;
  ExprPtr assignCollection(const Slot& slot) const;
  /// Which of the value's fields goes to the field at `index`.
  std::optional<size_t> sourceField(const Slot& slot, size_t index) const;
  bool allows(const DataType& from, const DataType& to) const;

  std::string table_;
  Options options_;
  bool strict_;
  NameResolver resolver_;
  EvalContext context_;
};

}  // namespace cerium
