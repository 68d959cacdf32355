#pragma once

#include <filesystem>
#include <mutex>

#include "base/sql_conf.h"
#include "catalog/sqlite.h"
#include "catalyst/catalog/catalog_function.h"
#include "catalyst/catalog/catalog_table.h"
#include "sources/location.h"

namespace cerium {

/// The databases, tables, views and functions that last, with their folders. Threads and processes
/// may share one warehouse: each call is one transaction, and nothing is cached between calls.
///
/// Names must be normalized. The locations that go in and come out are absolute paths or URLs.
class ExternalCatalog {
 public:
  /// Touches nothing yet. The warehouse, a path or a URL, is made at the first write. `conf` says
  /// which folders URLs stand for.
  explicit ExternalCatalog(std::string warehouse, SqlConf conf = {})
      : warehouse_(std::move(warehouse)), conf_(std::move(conf)) {}

  /// Whether these settings name this warehouse, and map paths and reach stores as it does.
  bool serves(const SqlConf& conf) const;
  /// The warehouse as a location, and as a folder.
  std::string warehouseLocation() const;
  std::filesystem::path warehousePath() const;

  std::optional<CatalogDatabase> findDatabase(const std::string& name);
  /// Raises if there is none.
  CatalogDatabase getDatabase(const std::string& name);
  std::vector<std::string> listDatabases();
  void createDatabase(CatalogDatabase database, bool ignoreIfExists);
  void dropDatabase(const std::string& name, bool ignoreIfNotExists, bool cascade);
  /// Stores what `change` makes of the database as it is now, but for its name. Raises if there is
  /// none. `change` must not call this catalog.
  void alterDatabase(const std::string& name, absl::FunctionRef<void(CatalogDatabase&)> change);

  /// Null if there is none.
  CatalogTablePtr findTable(const TableIdentifier& name);
  /// With only their names, types and locations.
  std::vector<CatalogTable> listTables(const std::string& database);

  enum class IfExists : uint8_t { kFail, kIgnore, kReplaceView };
  /// A managed table gets its folder, which is the folder `rows` moved into place if that is given.
  void createTable(const CatalogTable& table, IfExists ifExists,
                   const std::filesystem::path& rows = {});
  /// Stores a table whose files are at its location already. Raises if the name is taken.
  void registerTable(const CatalogTable& table);
  /// Removes what is left at a location of a table whose drop was cut short.
  void settleFolder(const std::string& location);
  /// Drops the table or view of that name, if there is one, and creates this one in the same step.
  /// `rows` is as above, and a managed table needs it.
  void replaceTable(const CatalogTable& table, const std::filesystem::path& rows = {});
  /// Removes a managed table's files too. Gives false if there is no such name, and raises if it is
  /// of the other kind.
  bool dropTable(const TableIdentifier& name, bool isView);
  /// As `alterDatabase`, for a table or a view. It touches no folder.
  void alterTable(const TableIdentifier& name, absl::FunctionRef<void(CatalogTable&)> change);
  /// Renames a table or a view. A managed table's folder moves too, unless others have a use for
  /// it.
  void renameTable(const TableIdentifier& from, const TableIdentifier& to);

  std::optional<CatalogFunction> findFunction(const std::string& database, const std::string& name);
  /// Their names, in order.
  std::vector<std::string> listFunctions(const std::string& database);
  /// Gives false if the name is taken, and is not to be replaced. Raises if there is no database.
  bool createFunction(const CatalogFunction& function, bool replace);
  /// Gives false if there is none.
  bool dropFunction(const std::string& database, const std::string& name);

 private:
  using Work = absl::FunctionRef<void(sqlite::Connection&)>;

  void read(Work work) { transaction(false, work); }
  void write(Work work) { transaction(true, work); }
  void transaction(bool writes, Work work);
  void bringUpToDate(sqlite::Connection& store) const;
  sqlite::Connection& connect(bool writes);
  sqlite::Connection& emptyStore();

  std::string toStored(const std::string& location) const;
  std::string fromStored(const std::string& location) const;
  std::optional<CatalogTable> loadTable(sqlite::Connection& store,
                                        const TableIdentifier& name) const;
  /// In place of any that has its name.
  void saveTable(sqlite::Connection& store, CatalogTable table) const;
  std::filesystem::path folderOf(const std::string& location) const;

  using Folders = std::vector<std::filesystem::path>;

  /// The folders that are to be removed unless the store has a use for them.
  struct Unsettled {
    /// They are marked as provisional.
    Folders local;
    std::vector<Location> remote;
  };

  /// A write that lists such folders. They are settled however it ends.
  void writeWithFolders(absl::FunctionRef<void(sqlite::Connection&, Unsettled&)> work);
  bool ownsFolder(sqlite::Connection& store, const CatalogTable& table) const;
  void releaseFolder(sqlite::Connection& store, const CatalogTable& dropped,
                     Unsettled& folders) const;
  void settleFolders(const Folders& folders);
  Folders foldersInUse(sqlite::Connection& store) const;
  void finishMoves(sqlite::Connection& store) const;

  // For managed tables in object stores, whose folders cannot move. See remote_tables.cc.

  Location locationOf(const CatalogTable& table) const;
  void createRemoteTable(const CatalogTable& table, IfExists ifExists,
                         const std::filesystem::path& rows);
  void replaceRemoteTable(const CatalogTable& table, const std::filesystem::path& rows);
  void copyTableFolder(const TableIdentifier& name, const std::string& target);
  void settleRemoteFolders(const std::vector<Location>& folders);

  std::string warehouse_;
  SqlConf conf_;
  std::mutex mutex_;
  std::optional<sqlite::Connection> store_;
};

}  // namespace cerium
