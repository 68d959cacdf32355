#include "catalog/v2/v2_source.h"

#include "catalyst/analysis/table_relations.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {

PlanPtr loadV2Source(std::string_view format, std::vector<std::string> paths,
                     const Properties& options, const std::optional<Schema>& schema,
                     const Catalog& catalog) {
  const std::string_view provider = v2ProviderName(format);
  ReadSpec spec = readSpecOf(options, catalog.conf());
  if (auto option = spec.options.extract("path")) paths.push_back(std::move(option.mapped()));
  if (paths.empty()) throw errors::pathNotGiven(provider);
  if (paths.size() > 1) throw errors::severalPathsGiven(provider);

  const CatalogManager& manager = *catalog.catalogManager();
  const CatalogAndIdentifier name = manager.resolveSource(provider, paths.front());
  const TablePtr table = manager.loadTable(name, spec);
  if (!table) throw manager.tableNotFound(fullNameOf(*name.catalog, name.identifier), name);
  if (schema && !DataType::structOf(*schema).sameType(DataType::structOf(table->schema()))) {
    throw errors::schemaGivenToReader(provider);
  }
  return relationOf(table, name, catalog.conf());
}

}  // namespace cerium
