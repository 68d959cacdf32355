#pragma once

#include <filesystem>
#include <mutex>

#include "catalog/sqlite.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium {

/// The databases, tables and views that last, with their folders. Threads and processes may share
/// one warehouse: each call is one transaction, and nothing is cached between calls.
///
/// Names must be normalized. The locations that go in and come out are absolute.
class ExternalCatalog {
 public:
  /// Touches nothing yet. The warehouse, a path or a `file:` URI, is made at the first write.
  explicit ExternalCatalog(std::string warehouse) : warehouse_(std::move(warehouse)) {}

  const std::string& warehouse() const { return warehouse_; }
  std::filesystem::path warehousePath() const;

  std::optional<CatalogDatabase> findDatabase(const std::string& name);
  /// Raises if there is none.
  CatalogDatabase getDatabase(const std::string& name);
  std::vector<std::string> listDatabases();
  void createDatabase(CatalogDatabase database, bool ignoreIfExists);
  void dropDatabase(const std::string& name, bool ignoreIfNotExists, bool cascade);

  /// Null if there is none.
  CatalogTablePtr findTable(const TableIdentifier& name);
  /// With only their names, types and locations.
  std::vector<CatalogTable> listTables(const std::string& database);

  enum class IfExists : uint8_t { kFail, kIgnore, kReplaceView };
  /// A managed table gets its folder, which is the folder `rows` moved into place if that is given.
  void createTable(CatalogTable table, IfExists ifExists, const std::filesystem::path& rows = {});
  /// Removes a managed table's files too. Gives false if there is no such name, and raises if it is
  /// of the other kind.
  bool dropTable(const TableIdentifier& name, bool isView);

 private:
  using Work = absl::FunctionRef<void(sqlite::Connection&)>;

  void read(Work work) { transaction(false, work); }
  void write(Work work) { transaction(true, work); }
  void transaction(bool writes, Work work);
  sqlite::Connection& connect(bool writes);
  sqlite::Connection& emptyStore();

  std::string toStored(const std::string& location) const;
  std::string fromStored(const std::string& location) const;

  using Folders = std::vector<std::filesystem::path>;

  /// A write that marks folders as provisional, and lists them. They are settled however it ends.
  void writeWithFolders(absl::FunctionRef<void(sqlite::Connection&, Folders&)> work);
  void releaseFolder(const CatalogTable& dropped, Folders& folders) const;
  void settleFolders(const Folders& folders);

  std::string warehouse_;
  std::mutex mutex_;
  std::optional<sqlite::Connection> store_;
};

}  // namespace cerium
