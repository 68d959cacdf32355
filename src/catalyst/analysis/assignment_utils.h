#pragma once

// Takes the assignments of an UPDATE or an INSERT to one value for each column of the table.

#include "catalyst/analysis/row_level_target.h"
#include "catalyst/analysis/table_output_resolver.h"

namespace cerium {

/// Whether the value of an assignment is the keyword DEFAULT. A column of that name is bound first.
bool asksForDefault(const Expression& value);

/// The column and the fields within it that a resolved expression picks, or nothing if it does more
/// than that.
std::optional<NameParts> columnPathOf(const Expression& key);

/// Whether a MERGE, or with false an UPDATE, may change the schema of the table.
bool evolvesSchema(const Table& table, bool withSchemaEvolution, const SqlConf& conf);

class AssignmentAligner {
 public:
  /// `table` is the target's, after any schema evolution. The arguments must outlive this.
  AssignmentAligner(const RowLevelTarget& target, const Table& table, bool evolves,
                    const AnalysisContext& context);

  /// What is not set keeps its value. With `isStar`, so do the fields that a struct's value lacks,
  /// where a value may lack some.
  Assignments alignUpdate(const Assignments& assignments, bool isStar = false) const;
  /// What is not set gets its default.
  Assignments alignInsert(const Assignments& assignments) const;

 private:
  struct Entry {
    NameParts path;
    ExprPtr value;
  };
  using Entries = std::vector<Entry>;

  Entries entriesOf(const Assignments& assignments) const;
  /// Those whose paths have this name at `depth`.
  Entries within(const Entries& entries, size_t depth, const std::string& name) const;
  /// The new value of a column or a field. `entries` set it or its parts, and `old` may be null.
  ExprPtr update(const CatalogColumn& column, const ExprPtr& old, const Entries& entries,
                 size_t depth, bool isStar) const;
  ExprPtr overlay(const CatalogColumn& column, const ExprPtr& old, const ExprPtr& value) const;
  ExprPtr keep(const CatalogColumn& column, const ExprPtr& old) const;
  ExprPtr assign(const CatalogColumn& column, const ExprPtr& value) const;
  /// Null if `value` is, or if it has no such field.
  ExprPtr fieldOf(const ExprPtr& value, const std::string& name) const;

  const Table& table_;
  Attributes stored_;
  /// Whether a struct may be given without some of its fields.
  bool allowsMissingFields_;
  NameResolver resolver_;
  TableOutputResolver output_;
};

}  // namespace cerium
