#pragma once

#include <map>
#include <tuple>

#include "catalog/catalog.h"
#include "catalyst/connector/catalog_manager.h"

namespace cerium {

/// The catalogs that the settings under `spark.sql.catalog.` define. Each is made when a statement
/// first names it, so one that is set up wrongly troubles no statement that does without it.
class ConfiguredCatalogs final : public CatalogManager {
 public:
  /// `session` must outlive this. The catalogs that it gives out need neither.
  ConfiguredCatalogs(const Catalog& session, std::shared_ptr<ExternalCatalog> external);

  TableCatalogPtr findCatalog(const std::string& name) const override;
  std::vector<std::string> listCatalogs() const override;
  CatalogAndNamespace sessionNamespace() const override;
  CatalogAndNamespace currentNamespace() const override;
  TableProviderPtr findProvider(std::string_view format) const override;

  CatalogAndIdentifier resolveSource(std::string_view format,
                                     const std::string& path) const override;
  bool isV2Name(const CatalogAndIdentifier& name) const override;
  TablePtr loadTable(const CatalogAndIdentifier& name, const ReadSpec& spec) const override;
  TablePtr latest(const TablePtr& table) const override;
  Error tableNotFound(const NameParts& written, const CatalogAndIdentifier& name) const override;
  PlanPtr lookupV1Relation(const NameParts& name, const Properties& options) const override;
  Value evaluateQuery(const PlanPtr& query) const override;

 private:
  using LoadKey = std::tuple<std::string, Identifier, std::optional<std::string>,
                             std::optional<int64_t>, Properties>;

  TableContext tableContext() const { return {session_.conf(), &session_.threads()}; }
  TableCatalogPtr makeCatalog(const std::string& name) const;
  TableCatalogPtr makeSessionCatalog() const;
  /// The state of the same table that the statement saw first.
  TablePtr firstSeen(const TablePtr& table) const;

  const Catalog& session_;
  std::shared_ptr<ExternalCatalog> external_;
  /// The current catalog when the statement began, and the namespace that USE had chosen in it.
  NameParts chosen_;

  mutable std::map<std::string, TableCatalogPtr> catalogs_;
  mutable std::map<LoadKey, TablePtr> loaded_;
  mutable std::vector<TablePtr> seen_;
};

}  // namespace cerium
