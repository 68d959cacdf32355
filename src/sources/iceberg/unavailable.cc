#include "sources/iceberg/iceberg.h"

namespace cerium::iceberg {

TableCatalogPtr makeCatalog(std::string /*name*/, const Properties& /*options*/,
                            TableContext /*context*/) {
  throw errors::notImplemented("Iceberg's catalogs");
}

TableProviderPtr makeProvider(TableContext /*context*/) {
  throw errors::notImplemented("the iceberg data source");
}

}  // namespace cerium::iceberg
