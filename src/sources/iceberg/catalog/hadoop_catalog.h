#pragma once

#include "sources/iceberg/catalog/catalog.h"

namespace cerium::iceberg {

/// A catalog that is only folders: the table `a.b.t` is at `WAREHOUSE/a/b/t`.
CatalogPtr makeHadoopCatalog(const std::string& name, const Properties& options,
                             const TableContext& context);

}  // namespace cerium::iceberg
