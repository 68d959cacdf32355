#pragma once

#include <memory>
#include <string>
#include <vector>

#include "catalyst/plans/logical_plan.h"
#include "functions/function_registry.h"

namespace cerium {

class CatalogManager;
struct CatalogTable;
struct TableIdentifier;

/// What the analyzer needs to know of a session's tables, views and functions.
class SessionCatalog {
 public:
  virtual ~SessionCatalog() = default;

  /// The analyzed plan of a temporary view, or null. Each lookup may give the same ids.
  virtual PlanPtr lookupTempView(const NameParts& name) const = 0;

  /// A table, a permanent view, or the files that a name such as parquet.`path` stands for. Null if
  /// there is none of these.
  virtual PlanPtr lookupRelation(const NameParts& name) const = 0;

  /// For suggestions, when a name is not found.
  virtual std::vector<std::string> relationNames() const = 0;

  virtual const FunctionRegistry& functions() const = 0;

  // Commands need the rest. Unless it overrides them, a catalog has one database, which is empty.

  /// Those of the statement. The query of a view is analyzed under its own.
  virtual const SqlConf& conf() const;
  virtual std::string currentDatabase() const;
  /// The table that a name means, whether or not it exists. Temporary views are not considered.
  virtual TableIdentifier qualify(const NameParts& name) const;
  /// These give null if there is none.
  virtual std::shared_ptr<const CatalogTable> findTempView(const NameParts& name) const;
  virtual std::shared_ptr<const CatalogTable> findTable(const TableIdentifier& name) const;

  /// The session's other catalogs, and its tables of DataSource V2. Null if it can have none.
  virtual const CatalogManager* catalogManager() const { return nullptr; }
};

}  // namespace cerium
