#include "catalog/v2/table_providers.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "catalog/locations.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "sources/delta/delta.h"
#include "sources/iceberg/iceberg.h"
#include "sources/io/file_system.h"

namespace cerium {
namespace {

bool isNumber(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

/// Whether what follows an `@` names a version. If so, it goes into `spec`.
bool takeTimeTravel(std::string_view suffix, ReadSpec& spec, const SqlConf& conf) {
  const bool isVersion =
      (suffix.starts_with('v') || suffix.starts_with('V')) && isNumber(suffix.substr(1));
  const bool isTimestamp = suffix.size() == 17 && isNumber(suffix);
  if (!isVersion && !isTimestamp) return false;
  if (spec.version || spec.timestamp) throw errors::timeTravelAlsoInPath();
  if (isVersion) {
    spec.version = suffix.substr(1);
  } else {
    spec.timestamp = timestampOfOption(
        fmt::format("{}-{}-{} {}:{}:{}.{}", suffix.substr(0, 4), suffix.substr(4, 2),
                    suffix.substr(6, 2), suffix.substr(8, 2), suffix.substr(10, 2),
                    suffix.substr(12, 2), suffix.substr(14)),
        conf);
  }
  return true;
}

}  // namespace

TableProviderPtr makeTableProvider(std::string_view format, const TableContext& context) {
  const std::string_view name = v2ProviderName(format);
  if (name.empty()) return nullptr;
  return name == "delta" ? delta::makeProvider(context) : iceberg::makeProvider(context);
}

bool isV2Entry(const CatalogTable& entry) {
  return !entry.isView() && !v2ProviderName(entry.provider).empty();
}

TableInfo infoForEntry(TableInfo info, const CatalogTable& entry) {
  info.provider = entry.provider;
  info.location = locationUri(entry.location);
  addStoreOptions(entry.options, info.properties);
  // Delta notes this in its history, and does not store it.
  if (entry.provider == "delta" && entry.type == CatalogTableType::kManaged) {
    info.properties["is_managed_location"] = "true";
  }
  return info;
}

TablePtr loadTableAtPath(std::string_view provider, const std::string& path, ReadSpec spec,
                         const TableContext& context) {
  const TableProviderPtr source = makeTableProvider(provider, context);
  const std::string location = locationUri(resolveLocation(path, {}));
  // A folder may really have such a name.
  if (TablePtr table = source->loadTable(location, {}, spec)) return table;
  const size_t at = location.rfind('@');
  if (v2ProviderName(provider) != "delta" || at == std::string::npos ||
      !takeTimeTravel(std::string_view(location).substr(at + 1), spec, context.conf)) {
    return nullptr;
  }
  return source->loadTable(location.substr(0, at), {}, spec);
}

Error noTableAtPath(const Identifier& path, const Properties& options, const SqlConf& conf) {
  const std::string location = locationUri(resolveLocation(path.name, {}));
  return errors::noTableAt(v2ProviderName(path.namespaceParts[0]), location,
                           FileSystem::of(location, conf, options)->status(location).has_value());
}

}  // namespace cerium
