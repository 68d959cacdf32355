#pragma once

#include "catalog/external_catalog.h"
#include "catalyst/connector/table_catalog.h"

namespace cerium {

/// Stages a table whose name the session catalog does not have yet. The entry is stored once the
/// format has committed, so nobody sees the table before it is whole. If an external table's
/// location holds a table already, the entry is all that is new.
TablePtr stageNewSessionTable(CatalogTable entry, TableInfo info, CreateMode mode,
                              std::shared_ptr<ExternalCatalog> external,
                              const TableContext& context);

}  // namespace cerium
