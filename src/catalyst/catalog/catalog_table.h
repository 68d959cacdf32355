#pragma once

// What a catalog knows about databases, tables and views.

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "catalyst/catalog/bucket_spec.h"
#include "catalyst/catalog/catalog_statistics.h"
#include "catalyst/catalog/declared_type.h"

namespace cerium {

inline constexpr std::string_view kSessionCatalogName = "spark_catalog";
inline constexpr std::string_view kDefaultDatabase = "default";
/// The database that global temporary views seem to be in.
inline constexpr std::string_view kGlobalTempDatabase = "global_temp";

using Properties = std::map<std::string, std::string>;

struct TableIdentifier {
  /// Empty for a session's own temporary view.
  std::string database;
  std::string table;

  bool isTemporary() const { return database.empty() || database == kGlobalTempDatabase; }
  /// `spark_catalog.db.t`, `global_temp.v` or `v`.
  std::vector<std::string> nameParts() const;
  /// The same, with each part in backticks.
  std::string quoted() const;

  auto operator<=>(const TableIdentifier&) const = default;
  auto fields(this auto& self) { return std::tie(self.database, self.table); }
};

struct CatalogDatabase {
  std::string name;
  /// The folder for the folders of its managed tables.
  std::string location;
  std::optional<std::string> comment;
  Properties properties;
  std::string owner;
};

struct CatalogColumn {
  std::string name;
  DeclaredType type;
  bool nullable = true;
  std::optional<std::string> comment;
  /// The text of the expression after DEFAULT.
  std::optional<std::string> defaultValue;
  /// What files that lack the column show: the default that it was made with, as a constant in SQL.
  std::optional<std::string> existsDefault;

  // Only tables of DataSource V2 keep these.

  /// The text of the expression after GENERATED ALWAYS AS.
  std::optional<std::string> generationExpression;
  /// What a user attached, beyond the facts above.
  Metadata metadata;
};

using CatalogColumns = std::vector<CatalogColumn>;

Schema toSchema(std::span<const CatalogColumn> columns);

enum class CatalogTableType : uint8_t {
  kManaged,  ///< Its files go when it is dropped.
  kExternal,
  kView,
};

/// What a view does once its query gives other columns than it did at first.
enum class ViewSchemaMode : uint8_t {
  kBinding,        ///< Keeps its types, and allows only casts that lose nothing.
  kCompensation,   ///< Keeps its types, by any cast.
  kTypeEvolution,  ///< Takes the new types.
  kEvolution,      ///< Takes the new columns.
};

/// A view's query, with all that it needs to mean the same later.
struct ViewDefinition {
  std::string text;
  /// The current database and the settings, when the view was made.
  std::string database;
  Properties settings;
  /// What the query calls each of the view's columns.
  std::vector<std::string> queryColumnNames;
  ViewSchemaMode schemaMode = ViewSchemaMode::kCompensation;
};

/// The classes that Hive would read and write a table with. They only name its format.
struct HiveStorage {
  std::string inputFormat;
  std::string outputFormat;
  std::string serde;
};

/// What the catalog knows about a partition beyond its folder. Most partitions have no such entry.
struct CatalogTablePartition {
  /// As in `year=2024/city=Oslo`.
  std::string path;
  /// Set if its files are not at that path under the table's folder.
  std::optional<std::string> location;
  /// Its SERDEPROPERTIES.
  Properties options;
  std::optional<CatalogStatistics> stats;
  /// It has left the table, although its folder is still there.
  bool dropped = false;
};

/// A table or a view, temporary or not.
struct CatalogTable {
  TableIdentifier identifier;
  CatalogTableType type = CatalogTableType::kManaged;
  CatalogColumns columns;
  /// Outermost first. Once a table is created, they are its last columns.
  std::vector<std::string> partitionColumnNames;
  /// The format, such as `parquet`. A view has one only if it stands for files.
  std::string provider;
  /// An absolute path or a URL, as it is shown. `localPathOf` gives the folder.
  std::string location;
  /// For a Hive table, its SERDEPROPERTIES.
  Properties options;
  Properties properties;
  std::optional<std::string> comment;
  ViewDefinition view;
  std::optional<BucketSpec> bucketSpec;
  /// Set for a table that was made with Hive's syntax, whose provider is `hive`.
  std::optional<HiveStorage> hiveStorage;
  /// In the order of their paths.
  std::vector<CatalogTablePartition> partitions;
  std::optional<CatalogStatistics> stats;
  std::string owner;
  /// In milliseconds since 1970, or 0 if it is not known.
  int64_t createTime = 0;

  bool isView() const { return type == CatalogTableType::kView; }
  std::span<const CatalogColumn> dataColumns() const {
    return std::span(columns).first(columns.size() - partitionColumnNames.size());
  }
  std::span<const CatalogColumn> partitionColumns() const {
    return std::span(columns).last(partitionColumnNames.size());
  }
};

using CatalogTablePtr = std::shared_ptr<const CatalogTable>;

}  // namespace cerium
