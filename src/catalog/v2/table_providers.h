#pragma once

// The formats whose tables describe themselves, and what the session catalog knows of each.

#include "catalyst/connector/table_catalog.h"

namespace cerium {

/// Null for any other format.
TableProviderPtr makeTableProvider(std::string_view format, const TableContext& context);

/// Whether the entry stands for such a table. It then has only a name, a type, a provider, a
/// location and the options that reach it.
bool isV2Entry(const CatalogTable& entry);

/// What the format is told of the entry's table, when that is made or replaced.
TableInfo infoForEntry(TableInfo info, const CatalogTable& entry);

/// The table at a path, which for Delta may end in `@v12` or `@yyyyMMddHHmmssSSS`. Null if there is
/// none.
TablePtr loadTableAtPath(std::string_view provider, const std::string& path, ReadSpec spec,
                         const TableContext& context);
/// For when there is none. It looks whether anything else is there.
Error noTableAtPath(const Identifier& path, const Properties& options, const SqlConf& conf);

}  // namespace cerium
