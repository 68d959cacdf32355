#pragma once

// The pieces of the statement that SHOW CREATE TABLE gives.

#include <ranges>

#include "catalyst/catalog/catalog_table.h"

namespace cerium {

std::string commentSuffix(const std::optional<std::string>& comment);
std::string columnDefinition(const CatalogColumn& column);

// Each clause ends its last line, and is empty if it has nothing to say.

/// With a line for each item.
std::string blockClause(std::string_view head, const std::vector<std::string>& items);
std::string listClause(std::string_view head, const std::vector<std::string>& items);
std::string propertiesClause(std::string_view head, const Properties& properties);

std::vector<std::string> textsOf(const auto& items, auto toText) {
  return {std::from_range, items | std::views::transform(toText)};
}

}  // namespace cerium
