#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>

#include "catalyst/catalog/catalog_table.h"

namespace cerium {

/// Replaces the locations of a table and of its partitions.
void changeLocations(CatalogTable& table,
                     absl::FunctionRef<std::string(const std::string&)> change);
/// Gives the table a location, and takes along those of its partitions that lie within the old.
void moveLocations(CatalogTable& table, const std::string& target);

/// Whether one of the resolved paths lies at or within the folder.
bool holdsAnyOf(const std::filesystem::path& folder,
                const std::vector<std::filesystem::path>& paths);

}  // namespace cerium
