#include "catalyst/connector/catalog_manager.h"

#include <absl/strings/match.h>

#include "catalyst/catalog/catalog_errors.h"

namespace cerium {

TableCatalogPtr CatalogManager::catalog(const std::string& name) const {
  TableCatalogPtr found = findCatalog(name);
  if (!found) throw errors::catalogNotFound(name);
  return found;
}

TableCatalogPtr CatalogManager::v2SessionCatalog() const {
  return catalog(std::string(kSessionCatalogName));
}

CatalogAndIdentifier CatalogManager::resolveIdentifier(const NameParts& name) const {
  const NameParts parent(name.begin(), name.end() - 1);
  if (!parent.empty() && absl::EqualsIgnoreCase(parent[0], kGlobalTempDatabase)) {
    return {v2SessionCatalog(), {parent, name.back()}};
  }
  // A catalog may have the name of a format, and then no table of its own is named by a path.
  if (Identifier path{parent, name.back()}; isPathIdentifier(path)) {
    return {v2SessionCatalog(), std::move(path)};
  }
  auto [owner, parts] = resolveNamespace(parent);
  return {std::move(owner), {std::move(parts), name.back()}};
}

CatalogAndNamespace CatalogManager::resolveNamespace(const NameParts& name) const {
  if (name.empty()) return currentNamespace();
  if (TableCatalogPtr named = findCatalog(name[0])) {
    return {std::move(named), NameParts(name.begin() + 1, name.end())};
  }
  return {currentNamespace().catalog, name};
}

bool isSessionCatalog(const TableCatalog& catalog) { return catalog.name() == kSessionCatalogName; }

std::string_view v2ProviderName(std::string_view format) {
  if (absl::EqualsIgnoreCase(format, "delta") ||
      format == "org.apache.spark.sql.delta.sources.DeltaDataSource") {
    return "delta";
  }
  if (absl::EqualsIgnoreCase(format, "iceberg") ||
      format == "org.apache.iceberg.spark.source.IcebergSource") {
    return "iceberg";
  }
  return {};
}

bool isPathIdentifier(const Identifier& identifier) {
  const auto& [parent, name] = identifier;
  return parent.size() == 1 && !v2ProviderName(parent[0]).empty() &&
         (name.starts_with('/') || name.contains(":/"));
}

}  // namespace cerium
