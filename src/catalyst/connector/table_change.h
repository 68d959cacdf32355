#pragma once

// What ALTER TABLE, or a write that evolves the schema, asks of a table. The analyzer has checked
// each path against the schema and spelt it as the table does. A path enters an array by `element`,
// and a map by `key` or `value`.

#include <variant>

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/connector/transform.h"

namespace cerium {

/// A row for which the condition is not TRUE cannot be written.
struct CheckConstraint {
  std::string name;
  /// In SQL.
  std::string condition;
};

namespace change {

/// FIRST, or AFTER a sibling.
struct ColumnPosition {
  std::optional<std::string> after;
  auto fields(this auto& self) { return std::tie(self.after); }
};

/// The table's comment is the property `comment`.
struct SetProperty {
  std::string key;
  std::string value;
};
struct RemoveProperty {
  std::string key;
};
struct AddColumn {
  /// Empty for a column of the table itself.
  NameParts parent;
  CatalogColumn column;
  /// Without one, it comes last.
  std::optional<ColumnPosition> position;
};
struct RenameColumn {
  NameParts path;
  std::string newName;
};
struct DeleteColumn {
  NameParts path;
};
struct UpdateColumnType {
  NameParts path;
  DeclaredType type;
};
struct UpdateColumnNullability {
  NameParts path;
  bool nullable = true;
};
struct UpdateColumnComment {
  NameParts path;
  std::string comment;
};
struct UpdateColumnPosition {
  NameParts path;
  ColumnPosition position;
};
struct UpdateColumnDefault {
  NameParts path;
  /// In SQL. Nothing for DROP DEFAULT.
  std::optional<std::string> value;
};
/// The command has checked the table's rows.
struct AddConstraint {
  CheckConstraint constraint;
};
struct DropConstraint {
  std::string name;
};
struct AddPartitionField {
  Transform transform;
  std::optional<std::string> name;
};
/// By its transform, or by its name as an identity.
struct DropPartitionField {
  Transform transform;
};
/// With no columns, CLUSTER BY NONE.
struct ClusterBy {
  std::vector<NameParts> columns;
};

}  // namespace change

using TableChange =
    std::variant<change::SetProperty, change::RemoveProperty, change::AddColumn,
                 change::RenameColumn, change::DeleteColumn, change::UpdateColumnType,
                 change::UpdateColumnNullability, change::UpdateColumnComment,
                 change::UpdateColumnPosition, change::UpdateColumnDefault, change::AddConstraint,
                 change::DropConstraint, change::AddPartitionField, change::DropPartitionField,
                 change::ClusterBy>;
using TableChanges = std::vector<TableChange>;

}  // namespace cerium
