#include "catalyst/analysis/assignment_utils.h"

#include <absl/strings/match.h>

#include <ranges>

#include "catalyst/analysis/schema_evolution.h"
#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {
namespace {

Ptr<Assignment> assignmentTo(const CatalogColumn& column, ExprPtr value) {
  return make<Assignment>(make<AttributeReference>(column.name, column.type.dataType),
                          std::move(value));
}

/// A struct of the column's type, with what `valueOf` gives for each field.
ExprPtr buildStruct(const CatalogColumn& column,
                    absl::FunctionRef<ExprPtr(const CatalogColumn& field)> valueOf) {
  std::vector<std::string> names;
  Expressions values;
  for (const auto& [field, type] :
       std::views::zip(column.type.dataType.fields(), column.type.fields)) {
    names.push_back(field.name);
    values.push_back(valueOf({field.name, type, field.nullable}));
  }
  return make<CreateNamedStruct>(std::move(names), std::move(values));
}

}  // namespace

bool asksForDefault(const Expression& value) {
  const auto* name = value.as<UnresolvedAttribute>();
  return name != nullptr && name->nameParts.size() == 1 &&
         absl::EqualsIgnoreCase(name->nameParts.front(), "default");
}

std::optional<NameParts> columnPathOf(const Expression& key) {
  if (const auto* column = key.as<AttributeReference>()) return NameParts{column->name};
  const auto* field = key.as<GetStructField>();
  std::optional<NameParts> path = field ? columnPathOf(*field->child) : std::nullopt;
  if (path) path->push_back(field->field().name);
  return path;
}

bool evolvesSchema(const Table& table, bool withSchemaEvolution, const SqlConf& conf) {
  return withSchemaEvolution || (isDelta(table) && conf.get(kDeltaAutoMerge));
}

AssignmentAligner::AssignmentAligner(const RowLevelTarget& target, const Table& table, bool evolves,
                                     const AnalysisContext& context)
    : table_(table),
      stored_(target.storedColumns()),
      allowsMissingFields_(evolves && isDelta(table)),
      resolver_(context.resolver),
      output_(table, context) {}

Assignments AssignmentAligner::alignUpdate(const Assignments& assignments, bool isStar) const {
  const Entries entries = entriesOf(assignments);
  Assignments aligned;
  for (const CatalogColumn& column : table_.columns()) {
    const Entries own = within(entries, 0, column.name);
    if (own.empty() && column.generationExpression) continue;
    const auto stored = std::ranges::find(stored_, column.name, &AttributeReference::name);
    const ExprPtr old = stored == stored_.end() ? nullptr : *stored;
    aligned.push_back(assignmentTo(column, update(column, old, own, 1, isStar)));
  }
  return aligned;
}

Assignments AssignmentAligner::alignInsert(const Assignments& assignments) const {
  const Entries entries = entriesOf(assignments);
  for (const Entry& entry : entries) {
    if (entry.path.size() > 1) throw errors::fieldInInsert(table_, entry.path);
  }
  Assignments aligned;
  for (const CatalogColumn& column : table_.columns()) {
    const Entries own = within(entries, 0, column.name);
    if (own.size() > 1) throw errors::columnInsertedTwice(table_, column.name);
    if (!own.empty()) {
      aligned.push_back(assignmentTo(column, assign(column, own.front().value)));
    } else if (!column.generationExpression) {
      // Delta finds the NULL only in a row that is inserted.
      if (!column.nullable && !column.defaultValue && !isDelta(table_)) {
        throw errors::columnNotInserted(column.name);
      }
      aligned.push_back(assignmentTo(column, output_.defaultOf(column)));
    }
  }
  return aligned;
}

AssignmentAligner::Entries AssignmentAligner::entriesOf(const Assignments& assignments) const {
  const CatalogColumns columns = table_.columns();
  Entries entries;
  for (const Ptr<Assignment>& each : assignments) {
    std::optional<NameParts> path = columnPathOf(*each->key);
    if (!path || findColumn(columns, path->front(), resolver_) == nullptr) {
      throw errors::keyIsNoColumn(table_, *each->key);
    }
    entries.push_back({*std::move(path), each->value});
  }
  return entries;
}

AssignmentAligner::Entries AssignmentAligner::within(const Entries& entries, size_t depth,
                                                     const std::string& name) const {
  Entries found;
  std::ranges::copy_if(entries, std::back_inserter(found),
                       [&](const Entry& entry) { return resolver_(entry.path[depth], name); });
  return found;
}

/// Setting a field of a NULL makes a struct, whose other fields are NULL.
ExprPtr AssignmentAligner::update(const CatalogColumn& column, const ExprPtr& old,
                                  const Entries& entries, size_t depth, bool isStar) const {
  if (entries.empty()) return keep(column, old);
  for (const Entry& entry : entries) {
    if (entry.path.size() > depth) continue;
    if (entries.size() > 1) throw errors::conflictingAssignments(table_, entry.path);
    return isStar && allowsMissingFields_ ? overlay(column, old, entry.value)
                                          : assign(column, entry.value);
  }
  // The path may be one of the source's, whose column is a struct where the table's is not.
  if (!column.type.dataType.is(TypeKind::kStruct)) {
    throw errors::keyIsNoColumn(table_, *make<UnresolvedAttribute>(entries.front().path));
  }
  return buildStruct(column, [&](const CatalogColumn& field) {
    return update(field, fieldOf(old, field.name), within(entries, depth, field.name), depth + 1,
                  isStar);
  });
}

/// `value`, with the old values of the fields that it lacks. It stays NULL unless there are any.
ExprPtr AssignmentAligner::overlay(const CatalogColumn& column, const ExprPtr& old,
                                   const ExprPtr& value) const {
  const DataType& type = column.type.dataType;
  if (!old || !type.is(TypeKind::kStruct) || !value->dataType().is(TypeKind::kStruct)) {
    return assign(column, value);
  }
  const ExprPtr merged = buildStruct(column, [&](const CatalogColumn& field) {
    const ExprPtr given = fieldOf(value, field.name);
    const ExprPtr before = fieldOf(old, field.name);
    return given ? overlay(field, before, given) : keep(field, before);
  });
  const auto lacksFields = [&](this const auto& self, const ExprPtr& given,
                               const ExprPtr& before) -> bool {
    return before->dataType().is(TypeKind::kStruct) && given->dataType().is(TypeKind::kStruct) &&
           std::ranges::any_of(before->dataType().fields(), [&](const StructField& field) {
             const ExprPtr part = fieldOf(given, field.name);
             return !part || self(part, fieldOf(before, field.name));
           });
  };
  Expressions staysNull = {make<IsNull>(value)};
  if (lacksFields(value, old)) staysNull.push_back(make<IsNull>(old));
  return make<If>(conjunction(std::move(staysNull)), nullLiteral(type.asNullable()), merged);
}

/// Schema evolution may have widened the column, or given it more fields.
ExprPtr AssignmentAligner::keep(const CatalogColumn& column, const ExprPtr& old) const {
  if (!old) return nullLiteral(column.type.dataType.asNullable());
  if (old->dataType() == column.type.dataType) return old;
  return output_.assign(old, column, {.byName = true, .fillsMissingFields = true});
}

ExprPtr AssignmentAligner::assign(const CatalogColumn& column, const ExprPtr& value) const {
  if (asksForDefault(*value)) {
    if (!column.nullable && !column.defaultValue) throw errors::noDefaultAvailable(column.name);
    return output_.defaultOf(column);
  }
  const bool ofDelta = isDelta(table_);
  try {
    return output_.assign(
        value, column,
        {.byName = true, .castsFreely = ofDelta, .fillsMissingFields = allowsMissingFields_});
  } catch (const Error& error) {
    const bool isOfFields = error.condition().ends_with(".CANNOT_FIND_DATA") ||
                            error.condition().ends_with(".EXTRA_STRUCT_FIELDS");
    if (!ofDelta || !isOfFields) throw error.at(value->origin());
    throw errors::deltaStructMismatch(value->dataType(), column.type.dataType).at(value->origin());
  }
}

ExprPtr AssignmentAligner::fieldOf(const ExprPtr& value, const std::string& name) const {
  if (!value) return nullptr;
  const Schema& fields = value->dataType().fields();
  for (size_t i = 0; i < fields.size(); ++i) {
    if (resolver_(fields[i].name, name)) return make<GetStructField>(value, i);
  }
  return nullptr;
}

}  // namespace cerium
