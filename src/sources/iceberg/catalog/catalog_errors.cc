#include "sources/iceberg/catalog/catalog_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::errors {

Error icebergTableExists(std::string_view table) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_ALREADY_EXISTS",
          fmt::format("There is a table {} already.", table)};
}

Error icebergTableNotFound(std::string_view table) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("There is no table {}.", table)};
}

Error icebergNamespaceExists(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_ALREADY_EXISTS",
          fmt::format("There is a namespace {} already. IF NOT EXISTS allows for that.", name)};
}

Error icebergNamespaceNotFound(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_NOT_FOUND", fmt::format("There is no namespace {}.", name)};
}

Error icebergNamespaceNotEmpty(std::string_view name) {
  return {ErrorKind::kAnalysis, "SCHEMA_NOT_EMPTY",
          fmt::format("The namespace {} is not empty.", name)};
}

Error invalidHadoopCatalogName(std::string_view name, std::string_view reason) {
  return {ErrorKind::kAnalysis, "INVALID_SCHEMA_OR_RELATION_NAME",
          fmt::format("{} cannot be a name in a Hadoop catalog, where each is a folder's: {}.",
                      quoteIdentifier(name), reason)};
}

Error customLocationInHadoopCatalog(std::string_view expected, std::string_view given) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_UNSUPPORTED_OPERATION",
          fmt::format("A table that is found by its path cannot have another location. This one "
                      "is at {}, and not at {}.",
                      expected, given)};
}

Error invalidIcebergCatalog(std::string_view catalog, std::string_view reason) {
  return {ErrorKind::kIllegalArgument, "ICEBERG_INVALID_CATALOG",
          fmt::format("Cannot set up the catalog {}: {}.", quoteIdentifier(catalog), reason)};
}

}  // namespace cerium::errors
