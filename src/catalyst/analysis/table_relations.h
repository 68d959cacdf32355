#pragma once

// From the name of a table to the plan that reads it.

#include "catalyst/catalog/session_catalog.h"
#include "catalyst/connector/catalog_manager.h"

namespace cerium {

/// What the name means, if it is for DataSource V2. See CatalogManager::isV2Name.
std::optional<CatalogAndIdentifier> asV2Name(const NameParts& name, const SessionCatalog& catalog);

/// In microseconds since 1970. Raises if the text is no timestamp.
int64_t timestampOfOption(const std::string& text, const SqlConf& conf);
/// The reader's options, with `versionAsOf` and `timestampAsOf` made into what they ask for.
ReadSpec readSpecOf(const Properties& options, const SqlConf& conf);

/// The analyzed plan that reads all of a table.
PlanPtr relationOf(const TablePtr& table, const CatalogAndIdentifier& name, const SqlConf& conf);

/// Files that another program wrote may hold CHAR values that are too short.
PlanPtr withReadSidePadding(const PlanPtr& relation, const CatalogColumns& declared,
                            const SqlConf& conf);

}  // namespace cerium
