#include "catalyst/plans/catalog_objects.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/catalog/catalog_errors.h"

namespace cerium {

const std::string& ResolvedNamespace::database() const {
  if (parts.size() != 1) throw errors::needsOneDatabase(parts).at(origin());
  return parts.front();
}

std::string ResolvedNamespace::argString() const {
  return fmt::format("{}, [{}]", kSessionCatalogName, fmt::join(parts, ", "));
}

std::string UnresolvedPartitionSpec::argString() const {
  std::vector<std::string> texts;
  for (const auto& [column, value] : entries) {
    texts.push_back(value ? fmt::format("{}={}", column, value->toString()) : column);
  }
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

size_t ResolvedTable::numPartitionValues() const {
  return partitionSpec.size() - std::ranges::count(partitionSpec, std::optional<Value>());
}

}  // namespace cerium
