#pragma once

// What is wrong with the name of an Iceberg table or namespace, or with a catalog's settings.

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

// Names come with their catalog's, as they are shown.

Error icebergTableExists(std::string_view table);
Error icebergTableNotFound(std::string_view table);
Error icebergNamespaceExists(std::string_view name);
Error icebergNamespaceNotFound(std::string_view name);
Error icebergNamespaceNotEmpty(std::string_view name);

/// `reason` is a clause.
Error invalidHadoopCatalogName(std::string_view name, std::string_view reason);
Error customLocationInHadoopCatalog(std::string_view expected, std::string_view given);
Error invalidIcebergCatalog(std::string_view catalog, std::string_view reason);

}  // namespace cerium::errors
