#pragma once

#include "sources/iceberg/catalog/catalog.h"

namespace cerium::iceberg {

/// A catalog that a server keeps, and speaks for in Iceberg's REST protocol. It is not contacted
/// before the first call.
CatalogPtr makeRestCatalog(const std::string& name, const Properties& options,
                           TableContext context);

}  // namespace cerium::iceberg
