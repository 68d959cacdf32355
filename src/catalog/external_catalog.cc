#include "catalog/external_catalog.h"

#include <absl/cleanup/cleanup.h>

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
  std::vector<CatalogTable> tables;
  if (database) {
    write([&](sqlite::Connection& store) {
      tables = format::readTableList(store, name);
      if (!tables.empty() && !cascade) throw errors::databaseNotEmpty(name);
      format::deleteDatabase(store, name);
    });
    for (const CatalogTable& table : tables) discardFolder(table);
    std::error_code notEmpty;
    fs::remove(database->location, notEmpty);
  } else if (!ignoreIfNotExists) {
    throw errors::databaseNotFound(name);
  }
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
  bool moved = false;
  absl::Cleanup moveBack = [&] {
    std::error_code ignored;
    if (moved) fs::rename(folder, rows, ignored);
  };
  write([&](sqlite::Connection& store) {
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
    if (!rows.empty()) moveFolder(rows, folder);
    moved = !rows.empty();
  });
  std::move(moveBack).Cancel();
}

bool ExternalCatalog::dropTable(const TableIdentifier& name, bool isView) {
  if (!findTable(name)) return false;
  std::optional<CatalogTable> table;
  write([&](sqlite::Connection& store) {
    table = format::readTable(store, name);
    if (table && table->isView() != isView) throw errors::wrongDropCommand(*table);
    format::deleteTable(store, name);
  });
  if (table) discardFolder(*table);
  return table.has_value();
}

/// The table left the store first, so a crash leaves files without a table, and never a table
/// without some of its files. The folder stays if another table has come to use it.
void ExternalCatalog::discardFolder(const CatalogTable& dropped) {
  if (dropped.type != CatalogTableType::kManaged || dropped.location.empty()) return;
  const fs::path folder = fromStored(dropped.location);
  std::optional<ScratchFolder> trash;
  write([&](sqlite::Connection& store) {
    std::error_code ignored;
    if (!fs::exists(folder, ignored) || format::isTableLocation(store, dropped.location)) return;
    moveFolder(folder, trash.emplace(folder).path() / "dropped");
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
  const fs::path file = warehousePath() / kStoreName;
  if (writes) createFolder(file.parent_path());
  std::error_code error;
  if (writes || fs::exists(file, error)) return store_.emplace(file);
  if (error) throw errors::catalogUnavailable(file.native(), error.message());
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
