#include "catalog/store_kind.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "base/error.h"
#include "sources/io/object_url.h"
#include "sources/path_mapping.h"

namespace cerium {

bool keepsCatalogInMemory(const SqlConf& conf) {
  return absl::EqualsIgnoreCase(conf.get(kStoreKind), "MEMORY");
}

void checkCatalogHasPlace(const SqlConf& conf) {
  const std::string warehouse = conf.get(conf::kWarehousePath);
  if (keepsCatalogInMemory(conf) || !isObjectUrl(warehouse) || isMappedPath(warehouse, conf))
    return;
  throw errors::notImplemented(
      fmt::format("a lasting catalog in the warehouse {} (set {} to MEMORY, or keep the warehouse "
                  "local and give a database its LOCATION in the store)",
                  normalizeObjectUrl(warehouse), kStoreKind.key));
}

}  // namespace cerium
