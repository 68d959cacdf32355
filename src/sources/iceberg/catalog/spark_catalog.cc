// Presents one of Iceberg's catalogs as one of Spark's.

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "sources/iceberg/catalog/catalog_errors.h"
#include "sources/iceberg/catalog/hadoop_catalog.h"
#include "sources/iceberg/catalog/spark_table.h"
#include "sources/iceberg/iceberg.h"
#include "sources/iceberg/rest/rest_catalog.h"
#include "sources/iceberg/table_names.h"
#include "sources/iceberg/write/table_definition.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

class CatalogTableOperations final : public TableOperations {
 public:
  CatalogTableOperations(CatalogPtr catalog, Identifier table)
      : catalog_(std::move(catalog)), table_(std::move(table)) {}

  std::optional<LoadedTable> refresh() const override { return catalog_->loadTable(table_); }
  bool commit(const TableMetadata* base, const TableCommit& commit) const override {
    return catalog_->commit(table_, base, commit);
  }

 private:
  CatalogPtr catalog_;
  Identifier table_;
};

class SparkCatalog final : public TableCatalog {
 public:
  SparkCatalog(std::string name, Properties options, CatalogPtr catalog, TableContext context)
      : name_(std::move(name)),
        options_(std::move(options)),
        catalog_(std::move(catalog)),
        context_(std::move(context)) {}

  const std::string& name() const override { return name_; }

  NameParts defaultNamespace() const override {
    const std::string text = PropertyReader(options_).text("default-namespace").value_or("");
    return absl::StrSplit(text, '.', absl::SkipEmpty());
  }

  TablePtr loadTable(const Identifier& table, const ReadSpec& spec) const override {
    return loadByName(table, spec, [&](const Identifier& plain, const ReadSpec& plainSpec) {
      return SparkTable::load(nameOf(plain), operationsOf(plain), plainSpec, context_);
    });
  }

  std::vector<Identifier> listTables(const NameParts& parent) const override {
    std::optional<std::vector<Identifier>> tables = catalog_->listTables(parent);
    if (!tables) throw errors::icebergNamespaceNotFound(nameOf(parent));
    return *std::move(tables);
  }

  TablePtr stageCreate(const Identifier& table, const TableInfo& given,
                       CreateMode mode) const override {
    TableInfo info = given;
    info.properties = propertiesWithPrefix(options_, "table-override.");
    info.properties.insert(given.properties.begin(), given.properties.end());
    info.properties.merge(propertiesWithPrefix(options_, "table-default."));
    return SparkTable::stageCreate(nameOf(table), operationsOf(table), info, mode, context_, [&] {
      return catalog_->stageCreate(table, createTableRequest(table.name, info));
    });
  }

  bool dropTable(const Identifier& table, bool purge) const override {
    const std::optional<LoadedTable> purged = purge ? catalog_->loadTable(table) : std::nullopt;
    if (purged && !PropertyReader(purged->metadata->properties).flag("gc.enabled", true)) {
      throw errors::unsupportedByIceberg(
          "purging a table whose gc.enabled is false, since others may share its files");
    }
    return catalog_->dropTable(table, purge) == Outcome::kDone;
  }

  void renameTable(const Identifier& from, const Identifier& to) const override {
    const Outcome outcome = catalog_->renameTable(from, to);
    if (outcome == Outcome::kNoSuchTable) throw errors::icebergTableNotFound(nameOf(from));
    if (outcome == Outcome::kAlreadyExists) throw errors::icebergTableExists(nameOf(to));
    check(outcome, to.namespaceParts);
  }

  std::vector<NameParts> listNamespaces(const NameParts& parent) const override {
    std::optional<std::vector<NameParts>> namespaces = catalog_->listNamespaces(parent);
    if (!namespaces) throw errors::icebergNamespaceNotFound(nameOf(parent));
    return *std::move(namespaces);
  }

  std::optional<Properties> loadNamespace(const NameParts& name) const override {
    return catalog_->loadNamespace(name);
  }

  void createNamespace(const NameParts& name, const Properties& properties) const override {
    check(catalog_->createNamespace(name, properties), name);
  }

  void alterNamespace(const NameParts& name, const Properties& updates,
                      const std::vector<std::string>& removals) const override {
    check(catalog_->alterNamespace(name, updates, removals), name);
  }

  void dropNamespace(const NameParts& name) const override {
    check(catalog_->dropNamespace(name), name);
  }

 private:
  std::string nameOf(const NameParts& parts) const {
    return parts.empty() ? name_ : fmt::format("{}.{}", name_, absl::StrJoin(parts, "."));
  }

  std::string nameOf(const Identifier& table) const {
    return fmt::format("{}.{}", nameOf(table.namespaceParts), table.name);
  }

  TableOperationsPtr operationsOf(const Identifier& table) const {
    return std::make_shared<CatalogTableOperations>(catalog_, table);
  }

  /// Raises for what went wrong with a namespace.
  void check(Outcome outcome, const NameParts& name) const {
    if (outcome == Outcome::kDone) return;
    if (outcome == Outcome::kAlreadyExists) throw errors::icebergNamespaceExists(nameOf(name));
    if (outcome == Outcome::kNotEmpty) throw errors::icebergNamespaceNotEmpty(nameOf(name));
    throw errors::icebergNamespaceNotFound(nameOf(name));
  }

  std::string name_;
  Properties options_;
  CatalogPtr catalog_;
  TableContext context_;
};

/// `hadoop`, `rest`, or whatever else the settings name.
std::string catalogTypeOf(const std::string& name, const PropertyReader& options) {
  const std::optional<std::string> type = options.text("type");
  const std::optional<std::string> implementation = options.text("catalog-impl");
  if (!implementation) return absl::AsciiStrToLower(type.value_or("hive"));
  if (type) throw errors::invalidIcebergCatalog(name, "both type and catalog-impl are set");
  if (implementation == "org.apache.iceberg.hadoop.HadoopCatalog") return "hadoop";
  if (implementation == "org.apache.iceberg.rest.RESTCatalog") return "rest";
  return *implementation;
}

/// Cerium chooses a file system by each path's scheme, which does the work of any of these.
void checkFileIO(const PropertyReader& options) {
  static constexpr auto kKnown = std::to_array<std::string_view>(
      {"org.apache.iceberg.hadoop.HadoopFileIO", "org.apache.iceberg.aws.s3.S3FileIO",
       "org.apache.iceberg.io.ResolvingFileIO"});
  const std::optional<std::string> name = options.text("io-impl");
  if (name && !std::ranges::contains(kKnown, *name)) {
    throw errors::notImplemented(fmt::format("the Iceberg FileIO {}", *name));
  }
}

CatalogPtr makeIcebergCatalog(const std::string& name, const Properties& options,
                              const TableContext& context) {
  const PropertyReader reader(options);
  checkFileIO(reader);
  const std::string type = catalogTypeOf(name, reader);
  if (type == "hadoop") return makeHadoopCatalog(name, options, context);
  if (type == "rest") return makeRestCatalog(name, options, context);
  throw errors::notImplemented(fmt::format(
      "Iceberg catalogs of the type {} (spark.sql.catalog.{}.type may be hadoop or rest)", type,
      name));
}

}  // namespace

TableCatalogPtr makeCatalog(std::string name, const Properties& options, TableContext context) {
  CatalogPtr catalog = makeIcebergCatalog(name, options, context);
  return std::make_shared<SparkCatalog>(std::move(name), options, std::move(catalog),
                                        std::move(context));
}

}  // namespace cerium::iceberg
