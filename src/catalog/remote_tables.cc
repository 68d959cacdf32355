// ExternalCatalog's part for tables in object stores. There a folder cannot move or be locked, so
// new files go in first, then the store changes, and only then do old files go. A crash may leave
// files that no table has, but never a table without some of its files.

#include <fmt/format.h>

#include "base/log.h"
#include "catalog/catalog_format.h"
#include "catalog/external_catalog.h"
#include "catalog/folders.h"
#include "catalog/store_kind.h"
#include "catalog/table_locations.h"
#include "catalyst/catalog/catalog_errors.h"
#include "sources/commit/store_commit.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;
namespace format = catalog_format;

void commitAround(StoreCommit& files, absl::FunctionRef<void()> changeStore) {
  files.addNew();
  try {
    changeStore();
  } catch (const Error&) {
    files.undo();
    throw;
  }
  files.removeOld();
}

}  // namespace

Location ExternalCatalog::locationOf(const CatalogTable& table) const {
  return {table.location, conf_, table.options};
}

void ExternalCatalog::createRemoteTable(const CatalogTable& table, IfExists ifExists,
                                        const fs::path& rows) try {
  checkCatalogHasPlace(conf_);
  const TableIdentifier& name = table.identifier;
  const Location folder = locationOf(table);
  StoreCommit files;
  if (table.type == CatalogTableType::kManaged) {
    if (findTable(name)) throw errors::tableAlreadyExists(name);
    if (!isVacant(folder)) throw errors::locationAlreadyExists(name, folder.path());
    files.addFolder(folder);
    if (!rows.empty()) files.addStaged(rows, folder);
  }
  commitAround(files, [&] { registerTable(table); });
} catch (const Error& error) {
  const bool isTaken = error.condition() == "TABLE_OR_VIEW_ALREADY_EXISTS";
  if (!isTaken || ifExists != IfExists::kIgnore) throw;
}

void ExternalCatalog::replaceRemoteTable(const CatalogTable& table, const fs::path& rows) {
  const TableIdentifier& name = table.identifier;
  const Location folder = locationOf(table);
  StoreCommit files;
  files.addStaged(rows, folder);
  const std::vector<FileStatus> oldEntries = folder.listEntries();
  Unsettled released;
  commitAround(files, [&] {
    write([&](sqlite::Connection& store) {
      if (!format::readDatabase(store, name.database))
        throw errors::databaseNotFound(name.database);
      if (const std::optional<CatalogTable> old = loadTable(store, name)) {
        format::deleteTable(store, name);
        if (old->location != table.location) releaseFolder(store, *old, released);
      }
      if (!oldEntries.empty() && holdsAnyOf(folder.path(), foldersInUse(store))) {
        throw errors::locationAlreadyExists(name, folder.path());
      }
      saveTable(store, table);
    });
    files.remove(folder, oldEntries);
  });
  settleFolders(released.local);
  settleRemoteFolders(released.remote);
}

/// A folder that cannot be copied stays the table's.
void ExternalCatalog::copyTableFolder(const TableIdentifier& name, const std::string& target) try {
  const CatalogTablePtr table = findTable(name);
  if (!table) return;
  StoreCommit files;
  files.move(locationOf(*table), Location(target, conf_, table->options));
  commitAround(files, [&] {
    alterTable(name, [&](CatalogTable& stored) { moveLocations(stored, target); });
  });
} catch (const Error& error) {
  logWarning(fmt::format("The table {} has its new name, but not all its files have moved. {}",
                         name.quoted(), error.message()));
}

void ExternalCatalog::settleRemoteFolders(const std::vector<Location>& folders) {
  if (folders.empty()) return;
  Folders inUse;
  read([&](sqlite::Connection& store) { inUse = foldersInUse(store); });
  for (const Location& folder : folders) {
    if (!holdsAnyOf(folder.path(), inUse)) folder.files().removeTree(folder.path());
  }
}

}  // namespace cerium
