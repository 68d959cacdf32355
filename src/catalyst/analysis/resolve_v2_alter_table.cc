// Checks ALTER TABLE against a table of DataSource V2, and makes TableChanges of it. The table's
// format then has its own say.

#include "catalyst/analysis/resolve_v2_alter_table.h"

#include <ranges>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/table_fields.h"
#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "functions/cast/cast.h"

namespace cerium::analysis {
namespace {

NameParts childPath(NameParts parent, std::string name) {
  parent.push_back(std::move(name));
  return parent;
}

NameParts parentPath(const NameParts& path) { return {path.begin(), path.end() - 1}; }

/// Whether they differ at most in comments, and in whether what is nested may be NULL.
bool isSameType(const DeclaredType& left, const DeclaredType& right) {
  return left.simpleString() == right.simpleString();
}

bool canAlterColumnType(const DeclaredType& from, const DeclaredType& to) {
  if (!to.maxLength) return canUpCast(from.dataType, to.dataType);
  return from.maxLength && !to.padded && *from.maxLength <= *to.maxLength;
}

class ChangeResolver {
 public:
  ChangeResolver(const ResolvedV2Table& target, const AnalysisContext& context)
      : target_(target), table_(*target.table), columns_(table_.columns()), context_(context) {}

  TableChanges takeChanges() { return std::move(changes_); }

  void add(const SetTableProperties& set) {
    checkIsNoView(set.isView);
    for (const auto& [key, value] : *set.properties) emit(change::SetProperty{key, value});
  }

  void add(const UnsetTableProperties& unset) {
    checkIsNoView(unset.isView);
    for (const std::string& key : unset.keys) emit(change::RemoveProperty{key});
  }

  void add(const AddColumns& add) {
    // A later column may come after an earlier one.
    std::map<NameParts, CatalogColumns> addedTo;
    for (const auto& [writtenParent, column, position] : add.columns) {
      const NameParts parent = writtenParent.empty() ? NameParts() : resolve(writtenParent).path;
      const NameParts path = childPath(parent, column->name);
      if (find(path)) throw errors::fieldAlreadyExists(path);
      CatalogColumns& earlier = addedTo[parent];
      if (findColumn(earlier, column->name, context_.resolver))
        throw errors::columnNamedTwice(path);
      checkNewColumn(*column);
      change::AddColumn change{parent, *column, position};
      if (position && position->after) {
        change.position->after = siblingToFollow(parent, *position->after, earlier);
      }
      emit(std::move(change));
      earlier.push_back(*column);
    }
  }

  /// Spark drops all columns with their values, and adds new ones. Delta keeps those that stay.
  void add(const ReplaceColumns& replace) {
    CatalogColumns columns;
    for (const QualifiedColType& each : replace.columns) {
      checkNewColumn(columns.emplace_back(*each.column));
    }
    if (const auto repeated = findRepeatedName(toSchema(columns), context_.resolver)) {
      throw errors::columnNamedTwice(*repeated);
    }
    if (isDelta(table_)) return addDifferences({}, columns_, columns);
    for (const CatalogColumn& column : columns_) emit(change::DeleteColumn{{column.name}});
    for (const CatalogColumn& column : columns) emit(change::AddColumn{{}, column});
  }

  void add(const DropColumns& drop) {
    for (const NameParts& name : drop.columns) {
      if (!drop.ifExists || find(name)) emit(change::DeleteColumn{resolve(name).path});
    }
  }

  void add(const RenameColumn& rename) {
    const NameParts path = resolve(rename.column).path;
    const NameParts renamed = childPath(parentPath(path), rename.newName);
    if (find(renamed)) throw errors::fieldAlreadyExists(renamed);
    emit(change::RenameColumn{path, rename.newName});
  }

  void add(const AlterColumns& alter) {
    std::vector<NameParts> changed;
    for (const AlterColumnSpec& spec : alter.specs) {
      const ResolvedFieldName column = resolve(spec.column);
      for (const NameParts& other : changed) {
        const auto [left, right] = std::ranges::mismatch(other, column.path);
        if (left == other.end() || right == column.path.end()) {
          throw errors::columnChangedTwice(std::min(other, column.path));
        }
      }
      changed.push_back(column.path);
      addChangesOf(spec, column.path, column.field);
    }
  }

  void add(const AlterTableClusterBy& cluster) {
    change::ClusterBy change;
    for (const NameParts& name : cluster.columns) {
      const std::optional<ResolvedFieldName> column = find(name);
      if (!column) throw errors::noColumnToClusterBy(name, /*isNewTable=*/false);
      change.columns.push_back(column->path);
    }
    emit(std::move(change));
  }

  /// The field to drop may go by a name of its own, which no column has.
  void add(const AlterPartitionField& alter) {
    if (std::optional<Transform> dropped = alter.dropped) {
      if (const auto column = find(dropped->column)) dropped->column = column->path;
      emit(change::DropPartitionField{*dropped});
    }
    if (std::optional<Transform> added = alter.added) {
      added->column = resolve(added->column).path;
      emit(change::AddPartitionField{*added, alter.addedName});
    }
  }

  void add(const DropConstraint& drop) {
    const auto isIt = [&](const CheckConstraint& each) {
      return NameResolver()(each.name, drop.name);
    };
    if (!drop.ifExists || std::ranges::any_of(table_.constraints(), isIt)) {
      emit(change::DropConstraint{drop.name});
    }
  }

 private:
  void emit(TableChange change) { changes_.push_back(std::move(change)); }

  void checkIsNoView(bool isView) const {
    if (isView) throw errors::v2TableIsNoView(*target_.catalog, target_.identifier);
  }

  std::optional<ResolvedFieldName> find(const NameParts& name) const {
    return findNestedField(columns_, name, context_.resolver);
  }

  ResolvedFieldName resolve(const NameParts& name) const {
    std::optional<ResolvedFieldName> found = find(name);
    if (!found) throw errors::unresolvedColumn(name, toAttributes(table_.schema()));
    return *std::move(found);
  }

  std::string siblingToFollow(const NameParts& parent, const std::string& name,
                              const CatalogColumns& added) const {
    if (const auto sibling = find(childPath(parent, name))) return sibling->path.back();
    const CatalogColumn* sibling = findColumn(added, name, context_.resolver);
    if (sibling == nullptr) throw errors::noFieldToFollow(table_.name(), name);
    return sibling->name;
  }

  void checkNewColumn(const CatalogColumn& column) const {
    if (const auto repeated = findRepeatedName(toSchema({&column, 1}), context_.resolver)) {
      throw errors::columnNamedTwice(*repeated);
    }
    analyzeDefault(column, context_.catalog);
  }

  void addChangesOf(const AlterColumnSpec& spec, const NameParts& path, CatalogColumn field) {
    if (spec.type && !isSameType(field.type, *spec.type)) {
      const DataType& type = spec.type->dataType;
      if (type.isNested() || type.isAnsiInterval() || type == kCalendarIntervalType) {
        throw errors::cannotUpdateToType(path, type);
      }
      if (!canAlterColumnType(field.type, *spec.type)) {
        throw errors::cannotChangeType(path, field.type, *spec.type);
      }
      emit(change::UpdateColumnType{path, *spec.type});
    }
    if (spec.nullable && *spec.nullable != field.nullable) {
      if (field.nullable) throw errors::cannotRequireColumn(path);
      emit(change::UpdateColumnNullability{path, true});
    }
    if (spec.comment) emit(change::UpdateColumnComment{path, *spec.comment});
    if (std::optional<change::ColumnPosition> position = spec.position) {
      if (position->after) {
        position->after = resolve(childPath(parentPath(path), *position->after)).path.back();
      }
      emit(change::UpdateColumnPosition{path, *position});
    }
    if (spec.defaultValue) {
      field.defaultValue = spec.defaultValue->empty() ? std::nullopt : spec.defaultValue;
      analyzeDefault(field, context_.catalog);
      emit(change::UpdateColumnDefault{path, field.defaultValue});
    }
  }

  /// The changes that make `wanted` of `fields`, which are the columns or those of a struct.
  void addDifferences(const NameParts& parent, const CatalogColumns& fields,
                      const CatalogColumns& wanted) {
    for (const CatalogColumn& field : fields) {
      if (findColumn(wanted, field.name, context_.resolver)) continue;
      emit(change::DeleteColumn{childPath(parent, field.name)});
    }
    change::ColumnPosition position;
    for (const CatalogColumn& each : wanted) {
      const CatalogColumn* field = findColumn(fields, each.name, context_.resolver);
      if (field == nullptr) {
        emit(change::AddColumn{parent, each, position});
      } else {
        const NameParts path = childPath(parent, field->name);
        addDifferences(path, *field, each);
        emit(change::UpdateColumnPosition{path, position});
      }
      position.after = (field ? *field : each).name;
    }
  }

  void addDifferences(const NameParts& path, const CatalogColumn& field,
                      const CatalogColumn& wanted) {
    if (wanted.nullable && !field.nullable) emit(change::UpdateColumnNullability{path, true});
    if (wanted.comment != field.comment) {
      emit(change::UpdateColumnComment{path, wanted.comment.value_or("")});
    }
    if (wanted.defaultValue != field.defaultValue) {
      emit(change::UpdateColumnDefault{path, wanted.defaultValue});
    }
    const DataType& type = field.type.dataType;
    const CatalogColumns parts = fieldsOf(field.type);
    const CatalogColumns wantedParts = fieldsOf(wanted.type);
    if (!type.isNested() || type.kind() != wanted.type.dataType.kind()) {
      if (!isSameType(field.type, wanted.type)) emit(change::UpdateColumnType{path, wanted.type});
    } else if (type.is(TypeKind::kStruct)) {
      addDifferences(path, parts, wantedParts);
    } else {
      for (const auto& [part, wantedPart] : std::views::zip(parts, wantedParts)) {
        addDifferences(childPath(path, part.name), part, wantedPart);
      }
    }
  }

  const ResolvedV2Table& target_;
  const Table& table_;
  CatalogColumns columns_;
  const AnalysisContext& context_;
  TableChanges changes_;
};

/// Null unless the command is one of `Statements`.
template <class... Statements>
PlanPtr resolveOneOf(const Command& command, const AnalysisContext& context) {
  if (!command.is<Statements...>()) return nullptr;
  const PlanPtr& table = command.children().front();
  ChangeResolver resolver(table->to<ResolvedV2Table>(), context);
  ((command.is<Statements>() ? resolver.add(command.to<Statements>()) : void()), ...);
  return make<AlterTable>(table, std::make_shared<TableChanges>(resolver.takeChanges()),
                          std::string(command.nodeName()));
}

}  // namespace

PlanPtr resolveV2TableChanges(const Command& command, const AnalysisContext& context) {
  if (const auto* change = command.as<UnsupportedTableChange>()) {
    throw errors::tableLacks(change->table->to<ResolvedV2Table>().table->name(), change->operation);
  }
  return resolveOneOf<SetTableProperties, UnsetTableProperties, AddColumns, ReplaceColumns,
                      DropColumns, RenameColumn, AlterColumns, AlterTableClusterBy,
                      AlterPartitionField, DropConstraint>(command, context);
}

}  // namespace cerium::analysis
