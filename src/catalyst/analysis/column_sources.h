#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/catalog/session_catalog.h"

namespace cerium {

/// Knows which columns of a resolved plan are those of tables and views, perhaps renamed. So it
/// gives what Spark keeps as an attribute's metadata: its comment, and its CHAR or VARCHAR type.
class ColumnSources {
 public:
  ColumnSources(const LogicalPlan& plan, const SessionCatalog& catalog);

  /// Null unless the expression is such a column.
  const CatalogColumn* find(const Expression& expression) const;
  bool hasCharColumns() const;

  /// The columns of the plan's result, as a table or a view of it would declare them.
  static CatalogColumns describe(const LogicalPlan& plan, const SessionCatalog& catalog);

 private:
  void visit(const TreeNode& node);
  void addTable(const Attributes& output, const CatalogTablePtr& table);
  void addCopy(ExprId id, const Expression& original);

  const SessionCatalog& catalog_;
  std::vector<CatalogTablePtr> tables_;
  AttributeMap<const CatalogColumn*> sources_;
  absl::flat_hash_map<int64_t, Attributes> cteOutputs_;
};

}  // namespace cerium
