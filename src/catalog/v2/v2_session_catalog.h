#pragma once

#include "catalog/external_catalog.h"
#include "catalyst/connector/table_catalog.h"

namespace cerium {

/// The Delta and Iceberg tables of the session catalog, and the tables at paths. The session
/// catalog's own commands see to its databases.
class V2SessionCatalog final : public TableCatalog {
 public:
  /// `icebergCatalog` may be null. Otherwise new Iceberg tables go there, as they do under
  /// Iceberg's SparkSessionCatalog.
  V2SessionCatalog(std::shared_ptr<ExternalCatalog> external, TableContext context,
                   TableCatalogPtr icebergCatalog)
      : external_(std::move(external)),
        context_(std::move(context)),
        icebergCatalog_(std::move(icebergCatalog)) {}

  const std::string& name() const override { return name_; }
  bool hasIcebergCatalog() const { return icebergCatalog_ != nullptr; }

  TablePtr loadTable(const Identifier& table, const ReadSpec& spec) const override;
  std::vector<Identifier> listTables(const NameParts& parent) const override;
  /// With no columns, or with those that it has, it takes over a table that is at the location.
  TablePtr stageCreate(const Identifier& table, const TableInfo& info,
                       CreateMode mode) const override;
  bool dropTable(const Identifier& table, bool purge) const override;
  void renameTable(const Identifier& from, const Identifier& to) const override;

  std::vector<NameParts> listNamespaces(const NameParts& parent) const override;
  std::optional<Properties> loadNamespace(const NameParts& name) const override;
  void createNamespace(const NameParts& name, const Properties& properties) const override;
  void alterNamespace(const NameParts& name, const Properties& updates,
                      const std::vector<std::string>& removals) const override;
  void dropNamespace(const NameParts& name) const override;

 private:
  std::string normalize(std::string_view name) const;
  /// Raises unless its namespace has one part.
  TableIdentifier storedName(const Identifier& table) const;
  /// Of a table of any format, or of a view. Null if there is none.
  CatalogTablePtr findEntry(const Identifier& table) const;
  TablePtr loadEntry(const CatalogTable& entry, const ReadSpec& spec) const;
  TablePtr loadMetadataTable(const Identifier& table, const ReadSpec& spec) const;

  TablePtr stageAtPath(const Identifier& path, TableInfo info, CreateMode mode) const;
  TablePtr stageReplacement(const CatalogTable& entry, const TableInfo& info) const;
  CatalogTable newEntry(const Identifier& table, const TableInfo& info) const;

  std::string name_{kSessionCatalogName};
  std::shared_ptr<ExternalCatalog> external_;
  TableContext context_;
  TableCatalogPtr icebergCatalog_;
};

}  // namespace cerium
