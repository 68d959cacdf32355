#pragma once

// ALTER TABLE and its kin. See catalog_objects.h for the nodes that name tables and partitions.

#include "catalyst/connector/table_change.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/commands.h"

namespace cerium {

using PropertiesPtr = std::shared_ptr<const Properties>;

/// `isView` says whether the statement is ALTER VIEW.
class RenameTable final : public Node<RenameTable, Command> {
 public:
  PlanPtr table;
  NameParts newName;
  bool isView = false;
  auto fields(this auto& self) { return std::tie(self.table, self.newName, self.isView); }
};

/// Also COMMENT ON TABLE, which sets the property `comment`.
class SetTableProperties final : public Node<SetTableProperties, Command> {
 public:
  PlanPtr table;
  PropertiesPtr properties;
  bool isView = false;
  auto fields(this auto& self) { return std::tie(self.table, self.properties, self.isView); }
};

class UnsetTableProperties final : public Node<UnsetTableProperties, Command> {
 public:
  PlanPtr table;
  std::vector<std::string> keys;
  bool isView = false;
  auto fields(this auto& self) { return std::tie(self.table, self.keys, self.isView); }
};

class CommentOnNamespace final : public Node<CommentOnNamespace, Command> {
 public:
  PlanPtr name;
  std::string comment;
  auto fields(this auto& self) { return std::tie(self.name, self.comment); }
};

/// Of a table, or of the partition that `table` names.
class SetTableSerDeProperties final : public Node<SetTableSerDeProperties, Command> {
 public:
  PlanPtr table;
  std::optional<std::string> serde;
  PropertiesPtr properties;
  auto fields(this auto& self) { return std::tie(self.table, self.serde, self.properties); }
};

/// Likewise.
class SetTableLocation final : public Node<SetTableLocation, Command> {
 public:
  PlanPtr table;
  std::string location;
  auto fields(this auto& self) { return std::tie(self.table, self.location); }
};

/// With no columns, CLUSTER BY NONE.
class AlterTableClusterBy final : public Node<AlterTableClusterBy, Command> {
 public:
  PlanPtr table;
  std::vector<NameParts> columns;
  auto fields(this auto& self) { return std::tie(self.table, self.columns); }
};

/// A column to add.
struct QualifiedColType {
  /// The struct that it is to be a field of, if any.
  NameParts parent;
  std::shared_ptr<const CatalogColumn> column;
  std::optional<change::ColumnPosition> position;
  auto fields(this auto& self) { return std::tie(self.parent, self.column, self.position); }
};

class AddColumns final : public Node<AddColumns, Command> {
 public:
  PlanPtr table;
  std::vector<QualifiedColType> columns;
  auto fields(this auto& self) { return std::tie(self.table, self.columns); }
};

/// What is to change about a column. What is not set stays.
struct AlterColumnSpec {
  NameParts column;
  std::shared_ptr<const DeclaredType> type;
  std::optional<std::string> comment;
  /// Empty for DROP DEFAULT.
  std::optional<std::string> defaultValue;
  std::optional<bool> nullable;
  std::optional<change::ColumnPosition> position;
  auto fields(this auto& self) {
    return std::tie(self.column, self.type, self.comment, self.defaultValue, self.nullable,
                    self.position);
  }
};

class AlterColumns final : public Node<AlterColumns, Command> {
 public:
  PlanPtr table;
  std::vector<AlterColumnSpec> specs;
  auto fields(this auto& self) { return std::tie(self.table, self.specs); }
};

// No table of files allows the changes from here to AlterTable.

class ReplaceColumns final : public Node<ReplaceColumns, Command> {
 public:
  PlanPtr table;
  std::vector<QualifiedColType> columns;
  auto fields(this auto& self) { return std::tie(self.table, self.columns); }
};

class RenameColumn final : public Node<RenameColumn, Command> {
 public:
  PlanPtr table;
  NameParts column;
  std::string newName;
  auto fields(this auto& self) { return std::tie(self.table, self.column, self.newName); }
};

class DropColumns final : public Node<DropColumns, Command> {
 public:
  PlanPtr table;
  std::vector<NameParts> columns;
  bool ifExists = false;
  auto fields(this auto& self) { return std::tie(self.table, self.columns, self.ifExists); }
};

class AddCheckConstraint final : public Node<AddCheckConstraint, Command> {
 public:
  PlanPtr table;
  std::string name;
  /// In SQL.
  std::string condition;
  auto fields(this auto& self) { return std::tie(self.table, self.name, self.condition); }
};

class DropConstraint final : public Node<DropConstraint, Command> {
 public:
  PlanPtr table;
  std::string name;
  bool ifExists = false;
  auto fields(this auto& self) { return std::tie(self.table, self.name, self.ifExists); }
};

/// Iceberg's ADD, DROP and REPLACE PARTITION FIELD. The last has both transforms.
class AlterPartitionField final : public Node<AlterPartitionField, Command> {
 public:
  PlanPtr table;
  std::optional<Transform> dropped;
  std::optional<Transform> added;
  std::optional<std::string> addedName;
  auto fields(this auto& self) {
    return std::tie(self.table, self.dropped, self.added, self.addedName);
  }
};

/// A change that no table allows, such as a PRIMARY KEY. It is refused once its table is known to
/// exist.
class UnsupportedTableChange final : public Node<UnsupportedTableChange, Command> {
 public:
  PlanPtr table;
  std::string operation;
  auto fields(this auto& self) { return std::tie(self.table, self.operation); }
};

/// What ResolveAlterTableChanges makes of a statement that changes a table of DataSource V2.
class AlterTable final : public Node<AlterTable, Command> {
 public:
  PlanPtr table;
  std::shared_ptr<const TableChanges> changes;
  /// That of the statement's node, which this prints as.
  std::string statementName;
  auto fields(this auto& self) { return std::tie(self.table, self.changes, self.statementName); }

  std::string_view nodeName() const override { return statementName; }
};

class AddPartitions final : public Node<AddPartitions, Command> {
 public:
  PlanPtr table;
  /// The table again, under each PARTITION clause.
  Plans partitions;
  /// One for each of those.
  std::vector<std::optional<std::string>> locations;
  bool ifNotExists = false;
  auto fields(this auto& self) {
    return std::tie(self.table, self.partitions, self.locations, self.ifNotExists);
  }
};

class DropPartitions final : public Node<DropPartitions, Command> {
 public:
  PlanPtr table;
  /// As in AddPartitions, but a clause may leave columns out.
  Plans partitions;
  bool ifExists = false;
  auto fields(this auto& self) { return std::tie(self.table, self.partitions, self.ifExists); }
};

class RenamePartitions final : public Node<RenamePartitions, Command> {
 public:
  PlanPtr from;
  PlanPtr to;
  auto fields(this auto& self) { return std::tie(self.from, self.to); }
};

/// Also ALTER TABLE RECOVER PARTITIONS.
class RepairTable final : public Node<RepairTable, Command> {
 public:
  PlanPtr table;
  bool enableAddPartitions = true;
  bool enableDropPartitions = false;
  auto fields(this auto& self) {
    return std::tie(self.table, self.enableAddPartitions, self.enableDropPartitions);
  }
};

class LoadData final : public Node<LoadData, Command> {
 public:
  PlanPtr table;
  std::string path;
  bool isLocal = false;
  bool isOverwrite = false;
  auto fields(this auto& self) {
    return std::tie(self.table, self.path, self.isLocal, self.isOverwrite);
  }
};

}  // namespace cerium
