#pragma once

// The columns of a table of DataSource V2, and the fields in them, by their paths.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium {

struct ResolvedFieldName {
  /// As the table spells it.
  NameParts path;
  /// A field stands as a column would.
  CatalogColumn field;
};

/// The fields of a struct, the `element` of an array, or the `key` and the `value` of a map.
CatalogColumns fieldsOf(const DeclaredType& type);

/// Nothing if there is none. Raises if the name enters what has no such parts.
std::optional<ResolvedFieldName> findNestedField(const CatalogColumns& columns,
                                                 const NameParts& name, NameResolver resolver);

/// The path of the first field that has the name of a sibling before it, at any depth.
std::optional<NameParts> findRepeatedName(const Schema& fields, NameResolver resolver);

}  // namespace cerium
