#include "catalog/v2/v2_session_catalog.h"

#include <absl/strings/ascii.h>
#include <absl/time/clock.h>
#include <fmt/format.h>

#include "base/log.h"
#include "catalog/catalog.h"
#include "catalog/locations.h"
#include "catalog/v2/new_session_table.h"
#include "catalog/v2/table_providers.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/current_user.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "sources/table/uuid.h"

namespace cerium {
namespace {

std::string displayName(const CatalogTable& entry) {
  return quoteNameParts(entry.identifier.nameParts());
}

Error databasesAreNotV2() {
  return errors::internal("The session catalog's own commands change its databases");
}

}  // namespace

std::string V2SessionCatalog::normalize(std::string_view name) const {
  return context_.conf.get(conf::kCaseSensitive) ? std::string(name) : absl::AsciiStrToLower(name);
}

TableIdentifier V2SessionCatalog::storedName(const Identifier& table) const {
  if (table.namespaceParts.size() != 1) throw errors::needsOneDatabase(table.namespaceParts);
  return {.database = normalize(table.namespaceParts[0]), .table = normalize(table.name)};
}

CatalogTablePtr V2SessionCatalog::findEntry(const Identifier& table) const {
  if (table.namespaceParts.size() != 1 || !isValidObjectName(table.name)) return nullptr;
  return external_->findTable(storedName(table));
}

TablePtr V2SessionCatalog::loadTable(const Identifier& table, const ReadSpec& spec) const {
  if (isPathIdentifier(table)) {
    return loadTableAtPath(table.namespaceParts[0], table.name, spec, context_);
  }
  if (const CatalogTablePtr entry = findEntry(table)) {
    return isV2Entry(*entry) ? loadEntry(*entry, spec) : nullptr;
  }
  if (TablePtr metadata = loadMetadataTable(table, spec)) return metadata;
  return icebergCatalog_ ? icebergCatalog_->loadTable(table, spec) : nullptr;
}

TablePtr V2SessionCatalog::loadEntry(const CatalogTable& entry, const ReadSpec& spec) const {
  ReadSpec read = spec;
  read.options.merge(storeOptionsOf(entry.options));
  TablePtr table = makeTableProvider(entry.provider, context_)
                       ->loadTable(locationUri(entry.location), displayName(entry), read);
  if (!table) throw errors::tableHasNoMetadata(entry);
  return table;
}

/// db.t.snapshots is what Iceberg's provider knows as `location#snapshots`.
TablePtr V2SessionCatalog::loadMetadataTable(const Identifier& table, const ReadSpec& spec) const {
  const NameParts& parts = table.namespaceParts;
  const CatalogTablePtr entry = parts.size() == 2 ? findEntry({{parts[0]}, parts[1]}) : nullptr;
  if (!entry || entry->provider != "iceberg") return nullptr;
  return makeTableProvider(entry->provider, context_)
      ->loadTable(fmt::format("{}#{}", locationUri(entry->location), table.name),
                  displayName(*entry), spec);
}

std::vector<Identifier> V2SessionCatalog::listTables(const NameParts& parent) const {
  if (!loadNamespace(parent)) throw errors::namespaceIsMissing(*this, parent);
  std::vector<Identifier> tables;
  for (const CatalogTable& listed : external_->listTables(normalize(parent[0]))) {
    const CatalogTablePtr entry = external_->findTable(listed.identifier);
    if (entry && isV2Entry(*entry)) tables.push_back({parent, listed.identifier.table});
  }
  return tables;
}

TablePtr V2SessionCatalog::stageCreate(const Identifier& table, const TableInfo& info,
                                       CreateMode mode) const {
  if (isPathIdentifier(table)) return stageAtPath(table, info, mode);
  if (const CatalogTablePtr entry = findEntry(table)) {
    if (mode == CreateMode::kCreate) throw errors::tableAlreadyExists(entry->identifier);
    return stageReplacement(*entry, info);
  }
  if (icebergCatalog_) {
    const bool isIceberg = info.provider.empty() || v2ProviderName(info.provider) == "iceberg";
    if (isIceberg) return icebergCatalog_->stageCreate(table, info, mode);
    if (icebergCatalog_->loadTable(table, {})) {
      throw mode == CreateMode::kCreate
          ? errors::tableAlreadyExists(storedName(table))
          : errors::replacementChangesFormat(storedName(table), info.provider);
    }
  }
  if (mode == CreateMode::kReplace) throw errors::tableIsGone(storedName(table));
  return stageNewSessionTable(newEntry(table, info), info, mode, external_, context_);
}

TablePtr V2SessionCatalog::stageAtPath(const Identifier& path, TableInfo info,
                                       CreateMode mode) const {
  const std::string provider(v2ProviderName(path.namespaceParts[0]));
  const std::string location = resolveLocation(path.name, {});
  const CatalogTable entry{
      .identifier = {provider, path.name}, .provider = provider, .location = location};
  if (!info.provider.empty() && v2ProviderName(info.provider) != provider) {
    throw errors::replacementChangesFormat(entry.identifier, info.provider);
  }
  if (!info.location.empty() && resolveLocation(info.location, {}) != location) {
    throw errors::replacementMovesTable(entry, info.location);
  }
  info.provider = provider;
  info.location = locationUri(location);
  return makeTableProvider(provider, context_)->stageCreate({}, info, mode);
}

/// The entry stays as it is, so the format's one commit is the whole change.
TablePtr V2SessionCatalog::stageReplacement(const CatalogTable& entry,
                                            const TableInfo& info) const {
  if (entry.isView()) throw errors::expectedTable(entry.identifier, "REPLACE TABLE");
  if (!isV2Entry(entry) ||
      (!info.provider.empty() && v2ProviderName(info.provider) != entry.provider)) {
    throw errors::replacementChangesFormat(entry.identifier, info.provider);
  }
  if (!info.location.empty() && resolveLocation(info.location, {}) != entry.location) {
    throw errors::replacementMovesTable(entry, info.location);
  }
  return makeTableProvider(entry.provider, context_)
      ->stageCreate(displayName(entry), infoForEntry(info, entry), CreateMode::kCreateOrReplace);
}

CatalogTable V2SessionCatalog::newEntry(const Identifier& table, const TableInfo& info) const {
  constexpr ConfEntry<std::string> kDefaultProvider{"spark.sql.sources.default"};
  const TableIdentifier name = storedName(table);
  if (!isValidObjectName(name.table)) throw errors::invalidObjectName(name.table);
  const std::string provider(
      v2ProviderName(info.provider.empty() ? context_.conf.get(kDefaultProvider) : info.provider));
  if (provider.empty()) throw errors::cannotReplaceTable(name);
  const bool isManaged = info.location.empty();
  std::string location = resolveLocation(isManaged ? name.table : info.location,
                                         external_->getDatabase(name.database).location);
  // An Iceberg table that was renamed has kept the folder of its old name.
  if (isManaged && std::ranges::contains(external_->listTables(name.database), location,
                                         &CatalogTable::location)) {
    location += "-" + Uuid::random().toString();
  }
  return {.identifier = name,
          .type = isManaged ? CatalogTableType::kManaged : CatalogTableType::kExternal,
          .provider = provider,
          .location = std::move(location),
          .options = provider == "delta" ? storeOptionsOf(info) : Properties(),
          .owner = currentUserName(),
          .createTime = absl::ToUnixMillis(absl::Now())};
}

/// As for the session catalog's other tables, only the type says whether the files go.
bool V2SessionCatalog::dropTable(const Identifier& table, bool purge) const {
  if (isPathIdentifier(table)) {
    if (!loadTable(table, {})) return false;
    logWarning(fmt::format("No catalog has the table at '{}', so DROP TABLE leaves it as it is.",
                           table.name));
    return true;
  }
  const CatalogTablePtr entry = findEntry(table);
  if (!entry) return icebergCatalog_ && icebergCatalog_->dropTable(table, purge);
  return external_->dropTable(entry->identifier, /*isView=*/false);
}

void V2SessionCatalog::renameTable(const Identifier& from, const Identifier& to) const {
  if (isPathIdentifier(from)) throw errors::unsupportedForPath(from, "RENAME TO");
  const Identifier target{to.namespaceParts.empty() ? from.namespaceParts : to.namespaceParts,
                          to.name};
  if (icebergCatalog_ && !findEntry(from)) {
    icebergCatalog_->renameTable(from, target);
    return;
  }
  const TableIdentifier oldName = storedName(from);
  const TableIdentifier newName = storedName(target);
  if (newName.database != oldName.database) {
    throw errors::renameAcrossDatabases(oldName.database, newName.database);
  }
  if (!isValidObjectName(newName.table)) throw errors::invalidObjectName(newName.table);
  external_->renameTable(oldName, newName);
}

std::vector<NameParts> V2SessionCatalog::listNamespaces(const NameParts& parent) const {
  if (!parent.empty()) return {};
  std::vector<NameParts> names;
  for (std::string& database : external_->listDatabases()) names.push_back({std::move(database)});
  return names;
}

std::optional<Properties> V2SessionCatalog::loadNamespace(const NameParts& name) const {
  if (name.size() != 1) return std::nullopt;
  return external_->findDatabase(normalize(name[0])).transform([](const CatalogDatabase& each) {
    return each.properties;
  });
}

void V2SessionCatalog::createNamespace(const NameParts& /*name*/,
                                       const Properties& /*properties*/) const {
  throw databasesAreNotV2();
}

void V2SessionCatalog::alterNamespace(const NameParts& /*name*/, const Properties& /*updates*/,
                                      const std::vector<std::string>& /*removals*/) const {
  throw databasesAreNotV2();
}

void V2SessionCatalog::dropNamespace(const NameParts& /*name*/) const { throw databasesAreNotV2(); }

}  // namespace cerium
