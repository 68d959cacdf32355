#include "catalog/external_catalog.h"

#include <unistd.h>

#include <algorithm>
#include <map>

#include "catalog/catalog_format.h"
#include "catalog/folders.h"
#include "catalog/store_errors.h"
#include "catalyst/catalog/catalog_errors.h"
#include "sources/file_listing.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;
namespace format = catalog_format;

/// No database or table can have this name, and readers of folders pass over it.
constexpr std::string_view kStoreName = "_catalog.sqlite";

fs::path withoutLinks(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(path, error);
  return error ? path : real;
}

bool liesWithin(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

fs::path ExternalCatalog::warehousePath() const { return qualifyPath(warehouse_); }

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
  const std::string folder = std::exchange(database.location, toStored(database.location));
  write([&](sqlite::Connection& store) {
    if (format::readDatabase(store, database.name)) {
      if (ignoreIfExists) return;
      throw errors::databaseAlreadyExists(database.name);
    }
    format::insertDatabase(store, database);
    createFolder(folder);
  });
}

/// Unlike Spark, this leaves whatever in the database's folder is not a managed table.
void ExternalCatalog::dropDatabase(const std::string& name, bool ignoreIfNotExists, bool cascade) {
  std::optional<CatalogDatabase> database = findDatabase(name);
  if (!database && ignoreIfNotExists) return;
  if (!database) throw errors::databaseNotFound(name);
  writeWithFolders([&](sqlite::Connection& store, Folders& folders) {
    const std::vector<CatalogTable> tables = format::readTableList(store, name);
    if (!tables.empty() && !cascade) throw errors::databaseNotEmpty(name);
    format::deleteDatabase(store, name);
    for (const CatalogTable& table : tables) releaseFolder(table, folders);
  });
  ScratchFolder::removeAbandoned(database->location);
  rmdir(database->location.c_str());  // Unlike fs::remove, it leaves a link.
}

CatalogTablePtr ExternalCatalog::findTable(const TableIdentifier& name) {
  std::optional<CatalogTable> table;
  read([&](sqlite::Connection& store) { table = format::readTable(store, name); });
  if (!table) return nullptr;
  table->location = fromStored(table->location);
  return std::make_shared<const CatalogTable>(*std::move(table));
}

std::vector<CatalogTable> ExternalCatalog::listTables(const std::string& database) {
  std::vector<CatalogTable> tables;
  read([&](sqlite::Connection& store) { tables = format::readTableList(store, database); });
  for (CatalogTable& table : tables) table.location = fromStored(table.location);
  return tables;
}

void ExternalCatalog::createTable(CatalogTable table, IfExists ifExists, const fs::path& rows) {
  const TableIdentifier& name = table.identifier;
  const std::string folder = std::exchange(table.location, toStored(table.location));
  if (table.type == CatalogTableType::kManaged) settleFolders({folder});
  writeWithFolders([&](sqlite::Connection& store, Folders& folders) {
    if (!format::readDatabase(store, name.database)) throw errors::databaseNotFound(name.database);
    if (const std::optional<CatalogTable> existing = format::readTable(store, name)) {
      if (ifExists == IfExists::kIgnore) return;
      if (ifExists == IfExists::kFail) throw errors::tableAlreadyExists(name);
      if (!existing->isView()) throw errors::viewWouldReplaceTable(name);
      format::deleteTable(store, name);
    }
    format::insertTable(store, table);
    if (table.type != CatalogTableType::kManaged) return;
    if (!isVacant(folder)) throw errors::locationAlreadyExists(name, folder);
    createFolder(folder);
    if (rows.empty()) return;
    markProvisional(rows);
    folders.emplace_back(folder);
    moveFolder(rows, folder);
  });
  // It may have taken over the files of a table whose drop was cut short.
  if (table.type == CatalogTableType::kExternal) settleFolders({folder});
}

bool ExternalCatalog::dropTable(const TableIdentifier& name, bool isView) {
  if (!findTable(name)) return false;
  std::optional<CatalogTable> table;
  writeWithFolders([&](sqlite::Connection& store, Folders& folders) {
    table = format::readTable(store, name);
    if (!table) return;
    if (table->isView() != isView) throw errors::wrongDropCommand(*table);
    format::deleteTable(store, name);
    releaseFolder(*table, folders);
  });
  if (table && table->type == CatalogTableType::kManaged) {
    ScratchFolder::removeAbandoned(fs::path(fromStored(table->location)).parent_path());
  }
  return table.has_value();
}

void ExternalCatalog::writeWithFolders(
    absl::FunctionRef<void(sqlite::Connection&, Folders&)> work) {
  Folders folders;
  try {
    write([&](sqlite::Connection& store) { work(store, folders); });
  } catch (const Error&) {
    settleFolders(folders);
    throw;
  }
  settleFolders(folders);
}

/// The table leaves the store before its files go, so a crash never leaves a table without some of
/// them.
void ExternalCatalog::releaseFolder(const CatalogTable& dropped, Folders& folders) const {
  if (dropped.type != CatalogTableType::kManaged || dropped.location.empty()) return;
  markProvisional(folders.emplace_back(fromStored(dropped.location)));
}

/// Removes the folders that are provisional, unless a table or a database lies at or within them.
void ExternalCatalog::settleFolders(const Folders& folders) {
  if (std::ranges::none_of(folders, isProvisional)) return;
  // One for each parent folder. They are emptied once the store is free again.
  std::map<fs::path, ScratchFolder> trash;
  write([&](sqlite::Connection& store) {
    Folders inUse;
    for (const std::string& location : format::readLocations(store)) {
      inUse.append_range(Folders{fromStored(location), withoutLinks(fromStored(location))});
    }
    for (const fs::path& folder : folders) {
      if (!isProvisional(folder)) continue;
      const fs::path real = withoutLinks(folder);
      if (std::ranges::any_of(inUse, [&](const fs::path& path) {
            return liesWithin(path, folder) || liesWithin(path, real);
          })) {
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
  // Another release may upgrade the store at any time, so each transaction checks its version.
  bool done = false;
  const auto workIfCurrent = [&] {
    done = format::isCurrent(store);
    if (done) work(store);
  };
  store.transaction(writes, workIfCurrent);
  if (done) return;
  store.transaction(true, [&] { format::upgrade(store); });
  store.transaction(writes, workIfCurrent);
}

/// Until there is a store, reads go to an empty one in memory.
sqlite::Connection& ExternalCatalog::connect(bool writes) {
  if (store_ && store_->path() != sqlite::kInMemory && !store_->hasMoved()) return *store_;
  // No store can have been made where none can be written, and queries of files must still run.
  if (!writes && (warehouse_.empty() || !isLocalPath(warehouse_))) return emptyStore();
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
  const fs::path relative = fs::path(location).lexically_relative(warehousePath());
  return relative.empty() || *relative.begin() == ".." ? location : relative.native();
}

std::string ExternalCatalog::fromStored(const std::string& location) const {
  return location.empty() ? location : qualifyPath((warehousePath() / location).native());
}

}  // namespace cerium
