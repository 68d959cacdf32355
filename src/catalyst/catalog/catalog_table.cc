#include "catalyst/catalog/catalog_table.h"

#include <absl/strings/str_join.h>

#include "types/quoting.h"

namespace cerium {

std::vector<std::string> TableIdentifier::nameParts() const {
  if (database.empty()) return {table};
  if (isTemporary()) return {database, table};
  return {std::string(kSessionCatalogName), database, table};
}

std::string TableIdentifier::quoted() const {
  return absl::StrJoin(nameParts(), ".", [](std::string* text, const std::string& part) {
    *text += quoteIdentifier(part);
  });
}

Schema toSchema(std::span<const CatalogColumn> columns) {
  Schema schema;
  for (const CatalogColumn& column : columns) {
    schema.push_back({column.name, column.type.dataType, column.nullable});
  }
  return schema;
}

}  // namespace cerium
