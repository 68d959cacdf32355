#include "catalog/table_locations.h"

#include <algorithm>

#include "catalog/locations.h"
#include "sources/location.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

bool liesWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

void changeLocations(CatalogTable& table,
                     absl::FunctionRef<std::string(const std::string&)> change) {
  table.location = change(table.location);
  for (CatalogTablePartition& partition : table.partitions) {
    partition.location = partition.location.transform(change);
  }
}

void moveLocations(CatalogTable& table, const std::string& target) {
  const std::string source = table.location;
  changeLocations(table, [&](const std::string& location) {
    return resolveLocation(relativeLocation(location, source).value_or(location), target);
  });
}

bool holdsAnyOf(const fs::path& folder, const std::vector<fs::path>& paths) {
  const fs::path real = realPathOf(folder);
  return std::ranges::any_of(paths, [&](const fs::path& path) {
    return liesWithin(path, folder) || liesWithin(path, real);
  });
}

}  // namespace cerium
