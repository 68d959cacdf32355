#pragma once

// The leaves that read tables of DataSource V2, and the nodes by which commands name such tables.

#include "catalyst/connector/table_catalog.h"
#include "catalyst/plans/relations.h"

namespace cerium {

/// `columns` has all of the table's, in the order of its schema, and then the metadata columns and
/// row ids that the query uses.
class DataSourceV2Relation final : public Node<DataSourceV2Relation, SourceRelation> {
 public:
  TablePtr table;
  NameParts tableName;  ///< With its catalog's. Empty for a table that is named by path.
  auto fields(this auto& self) { return std::tie(self.columns, self.table, self.tableName); }

  static Ptr<DataSourceV2Relation> create(TablePtr table, NameParts tableName);

  std::string_view nodeName() const override { return "RelationV2"; }
  const BaseRelation& source() const override { return *table; }
  std::string simpleString() const override;
};

/// What V2ScanRelationPushDown makes of the above: `columns` has only those that are read.
class DataSourceV2ScanRelation final : public Node<DataSourceV2ScanRelation, SourceRelation> {
 public:
  TablePtr table;
  /// Says which columns those are, even once a canonical form has dropped their names.
  std::vector<std::string> columnNames;
  auto fields(this auto& self) { return std::tie(self.columns, self.table, self.columnNames); }

  std::string_view nodeName() const override { return "RelationV2"; }
  const BaseRelation& source() const override { return *table; }
  std::string simpleString() const override;
};

/// A namespace, which may not exist, of another catalog than the session's.
class ResolvedV2Namespace final : public Node<ResolvedV2Namespace, LogicalPlan> {
 public:
  TableCatalogPtr catalog;
  NameParts parts;
  auto fields(this auto& self) { return std::tie(self.catalog, self.parts); }

 private:
  std::string argString() const override;
};

/// The name of a table of DataSource V2 to create or to drop, which may not exist.
class ResolvedV2Identifier final : public Node<ResolvedV2Identifier, LogicalPlan> {
 public:
  TableCatalogPtr catalog;
  Identifier identifier;
  auto fields(this auto& self) { return std::tie(self.catalog, self.identifier); }

 private:
  std::string argString() const override;
};

/// A table of DataSource V2 that a command is about.
class ResolvedV2Table final : public Node<ResolvedV2Table, LogicalPlan> {
 public:
  TableCatalogPtr catalog;
  Identifier identifier;
  TablePtr table;
  auto fields(this auto& self) { return std::tie(self.catalog, self.identifier, self.table); }

 private:
  std::string argString() const override { return table->name(); }
};

/// The catalog's name, the namespace's parts and the table's name.
NameParts fullNameOf(const TableCatalog& catalog, const Identifier& identifier);

}  // namespace cerium
