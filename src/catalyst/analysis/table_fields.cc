#include "catalyst/analysis/table_fields.h"

#include <absl/container/flat_hash_set.h>

#include <ranges>

#include "catalyst/analysis/store_assignment.h"
#include "catalyst/catalog/v2_write_errors.h"

namespace cerium {

CatalogColumns fieldsOf(const DeclaredType& type) {
  CatalogColumns fields;
  for (const auto& [field, declared] : std::views::zip(type.dataType.fields(), type.fields)) {
    fields.push_back({field.name, declared, field.nullable, declared.comment});
  }
  return fields;
}

std::optional<ResolvedFieldName> findNestedField(const CatalogColumns& columns,
                                                 const NameParts& name, NameResolver resolver) {
  ResolvedFieldName found;
  for (const std::string& part : name) {
    const bool isColumn = found.path.empty();
    const CatalogColumns siblings = isColumn ? columns : fieldsOf(found.field.type);
    const CatalogColumn* field = findColumn(siblings, part, resolver);
    if (field == nullptr) {
      if (isColumn || found.field.type.dataType.is(TypeKind::kStruct)) return std::nullopt;
      throw errors::fieldOfNoStruct(name, found.path);
    }
    found.path.push_back(field->name);
    found.field = *field;
  }
  return found;
}

std::optional<NameParts> findRepeatedName(const Schema& fields, NameResolver resolver) {
  absl::flat_hash_set<std::string> seen;
  for (const StructField& field : fields) {
    if (!seen.insert(resolver.keyOf(field.name)).second) return NameParts{field.name};
    if (std::optional<NameParts> path = findRepeatedName(field.type.fields(), resolver)) {
      path->insert(path->begin(), field.name);
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace cerium
