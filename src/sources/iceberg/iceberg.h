#pragma once

#include "catalyst/connector/table_catalog.h"

namespace cerium::iceberg {

/// `options` are the settings under `spark.sql.catalog.NAME.`, without that.
TableCatalogPtr makeCatalog(std::string name, const Properties& options, TableContext context);

/// For tables at paths, as a Hadoop catalog lays them out.
TableProviderPtr makeProvider(TableContext context);

}  // namespace cerium::iceberg
