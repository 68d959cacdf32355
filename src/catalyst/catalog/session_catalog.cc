#include "catalyst/catalog/session_catalog.h"

#include <absl/strings/match.h>

#include "base/sql_conf.h"
#include "catalyst/catalog/catalog_errors.h"

namespace cerium {

const SqlConf& SessionCatalog::conf() const {
  static const SqlConf kDefaults;
  return kDefaults;
}

std::string SessionCatalog::currentDatabase() const { return std::string(kDefaultDatabase); }

TableIdentifier SessionCatalog::qualify(const NameParts& name) const {
  if (name.size() == 1) return {.database = currentDatabase(), .table = name[0]};
  const bool namesCatalog = absl::EqualsIgnoreCase(name[0], kSessionCatalogName);
  const NameParts database(name.begin() + (namesCatalog ? 1 : 0), name.end() - 1);
  if (database.size() != 1 || database[0].empty()) throw errors::needsOneDatabase(database);
  return {.database = database[0], .table = name.back()};
}

CatalogTablePtr SessionCatalog::findTempView(const NameParts& /*name*/) const { return nullptr; }

CatalogTablePtr SessionCatalog::findTable(const TableIdentifier& /*name*/) const { return nullptr; }

}  // namespace cerium
