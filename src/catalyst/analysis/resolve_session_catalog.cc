// Sends each statement that makes a table to DataSource V2 or to the session catalog's own
// commands, by the table's format. It also refuses what only one of the two can do.

#include "catalyst/analysis/v2_write_rules.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/partitioning.h"
#include "catalyst/catalog/save_errors.h"
#include "catalyst/catalog/table_settings.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_write_commands.h"

namespace cerium::analysis {
namespace {

/// Empty unless a table of the session catalog with this definition is of DataSource V2.
std::string_view v2ProviderOf(const CatalogTable& definition, const SqlConf& conf) {
  if (!definition.provider.empty()) return v2ProviderName(definition.provider);
  return conf.get(kCreateHiveTableByDefault) ? "" : v2ProviderName(conf.get(kDefaultDataSource));
}

/// The new table's name, as one of DataSource V2 if its format asks for that.
PlanPtr nameForFormat(const PlanPtr& name, const CatalogTable& definition,
                      const AnalysisContext& context) {
  const CatalogManager* manager = context.catalog.catalogManager();
  const auto* own = name->as<ResolvedIdentifier>();
  if (!manager || !own || v2ProviderOf(definition, context.conf).empty()) return name;
  return makeAt<ResolvedV2Identifier>(
      name->origin(), manager->v2SessionCatalog(),
      Identifier{{own->identifier.database}, own->identifier.table});
}

/// The same for a statement that may replace a table. If that is in the session catalog, the new
/// format decides, and not the old one.
PlanPtr nameForReplacement(const PlanPtr& name, const CatalogTable& definition,
                           const AnalysisContext& context) {
  const auto* old = name->as<ResolvedV2Identifier>();
  if (!old) return nameForFormat(name, definition, context);
  if (!isSessionCatalog(*old->catalog) || isPathIdentifier(old->identifier) ||
      !v2ProviderOf(definition, context.conf).empty()) {
    return name;
  }
  const TableIdentifier own = context.catalog.qualify(fullNameOf(*old->catalog, old->identifier));
  return context.catalog.findTable(own) ? makeAt<ResolvedIdentifier>(name->origin(), own) : name;
}

/// The definition of a table of files, with all that the statement says.
CatalogTablePtr definitionOfFiles(const CatalogTable& definition, const UnresolvedTableSpec& spec,
                                  const TableIdentifier& name) {
  for (const CatalogColumn& column : definition.columns) {
    if (column.generationExpression) throw errors::tableLacks(name.quoted(), "generated columns");
  }
  const auto table = std::make_shared<CatalogTable>(definition);
  applyTransforms(spec.partitioning, *table);
  table->properties.erase("comment");
  if (spec.hasWriterOptions) {
    for (const char* key : kReservedTableProperties) table->properties.erase(key);
  }
  return table;
}

template <class Create>
Rewrite resolveCreate(const Create& create, const AnalysisContext& context) {
  const PlanPtr name = nameForFormat(create.name, *create.definition, context);
  const auto* own = name->as<ResolvedIdentifier>();
  if (own == nullptr) return create.with([&](Create& copy) { copy.name = name; });
  const CatalogTablePtr definition =
      definitionOfFiles(*create.definition, create.spec, own->identifier);
  if (create.spec.partitioning.empty() && definition->properties == create.definition->properties) {
    return kNoChange;
  }
  return create.with([&](Create& copy) {
    copy.definition = definition;
    copy.spec.partitioning.clear();
  });
}

template <class Replace>
Rewrite resolveReplace(const Replace& replace, const AnalysisContext& context) {
  const PlanPtr name = nameForReplacement(replace.name, *replace.definition, context);
  if (const auto* own = name->as<ResolvedIdentifier>()) {
    throw errors::cannotReplaceTable(own->identifier);
  }
  return replace.with([&](Replace& copy) { copy.name = name; });
}

/// As in Delta, a table takes the properties of another of that format.
void copyDefinition(const Table& source, bool inSessionCatalog, CatalogTable& definition,
                    UnresolvedTableSpec& spec) {
  definition.columns = source.columns();
  spec.partitioning = source.partitioning();
  if (definition.provider.empty() && inSessionCatalog) definition.provider = source.formatName();
  if (source.formatName() == "delta" && v2ProviderName(definition.provider) == "delta") {
    spec.clusteringColumns = source.clusteringColumns();
    definition.properties.insert_range(source.properties());
    definition.properties.erase("delta.columnMapping.maxColumnId");  // It counts its own columns.
    return;
  }
  for (CatalogColumn& column : definition.columns) column.generationExpression.reset();
}

/// If either table is of DataSource V2, the statement becomes a plain CREATE TABLE.
Rewrite resolveLike(const CreateTableLike& like) {
  const auto definition = std::make_shared<CatalogTable>(*like.definition);
  definition->partitionColumnNames.clear();
  definition->bucketSpec.reset();
  UnresolvedTableSpec spec;
  if (const auto* source = like.source->as<ResolvedV2Table>()) {
    const auto* name = like.name->as<ResolvedV2Identifier>();
    copyDefinition(*source->table, !name || isSessionCatalog(*name->catalog), *definition, spec);
  } else {
    const CatalogTable& own = *like.source->to<ResolvedTable>().table;
    if (like.name->is<ResolvedIdentifier>() && v2ProviderName(definition->provider).empty()) {
      return kNoChange;
    }
    definition->columns = own.columns;
    if (!own.isView()) spec.partitioning = transformsOf(own);
  }
  return make<CreateTable>(like.name, definition, like.ignoreIfExists, std::move(spec));
}

Rewrite resolveSave(const SaveIntoDataSourceCommand& save, const AnalysisContext& context) {
  const CatalogManager* manager = context.catalog.catalogManager();
  const std::string& format = save.definition->provider;
  if (manager == nullptr || v2ProviderName(format).empty()) return kNoChange;
  if (save.path().empty()) throw errors::pathNotSpecified();
  const auto [catalog, identifier] = manager->resolveSource(format, save.path());
  const auto definition = std::make_shared<CatalogTable>(*save.definition);
  definition->location.clear();
  return make<SaveIntoV2Table>(make<ResolvedV2Identifier>(catalog, identifier), definition,
                               save.mode, save.query, save.clusteringColumns);
}

/// Raises if the statement is about the folders of a table of DataSource V2.
Rewrite checkNotV2(const Command& command) {
  const PlanPtr& first = command.children().front();
  const auto* spec = first->as<UnresolvedPartitionSpec>();
  const auto* target = (spec ? spec->table : first)->as<ResolvedV2Table>();
  if (target == nullptr) return kNoChange;
  if (command.is<TruncateTable>()) {
    if (spec == nullptr) return kNoChange;
    if (target->table->formatName() == "delta") throw errors::truncateOfDeltaPartition();
  }
  if (command.is<LoadData>()) throw errors::notSupportedForV2Tables("LOAD DATA");
  if (command.is<RepairTable>()) throw errors::notSupportedForV2Tables("REPAIR TABLE");
  if (command.is<SetTableSerDeProperties>()) throw errors::notSupportedForV2Tables("SET SERDE");
  if (command.is<SetTableLocation>())
    throw errors::tableLacks(target->table->name(), "SET LOCATION");
  throw errors::noPartitionManagement(fullNameOf(*target->catalog, target->identifier));
}

}  // namespace

Rule resolveSessionCatalog(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveSessionCatalog",
      [&](const CreateTable& create) { return resolveCreate(create, context); },
      [&](const CreateTableAsSelect& create) { return resolveCreate(create, context); },
      [&](const ReplaceTable& replace) { return resolveReplace(replace, context); },
      [&](const ReplaceTableAsSelect& replace) { return resolveReplace(replace, context); },
      [](const CreateTableLike& like) { return resolveLike(like); },
      [&](const SaveIntoDataSourceCommand& save) { return resolveSave(save, context); },
      [&](const SaveAsTableCommand& save) -> Rewrite {
        const PlanPtr name = nameForReplacement(save.name, *save.definition, context);
        return save.with([&](SaveAsTableCommand& copy) { copy.name = name; });
      },
      [](const InsertIntoDir& insert) -> Rewrite {
        const std::string_view format = v2ProviderName(insert.definition->provider);
        return format.empty() ? kNoChange : throw errors::directoryInTableFormat(format);
      },
      [](const TruncateTable& command) { return checkNotV2(command); },
      [](const AddPartitions& command) { return checkNotV2(command); },
      [](const DropPartitions& command) { return checkNotV2(command); },
      [](const RenamePartitions& command) { return checkNotV2(command); },
      [](const RepairTable& command) { return checkNotV2(command); },
      [](const LoadData& command) { return checkNotV2(command); },
      [](const SetTableSerDeProperties& command) { return checkNotV2(command); },
      [](const SetTableLocation& command) { return checkNotV2(command); });
}

}  // namespace cerium::analysis
