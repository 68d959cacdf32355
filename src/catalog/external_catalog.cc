#include "catalog/external_catalog.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "catalog/catalog_format.h"
#include "catalog/folders.h"
#include "catalog/locations.h"
#include "catalog/store_errors.h"
#include "catalog/store_kind.h"
#include "catalog/table_files.h"
#include "catalog/table_locations.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "sources/path_mapping.h"
#include "sources/replaced_files.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;
namespace format = catalog_format;

/// No database or table can have this name, and readers of folders pass over it.
constexpr std::string_view kStoreName = "_catalog.sqlite";

/// The URI of a warehouse's store in this process's memory. Such a database lasts while it has a
/// connection, so one stays open until the process ends.
std::string storeInMemory(const std::string& warehouse) {
  static std::mutex mutex;
  static std::map<std::string, sqlite::Connection> keepers;
  const std::scoped_lock lock(mutex);
  const std::string uri = fmt::format("file:/catalog{}?vfs=memdb", keepers.size());
  return keepers.try_emplace(warehouse, uri).first->second.path();
}

}  // namespace

bool ExternalCatalog::serves(const SqlConf& conf) const {
  constexpr ConfEntry<std::string> kMapping{"cerium.paths.map"};
  return warehouse_ == conf.get(conf::kWarehousePath) &&
         conf_.get(kMapping) == conf.get(kMapping) &&
         conf_.get(kStoreKind) == conf.get(kStoreKind) && reachesSameStores(conf_, conf);
}

std::string ExternalCatalog::warehouseLocation() const { return resolveLocation(warehouse_, {}); }

fs::path ExternalCatalog::warehousePath() const { return folderOf(warehouseLocation()); }

fs::path ExternalCatalog::folderOf(const std::string& location) const {
  return localPathOf(location, conf_);
}

std::optional<CatalogDatabase> ExternalCatalog::findDatabase(const std::string& name) {
  std::optional<CatalogDatabase> database;
  read([&](sqlite::Connection& store) { database = format::readDatabase(store, name); });
  if (database) database->location = fromStored(database->location);
  return database;
}

CatalogDatabase ExternalCatalog::getDatabase(const std::string& name) {
  std::optional<CatalogDatabase> database = findDatabase(name);
  if (!database) throw errors::databaseNotFound(name);
  return *std::move(database);
}

std::vector<std::string> ExternalCatalog::listDatabases() {
  std::vector<std::string> names;
  read([&](sqlite::Connection& store) { names = format::readDatabaseNames(store); });
  return names;
}

void ExternalCatalog::createDatabase(CatalogDatabase database, bool ignoreIfExists) {
  const Location folder(std::exchange(database.location, toStored(database.location)), conf_);
  write([&](sqlite::Connection& store) {
    if (format::readDatabase(store, database.name)) {
      if (ignoreIfExists) return;
      throw errors::databaseAlreadyExists(database.name);
    }
    format::writeDatabase(store, database);
    createFolder(folder);
  });
}

/// Unlike Spark, this leaves whatever in the database's folder is not a managed table.
void ExternalCatalog::dropDatabase(const std::string& name, bool ignoreIfNotExists, bool cascade) {
  std::optional<CatalogDatabase> database = findDatabase(name);
  if (!database && ignoreIfNotExists) return;
  if (!database) throw errors::databaseNotFound(name);
  writeWithFolders([&](sqlite::Connection& store, Unsettled& folders) {
    const std::vector<CatalogTable> tables = format::readTableList(store, name);
    if (!cascade && (!tables.empty() || !format::readFunctionNames(store, name).empty())) {
      throw errors::databaseNotEmpty(name);
    }
    for (const CatalogTable& table : tables) {
      releaseFolder(store, *loadTable(store, table.identifier), folders);
    }
    format::deleteDatabase(store, name);
  });
  if (const std::optional<fs::path> folder = tryLocalPathOf(database->location, conf_)) {
    ScratchFolder::removeAbandoned(*folder);
    rmdir(folder->c_str());  // Unlike fs::remove, it leaves a link.
  } else if (tryResolvePath(database->location, conf_)) {
    const Location marked(database->location, conf_);
    if (isVacant(marked)) marked.files().remove(marked.path() + "/");
  }
}

void ExternalCatalog::alterDatabase(const std::string& name,
                                    absl::FunctionRef<void(CatalogDatabase&)> change) {
  getDatabase(name);
  write([&](sqlite::Connection& store) {
    std::optional<CatalogDatabase> database = format::readDatabase(store, name);
    if (!database) throw errors::databaseNotFound(name);
    database->location = fromStored(database->location);
    change(*database);
    database->name = name;
    database->location = toStored(database->location);
    format::writeDatabase(store, *database);
  });
}

CatalogTablePtr ExternalCatalog::findTable(const TableIdentifier& name) {
  std::optional<CatalogTable> table;
  read([&](sqlite::Connection& store) { table = loadTable(store, name); });
  return table ? std::make_shared<const CatalogTable>(*std::move(table)) : nullptr;
}

std::vector<CatalogTable> ExternalCatalog::listTables(const std::string& database) {
  std::vector<CatalogTable> tables;
  read([&](sqlite::Connection& store) { tables = format::readTableList(store, database); });
  for (CatalogTable& table : tables) table.location = fromStored(table.location);
  return tables;
}

void ExternalCatalog::createTable(const CatalogTable& table, IfExists ifExists,
                                  const fs::path& rows) {
  const TableIdentifier& name = table.identifier;
  if (!table.isView() && locationOf(table).isRemote()) {
    createRemoteTable(table, ifExists, rows);
    return;
  }
  const fs::path folder = table.isView() ? fs::path() : folderOf(table.location);
  if (table.type == CatalogTableType::kManaged) settleFolders({folder});
  writeWithFolders([&](sqlite::Connection& store, Unsettled& folders) {
    if (!format::readDatabase(store, name.database)) throw errors::databaseNotFound(name.database);
    if (const std::optional<CatalogTable> existing = format::readTable(store, name)) {
      if (ifExists == IfExists::kIgnore) return;
      if (ifExists == IfExists::kFail) throw errors::tableAlreadyExists(name);
      if (!existing->isView()) throw errors::viewWouldReplaceTable(name);
    }
    saveTable(store, table);
    if (table.type != CatalogTableType::kManaged) return;
    if (!isVacant(folder)) throw errors::locationAlreadyExists(name, folder.native());
    createFolder(folder);
    if (rows.empty()) return;
    markProvisional(rows);
    folders.local.emplace_back(folder);
    moveFolder(rows, folder);
  });
  // It may have taken over the files of a table whose drop was cut short.
  if (table.type == CatalogTableType::kExternal) settleFolders({folder});
}

void ExternalCatalog::registerTable(const CatalogTable& table) {
  const TableIdentifier& name = table.identifier;
  write([&](sqlite::Connection& store) {
    if (!format::readDatabase(store, name.database)) throw errors::databaseNotFound(name.database);
    if (format::readTable(store, name)) throw errors::tableAlreadyExists(name);
    saveTable(store, table);
  });
  // It may have taken over the files of a table whose drop was cut short.
  settleFolder(table.location);
}

void ExternalCatalog::settleFolder(const std::string& location) {
  if (const auto folder = tryLocalPathOf(location, conf_)) settleFolders({*folder});
}

/// The old files stay until the store has the new table, which therefore starts out beside them.
void ExternalCatalog::replaceTable(const CatalogTable& table, const fs::path& rows) {
  const TableIdentifier& name = table.identifier;
  if (!rows.empty() && locationOf(table).isRemote()) {
    replaceRemoteTable(table, rows);
    return;
  }
  CatalogTable beside = table;
  if (!rows.empty()) beside.location += rows.parent_path().filename().native();
  writeWithFolders([&](sqlite::Connection& store, Unsettled& folders) {
    if (!format::readDatabase(store, name.database)) throw errors::databaseNotFound(name.database);
    if (const std::optional<CatalogTable> old = loadTable(store, name)) {
      format::deleteTable(store, name);
      releaseFolder(store, *old, folders);
    }
    saveTable(store, beside);
    if (rows.empty()) return;
    markProvisional(rows);
    moveFolder(rows, folders.local.emplace_back(folderOf(beside.location)));
  });
  if (rows.empty()) return;
  write([&](sqlite::Connection& store) {
    const std::optional<CatalogTable> stored = loadTable(store, name);
    if (stored && stored->location == beside.location) {
      format::insertMove(store, {name, toStored(table.location)});
    }
  });
  read([](sqlite::Connection& /*store*/) {});
}

bool ExternalCatalog::dropTable(const TableIdentifier& name, bool isView) {
  if (!findTable(name)) return false;
  std::optional<CatalogTable> table;
  writeWithFolders([&](sqlite::Connection& store, Unsettled& folders) {
    table = loadTable(store, name);
    if (!table) return;
    if (table->isView() != isView) throw errors::wrongDropCommand(*table);
    format::deleteTable(store, name);
    releaseFolder(store, *table, folders);
  });
  if (table && table->type == CatalogTableType::kManaged) {
    const std::optional<fs::path> folder = tryLocalPathOf(table->location, conf_);
    if (folder) ScratchFolder::removeAbandoned(folder->parent_path());
  }
  return table.has_value();
}

void ExternalCatalog::alterTable(const TableIdentifier& name,
                                 absl::FunctionRef<void(CatalogTable&)> change) {
  write([&](sqlite::Connection& store) {
    std::optional<CatalogTable> table = loadTable(store, name);
    if (!table) throw errors::tableIsGone(name);
    change(*table);
    table->identifier = name;
    saveTable(store, *std::move(table));
  });
}

/// The new name is committed together with a note of the folder's move, which the next transaction
/// makes. So a crash leaves the table under one of its names, with all its files.
void ExternalCatalog::renameTable(const TableIdentifier& from, const TableIdentifier& to) {
  std::optional<std::string> copyTarget;
  write([&](sqlite::Connection& store) {
    std::optional<CatalogTable> table = loadTable(store, from);
    if (!table) throw errors::tableIsGone(from);
    const std::optional<CatalogDatabase> database = format::readDatabase(store, to.database);
    if (!database) throw errors::databaseNotFound(to.database);
    if (format::readTable(store, to)) throw errors::tableAlreadyExists(to);
    format::deleteTable(store, from);
    const std::string target = resolveLocation(to.table, fromStored(database->location));
    const bool isRemote = !tryLocalPathOf(table->location, conf_) || !tryLocalPathOf(target, conf_);
    // Iceberg's metadata names its files by their whole paths. A copy would miss a commit that
    // another engine makes meanwhile.
    const bool mayMove =
        isRemote ? v2ProviderName(table->provider).empty() : table->provider != "iceberg";
    const bool moves = mayMove && ownsFolder(store, *table) && target != table->location &&
                       !holdsAnyOf(locationOf(*table).path(), foldersInUse(store));
    if (moves && !isVacant(Location(target, conf_, table->options)))
      throw errors::locationAlreadyExists(to, target);
    table->identifier = to;
    saveTable(store, *std::move(table));
    if (moves && isRemote) copyTarget = target;
    if (moves && !isRemote) format::insertMove(store, {to, toStored(target)});
  });
  if (copyTarget) copyTableFolder(to, *copyTarget);
  read([](sqlite::Connection& /*store*/) {});
}

/// A folder that cannot move, as to another file system, stays the table's.
void ExternalCatalog::finishMoves(sqlite::Connection& store) const {
  for (const auto& [name, storedTarget] : format::readMoves(store)) {
    CatalogTable table = *loadTable(store, name);
    const std::string target = fromStored(storedTarget);
    if (tryMoveFolder(folderOf(table.location), folderOf(target))) moveLocations(table, target);
    saveTable(store, std::move(table));
  }
}

std::optional<CatalogFunction> ExternalCatalog::findFunction(const std::string& database,
                                                             const std::string& name) {
  std::optional<CatalogFunction> function;
  read([&](sqlite::Connection& store) { function = format::readFunction(store, database, name); });
  return function;
}

std::vector<std::string> ExternalCatalog::listFunctions(const std::string& database) {
  std::vector<std::string> names;
  read([&](sqlite::Connection& store) { names = format::readFunctionNames(store, database); });
  return names;
}

bool ExternalCatalog::createFunction(const CatalogFunction& function, bool replace) {
  const std::string& database = function.database;
  bool creates = false;
  write([&](sqlite::Connection& store) {
    if (!format::readDatabase(store, database)) throw errors::databaseNotFound(database);
    creates = replace || !format::readFunction(store, database, function.name);
    if (!creates) return;
    format::deleteFunction(store, database, function.name);
    format::insertFunction(store, function);
  });
  return creates;
}

bool ExternalCatalog::dropFunction(const std::string& database, const std::string& name) {
  if (!findFunction(database, name)) return false;
  write([&](sqlite::Connection& store) { format::deleteFunction(store, database, name); });
  return true;
}

void ExternalCatalog::writeWithFolders(
    absl::FunctionRef<void(sqlite::Connection&, Unsettled&)> work) {
  Unsettled folders;
  try {
    write([&](sqlite::Connection& store) { work(store, folders); });
  } catch (const Error&) {
    settleFolders(folders.local);
    throw;
  }
  settleFolders(folders.local);
  settleRemoteFolders(folders.remote);
}

/// SET LOCATION can point a managed table at a folder that holds other things.
bool ExternalCatalog::ownsFolder(sqlite::Connection& store, const CatalogTable& table) const {
  if (table.type != CatalogTableType::kManaged || table.location.empty()) return false;
  if (!v2ProviderName(table.provider).empty()) {
    return tryResolvePath(table.location, conf_).has_value();
  }
  const std::string parent =
      fromStored(format::readDatabase(store, table.identifier.database)->location);
  return table.location == resolveLocation(table.identifier.table, parent) ||
         ownsWholeFolder(fileTableOf(table), conf_);
}

/// The table leaves the store before its files go, so a crash never leaves a table without some of
/// them.
void ExternalCatalog::releaseFolder(sqlite::Connection& store, const CatalogTable& dropped,
                                    Unsettled& folders) const {
  if (!ownsFolder(store, dropped)) return;
  const Location folder = locationOf(dropped);
  if (folder.isRemote()) {
    folders.remote.push_back(folder);
  } else {
    markProvisional(folders.local.emplace_back(folder.path()));
  }
}

ExternalCatalog::Folders ExternalCatalog::foldersInUse(sqlite::Connection& store) const {
  Folders folders;
  for (const std::string& location : format::readLocations(store)) {
    if (const std::optional<std::string> folder = tryResolvePath(fromStored(location), conf_)) {
      folders.append_range(Folders{*folder, realPathOf(*folder)});
    }
  }
  return folders;
}

/// Removes the folders that are provisional, unless a location in the store lies at or within them.
void ExternalCatalog::settleFolders(const Folders& folders) {
  if (std::ranges::none_of(folders, isProvisional)) return;
  // One for each parent folder. They are emptied once the store is free again.
  std::map<fs::path, ScratchFolder> trash;
  write([&](sqlite::Connection& store) {
    const Folders inUse = foldersInUse(store);
    for (const fs::path& folder : folders) {
      if (!isProvisional(folder)) continue;
      if (holdsAnyOf(folder, inUse)) {
        unmarkProvisional(folder);
      } else {
        const ScratchFolder& bin = trash.try_emplace(folder.parent_path(), folder).first->second;
        moveFolder(folder, bin.path() / folder.filename());
      }
    }
  });
}

void ExternalCatalog::transaction(bool writes, Work work) {
  const std::scoped_lock lock(mutex_);
  sqlite::Connection& store = connect(writes);
  // Another process may upgrade the store at any time, or die with a move unfinished.
  bool done = false;
  const auto workIfCurrent = [&] {
    done = format::isCurrent(store) && format::readMoves(store).empty();
    if (done) work(store);
  };
  for (store.transaction(writes, workIfCurrent); !done; store.transaction(writes, workIfCurrent)) {
    try {
      bringUpToDate(store);
    } catch (const Error& error) {
      if (writes || !errors::isCatalogUnwritable(error)) throw;
      sqlite::Connection copy = store.copyInMemory();
      bringUpToDate(copy);
      work(copy);
      return;
    }
  }
}

void ExternalCatalog::bringUpToDate(sqlite::Connection& store) const {
  store.transaction(true, [&] {
    format::upgrade(store);
    finishMoves(store);
  });
}

/// Until there is a store, reads go to an empty one in memory.
sqlite::Connection& ExternalCatalog::connect(bool writes) {
  if (store_ && store_->path() != sqlite::kInMemory && !store_->hasMoved()) return *store_;
  if (keepsCatalogInMemory(conf_)) {
    return store_.emplace(storeInMemory(warehouseLocation()));
  }
  // No store can have been made where none can be written, and queries of files must still run.
  if (!writes && !tryLocalPathOf(warehouse_, conf_)) return emptyStore();
  checkCatalogHasPlace(conf_);
  const fs::path file = warehousePath() / kStoreName;
  if (writes) createFolder(file.parent_path());
  std::error_code error;
  if (writes || fs::exists(file, error)) return store_.emplace(file);
  if (error) throw errors::catalogUnavailable(file.native(), error.message());
  return emptyStore();
}

sqlite::Connection& ExternalCatalog::emptyStore() {
  if (!store_ || store_->path() != sqlite::kInMemory)
    store_.emplace(std::string(sqlite::kInMemory));
  return *store_;
}

/// What lies within the warehouse moves with it.
std::string ExternalCatalog::toStored(const std::string& location) const {
  if (location.empty()) return location;
  return relativeLocation(location, warehouseLocation()).value_or(location);
}

std::string ExternalCatalog::fromStored(const std::string& location) const {
  return location.empty() ? location : resolveLocation(location, warehouseLocation());
}

std::optional<CatalogTable> ExternalCatalog::loadTable(sqlite::Connection& store,
                                                       const TableIdentifier& name) const {
  std::optional<CatalogTable> table = format::readTable(store, name);
  if (table) changeLocations(*table, [&](const std::string& stored) { return fromStored(stored); });
  return table;
}

void ExternalCatalog::saveTable(sqlite::Connection& store, CatalogTable table) const {
  changeLocations(table, [&](const std::string& location) { return toStored(location); });
  format::deleteTable(store, table.identifier);
  format::insertTable(store, table);
}

}  // namespace cerium
