#include "catalog/v2/v2_source.h"

#include "catalog/v2/table_providers.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_relations.h"
#include "sources/partition_paths.h"

namespace cerium {
namespace {

ReadSpec specOfSource(std::string_view provider, const Properties& options, const SqlConf& conf) {
  try {
    return readSpecOf(options, conf);
  } catch (const Error& error) {
    throw provider == "delta" ? errors::ofDeltaReader(error) : error;
  }
}

/// For a folder such as `/table/year=2024`, the rows of that partition. Null for any other.
PlanPtr loadDeltaPartition(CatalogAndIdentifier name, const ReadSpec& spec,
                           const Catalog& catalog) {
  std::string& path = name.identifier.name;
  std::vector<PartitionName> folders;
  TablePtr table;
  while (!table) {
    const size_t slash = path.rfind('/');
    std::optional<PartitionName> folder = parsePartitionName(path.substr(slash + 1));
    if (!folder || slash == 0) return nullptr;
    folders.push_back(*std::move(folder));
    path.resize(slash);
    table = catalog.catalogManager()->loadTable(name, spec);
  }
  const PlanPtr relation = relationOf(table, name, catalog.conf());
  Expressions conditions;
  for (const auto& [column, value] : folders) {
    if (!table->isPartitionColumn(column)) return nullptr;
    const ExprPtr key = *std::ranges::find(relation->output(), column, &AttributeReference::name);
    conditions.push_back(
        value ? equalTo(key, castIfNeeded(literal(Value::ofString(*value)), key->dataType(),
                                          EvalContext::from(catalog.conf())))
              : make<IsNull>(key));
  }
  return make<Filter>(conjunction(std::move(conditions)), relation);
}

}  // namespace

PlanPtr loadV2Source(std::string_view format, std::vector<std::string> paths,
                     const Properties& options, bool hasSchema, const Catalog& catalog) {
  const std::string_view provider = v2ProviderName(format);
  if (hasSchema) throw errors::schemaGivenToReader(provider);
  ReadSpec spec = specOfSource(provider, options, catalog.conf());
  if (auto option = spec.options.extract("path")) paths.push_back(std::move(option.mapped()));
  if (paths.size() != 1) throw errors::needsOnePath(provider, paths.size());

  const CatalogManager& manager = *catalog.catalogManager();
  const CatalogAndIdentifier name = manager.resolveSource(provider, paths.front());
  if (const TablePtr table = manager.loadTable(name, spec)) {
    return relationOf(table, name, catalog.conf());
  }
  if (PlanPtr rows = provider == "delta" ? loadDeltaPartition(name, spec, catalog) : nullptr) {
    rows->markAnalyzed();
    return rows;
  }
  if (provider == "delta") throw noTableAtPath(name.identifier, spec.options, catalog.conf());
  throw manager.tableNotFound(fullNameOf(*name.catalog, name.identifier), name);
}

}  // namespace cerium
