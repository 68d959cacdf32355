#pragma once

// The two ways to a table of DataSource V2: by its name in a catalog, and by its path.

#include "catalyst/connector/table.h"

namespace cerium {

struct Identifier {
  NameParts namespaceParts;
  std::string name;
  auto fields(this auto& self) { return std::tie(self.namespaceParts, self.name); }

  auto operator<=>(const Identifier&) const = default;
};

/// Which state of a table to read. By default, the newest.
struct ReadSpec {
  /// After VERSION AS OF: a number, or the name of a branch or a tag.
  std::optional<std::string> version;
  /// After TIMESTAMP AS OF, in microseconds since 1970.
  std::optional<int64_t> timestamp;
  /// The reader's, with their keys in lower case. The analyzer has made the two above of
  /// `versionAsOf` and `timestampAsOf`.
  Properties options;
};

/// A table that is to be made. The columns have distinct names, and the transforms read them.
struct TableInfo {
  CatalogColumns columns;
  Transforms partitioning;
  std::vector<NameParts> clusteringColumns;
  /// With the comment as `comment`.
  Properties properties;
  /// After USING, in lower case, or empty.
  std::string provider;
  /// Qualified, or empty to leave it to the catalog.
  std::string location;
};

enum class CreateMode : uint8_t { kCreate, kReplace, kCreateOrReplace };

/// A catalog, for the length of one statement. It raises Spark's errors for what exists, or does
/// not. The names that it gets are as the user spelt them.
class TableCatalog {
 public:
  virtual ~TableCatalog() = default;

  virtual const std::string& name() const = 0;
  virtual NameParts defaultNamespace() const { return {}; }

  /// Null if there is none.
  virtual TablePtr loadTable(const Identifier& table, const ReadSpec& spec) const = 0;
  virtual std::vector<Identifier> listTables(const NameParts& parent) const = 0;
  /// A staged table with no rows. An append to it commits the definition and the rows as one.
  virtual TablePtr stageCreate(const Identifier& table, const TableInfo& info,
                               CreateMode mode) const = 0;
  /// Returns whether there was one.
  virtual bool dropTable(const Identifier& table, bool purge) const = 0;
  virtual void renameTable(const Identifier& from, const Identifier& to) const = 0;

  /// The full names of those directly within `parent`.
  virtual std::vector<NameParts> listNamespaces(const NameParts& parent) const = 0;
  /// Its properties, or nothing if there is none.
  virtual std::optional<Properties> loadNamespace(const NameParts& name) const = 0;
  virtual void createNamespace(const NameParts& name, const Properties& properties) const = 0;
  virtual void alterNamespace(const NameParts& name, const Properties& updates,
                              const std::vector<std::string>& removals) const = 0;
  /// It must be empty.
  virtual void dropNamespace(const NameParts& name) const = 0;
};

using TableCatalogPtr = std::shared_ptr<const TableCatalog>;

/// A format whose tables describe themselves, at qualified paths.
class TableProvider {
 public:
  virtual ~TableProvider() = default;

  /// Null if no table is there. `name` is for a table that a catalog knows, and may be empty.
  virtual TablePtr loadTable(const std::string& path, const std::string& name,
                             const ReadSpec& spec) const = 0;
  /// As TableCatalog::stageCreate, at the location of `info`.
  virtual TablePtr stageCreate(const std::string& name, const TableInfo& info,
                               CreateMode mode) const = 0;
};

using TableProviderPtr = std::shared_ptr<const TableProvider>;

}  // namespace cerium
