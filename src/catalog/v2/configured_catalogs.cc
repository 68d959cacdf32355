#include "catalog/v2/configured_catalogs.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include "catalog/locations.h"
#include "catalog/v2/table_providers.h"
#include "catalog/v2/v2_session_catalog.h"
#include "catalog/views.h"
#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "sources/iceberg/iceberg.h"
#include "sources/source_options.h"

namespace cerium {
namespace {

constexpr std::string_view kIcebergCatalogClass = "org.apache.iceberg.spark.SparkCatalog";
constexpr std::string_view kIcebergSessionCatalogClass =
    "org.apache.iceberg.spark.SparkSessionCatalog";
constexpr std::string_view kDeltaCatalogClass = "org.apache.spark.sql.delta.catalog.DeltaCatalog";

std::optional<std::string> classOfCatalog(std::string_view name, const SqlConf& conf) {
  // Such a key is an option of another catalog.
  if (name.contains('.')) return std::nullopt;
  return conf.getString(fmt::format("spark.sql.catalog.{}", name));
}

/// As in Spark, the case of their keys does not matter, but for those that are passed on.
Properties optionsOfCatalog(std::string_view name, const SqlConf& conf) {
  const std::string prefix = fmt::format("spark.sql.catalog.{}.", name);
  Properties options;
  for (const auto& [key, value] : conf.all()) {
    if (!key.starts_with(prefix)) continue;
    const std::string option = key.substr(prefix.size());
    options[option.contains('.') ? option : absl::AsciiStrToLower(option)] = value;
  }
  return options;
}

/// With `type=hive`, the default, Iceberg's tables are in the metastore: here, the session catalog.
bool namesOwnStore(const Properties& options) {
  const auto type = options.find("type");
  return options.contains("catalog-impl") ||
         (type != options.end() && !absl::EqualsIgnoreCase(type->second, "hive"));
}

/// A read may add to a table's options, and may not change them.
CatalogTable withReadOptions(CatalogTable table, const SourceOptions& options) {
  const SourceOptions own(table.options);
  for (const auto& [key, value] : options.all()) {
    const std::optional<std::string> known = own.get(key);
    if (known && known != value) throw errors::optionConflictsWithTable(table.identifier, key);
    if (!known && key != "path") table.options.emplace(key, value);
  }
  return table;
}

std::vector<std::string> tableNamesIn(const TableCatalog& catalog, const NameParts& parent) {
  try {
    return {std::from_range, catalog.listTables(parent) | std::views::transform(&Identifier::name)};
  } catch (const Error&) {
    return {};  // There may be no such namespace either.
  }
}

}  // namespace

ConfiguredCatalogs::ConfiguredCatalogs(const Catalog& session,
                                       std::shared_ptr<ExternalCatalog> external)
    : session_(session),
      external_(std::move(external)),
      chosen_(session.state().catalogAndNamespace(session.conf())) {}

TableCatalogPtr ConfiguredCatalogs::findCatalog(const std::string& name) const {
  const bool isSession = absl::EqualsIgnoreCase(name, kSessionCatalogName);
  TableCatalogPtr& found = catalogs_[isSession ? std::string(kSessionCatalogName) : name];
  if (!found) found = isSession ? makeSessionCatalog() : makeCatalog(name);
  return found;
}

TableCatalogPtr ConfiguredCatalogs::makeCatalog(const std::string& name) const {
  const std::optional<std::string> className = classOfCatalog(name, session_.conf());
  if (!className) return nullptr;
  if (*className != kIcebergCatalogClass) throw errors::unknownCatalogClass(name, *className);
  TableCatalogPtr made =
      iceberg::makeCatalog(name, optionsOfCatalog(name, session_.conf()), tableContext());
  session_.state().noteUseOfCatalog(name);
  return made;
}

TableCatalogPtr ConfiguredCatalogs::makeSessionCatalog() const {
  const std::string name(kSessionCatalogName);
  const std::string className = classOfCatalog(name, session_.conf()).value_or("builtin");
  TableCatalogPtr icebergCatalog;
  if (className == kIcebergSessionCatalogClass) {
    const Properties options = optionsOfCatalog(name, session_.conf());
    if (namesOwnStore(options))
      icebergCatalog = iceberg::makeCatalog(name, options, tableContext());
  } else if (className != kDeltaCatalogClass && !absl::EqualsIgnoreCase(className, "builtin")) {
    throw errors::unknownCatalogClass(name, className);
  }
  return std::make_shared<V2SessionCatalog>(external_, tableContext(), std::move(icebergCatalog));
}

std::vector<std::string> ConfiguredCatalogs::listCatalogs() const {
  std::set<std::string> names = session_.state().usedCatalogs();
  std::erase_if(names, [&](const auto& name) { return !classOfCatalog(name, session_.conf()); });
  names.emplace(kSessionCatalogName);
  return {std::from_range, names};
}

CatalogAndNamespace ConfiguredCatalogs::sessionNamespace() const {
  TableCatalogPtr current = catalog(chosen_.front());
  if (isSessionCatalog(*current)) return {std::move(current), {session_.currentDatabase()}};
  if (chosen_.size() > 1) return {std::move(current), {chosen_.begin() + 1, chosen_.end()}};
  return {current, current->defaultNamespace()};
}

CatalogAndNamespace ConfiguredCatalogs::currentNamespace() const {
  const ParsedView* view = session_.openView();
  if (view == nullptr) return sessionNamespace();
  const NameParts parts = catalogAndNamespaceOf(view->desc->view);
  return {catalog(parts.front()), {parts.begin() + 1, parts.end()}};
}

TableProviderPtr ConfiguredCatalogs::findProvider(std::string_view format) const {
  return makeTableProvider(format, tableContext());
}

CatalogAndIdentifier ConfiguredCatalogs::resolveSource(std::string_view format,
                                                       const std::string& path) const {
  const std::string provider(v2ProviderName(format));
  if (path.empty()) throw errors::needsOnePath(provider, 0);
  if (provider == "iceberg" && !path.contains('/')) {
    return resolveIdentifier(parseMultipartIdentifier(path, session_.conf()));
  }
  return {v2SessionCatalog(), {{provider}, resolveLocation(path, {})}};
}

bool ConfiguredCatalogs::isV2Name(const CatalogAndIdentifier& name) const {
  const auto& [owner, identifier] = name;
  if (!isSessionCatalog(*owner) || isPathIdentifier(identifier)) return true;
  const NameParts& parent = identifier.namespaceParts;
  if (parent.size() != 1 && parent.size() != 2) return false;
  // With two parts, it may be a metadata table, as db.t.snapshots is.
  const std::string& table = parent.size() == 1 ? identifier.name : parent[1];
  const CatalogTablePtr entry =
      session_.findTable({session_.normalize(parent[0]), session_.normalize(table)});
  if (entry) return isV2Entry(*entry) && (parent.size() == 1 || entry->provider == "iceberg");
  return static_cast<const V2SessionCatalog&>(*owner).hasIcebergCatalog() && loadTable(name, {});
}

TablePtr ConfiguredCatalogs::loadTable(const CatalogAndIdentifier& name,
                                       const ReadSpec& spec) const {
  TablePtr& table =
      loaded_[{name.catalog->name(), name.identifier, spec.version, spec.timestamp, spec.options}];
  if (table) return table;
  table = name.catalog->loadTable(name.identifier, spec);
  if (table && !spec.version && !spec.timestamp && spec.options.empty()) table = firstSeen(table);
  return table;
}

TablePtr ConfiguredCatalogs::latest(const TablePtr& table) const {
  const TablePtr now = table->latest(tableContext());
  return *now == *table ? table : firstSeen(now);
}

TablePtr ConfiguredCatalogs::firstSeen(const TablePtr& table) const {
  for (const TablePtr& earlier : seen_) {
    if (earlier->hasSameSource(*table) && *earlier != *table) return earlier;
  }
  return seen_.emplace_back(table);
}

Error ConfiguredCatalogs::tableNotFound(const NameParts& written,
                                        const CatalogAndIdentifier& name) const {
  const auto& [owner, identifier] = name;
  if (!isSessionCatalog(*owner) || !isPathIdentifier(identifier)) {
    return errors::tableOrViewNotFound(written, tableNamesIn(*owner, identifier.namespaceParts));
  }
  return noTableAtPath(identifier, {}, session_.conf());
}

PlanPtr ConfiguredCatalogs::lookupV1Relation(const NameParts& name,
                                             const Properties& options) const {
  const CatalogTablePtr table = session_.findTable(session_.qualify(name));
  if (!table || table->isView()) return nullptr;
  const PlanPtr plan =
      make<SubqueryAlias>(table->identifier.nameParts(),
                          session_.planOfTable(withReadOptions(*table, SourceOptions(options))));
  plan->markAnalyzed();
  return plan;
}

Value ConfiguredCatalogs::evaluateQuery(const PlanPtr& query) const {
  const Catalog::QueryRunner& run = session_.queryRunner();
  if (!run) throw errors::notImplemented("a subquery in TIMESTAMP AS OF at this place");
  return run(query);
}

}  // namespace cerium
