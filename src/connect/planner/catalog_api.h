#pragma once

#include "catalog/catalog.h"
#include "catalyst/connector/catalog_manager.h"
#include "connect/planner/connect_planner.h"

namespace cerium::connect {

/// The calls of `spark.catalog` that describe things, as in Spark's CatalogImpl. Each plan is a
/// LocalRelation, whose columns are the fields of the class that the client makes of a row.
class CatalogApi {
 public:
  explicit CatalogApi(ConnectPlanner& planner);

  const Catalog& catalog() const { return catalog_; }
  const CatalogManager& manager() const { return *catalog_.catalogManager(); }

  /// A name that comes with a database is taken as it is, and is in the session catalog. Any
  /// other is parsed.
  NameParts nameOf(const std::string& name, const std::optional<std::string>& database = {}) const;
  /// As in Spark, a database of the session catalog comes first, whichever catalog is current.
  NameParts databaseNameOf(const std::string& name) const;
  /// A temporary view, a table or a view. Null if there is none.
  CatalogTablePtr findTable(const NameParts& name) const;
  /// The same, but it raises if there is none.
  CatalogTablePtr requireTable(const NameParts& name) const;

  PlanPtr listCatalogs(const std::string& pattern) const;

  PlanPtr listDatabases(const std::string& pattern) const;
  PlanPtr getDatabase(const NameParts& name) const;
  bool databaseExists(const NameParts& name) const;

  /// An empty name stands for the current database.
  PlanPtr listTables(const NameParts& database, const std::string& pattern) const;
  PlanPtr getTable(const NameParts& name) const;
  PlanPtr listColumns(const NameParts& name) const;

  PlanPtr listFunctions(const NameParts& database, const std::string& pattern) const;
  PlanPtr getFunction(const NameParts& name) const;
  bool functionExists(const NameParts& name) const;

 private:
  using ResultRow = std::vector<Value>;
  using Directory = std::map<std::string, ExpressionInfo>;

  CatalogTablePtr findListedTable(const NameParts& name) const;
  /// The rows of a SHOW command.
  std::vector<ResultRow> show(PlanPtr command) const;
  std::optional<ResultRow> describeDatabase(const NameParts& written) const;
  ResultRow describeTable(const NameParts& name, const CatalogTable& table) const;
  std::optional<ResultRow> describeFunction(const NameParts& name, const Directory& builtIn) const;

  ConnectPlanner& planner_;
  Catalog catalog_;
};

/// One row, in the one column `value`.
PlanPtr singleValue(const Value& value);

}  // namespace cerium::connect
