#pragma once

// Where the catalog keeps its definitions.

#include "base/sql_conf.h"

namespace cerium {

inline constexpr ConfEntry<std::string> kStoreKind{"cerium.catalog.store"};

bool keepsCatalogInMemory(const SqlConf& conf);

/// Raises if the catalog's file would have to lie in an object store. A command that uploads a
/// table before it names it asks first, so that it leaves nothing there.
void checkCatalogHasPlace(const SqlConf& conf);

}  // namespace cerium
