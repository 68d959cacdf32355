#include "commands/catalog_steps.h"

#include "catalog/v2/v2_source.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/table_definition.h"
#include "sources/delta/delta_table.h"
#include "sources/indexed_relation.h"
#include "sources/source_options.h"

namespace cerium {
namespace {

/// An object store is not asked again: its listing shows whether the path was a file or a pattern.
bool readsOneFolder(const FileRelation& files) {
  const std::string& root = files.rootPaths().front();
  if (std::error_code ignored; isLocalPath(root))
    return std::filesystem::is_directory(root, ignored);
  return std::ranges::all_of(sourceOf(files).index->files, [&](const DataFile& file) {
    return file.path.starts_with(root + "/");
  });
}

/// Whether rows can be written for the view: it reads one folder, laid out as a table's is.
bool isLikeTable(const CatalogTable& view, const FileRelation& files) {
  return files.rootPaths().size() == 1 && !SourceOptions(view.options).get("basePath") &&
         readsOneFolder(files) &&
         std::ranges::equal(view.partitionColumns(), view.partitionColumnNames, {},
                            &CatalogColumn::name);
}

}  // namespace

void dropTableOrView(const ResolvedIdentifier& name, bool isView, bool ifExists,
                     const Catalog& catalog) {
  const TableIdentifier& identifier = name.identifier;
  const bool dropped = name.isTempView
                           ? catalog.state().tempViews(identifier.database).remove(identifier.table)
                           : catalog.external().dropTable(identifier, isView);
  if (!dropped && !ifExists) throw errors::nothingToDrop(identifier).at(name.origin());
}

void checkPartitionExists(const ResolvedTable& target, const SqlConf& conf) {
  if (listPartitions(fileTableOf(*target.table), target.partitionSpec, conf).empty()) {
    throw errors::partitionNotFound(target.table->identifier).at(target.origin());
  }
}

PlanPtr inBucketOrder(const PlanPtr& query, const FileTable& table) {
  if (!table.bucketSpec || table.bucketSpec->sortColumnNames.empty()) return query;
  SortOrders order;
  for (const std::string& name : table.bucketSpec->sortColumnNames) {
    const auto column = std::ranges::find(table.schema, name, &StructField::name);
    order.push_back(make<SortOrder>(query->output().at(column - table.schema.begin())));
  }
  return make<Sort>(std::move(order), true, query);
}

TableIdentifier viewIdentifier(const NameParts& name, ViewType type, const Catalog& catalog) {
  if (type == ViewType::kPersisted) return catalog.qualify(name);
  return {.database = std::string(type == ViewType::kGlobalTemp ? kGlobalTempDatabase : ""),
          .table = catalog.normalize(name.back())};
}

void createViewOfFiles(CatalogTable source, bool replace, const Catalog& catalog) {
  source.type = CatalogTableType::kView;
  source.location.clear();
  PlanPtr plan;
  if (!v2ProviderName(source.provider).empty()) {
    plan = loadV2Source(source.provider, {}, source.options, !source.columns.empty(), catalog);
    source.columns = ColumnSources::describe(*plan, catalog);
    source = asViewOfV2Path(std::move(source), *plan, catalog);
  } else if (source.columns.empty() || SourceOptions(source.options).get("path")) {
    const FileRelationPtr files = catalog.listFiles(source);
    adoptColumns(source, *files);
    if (isLikeTable(source, *files)) source.location = files->rootPaths().front();
    plan = make<LogicalRelation>(toAttributes(files->schema()), files);
  } else {
    checkTable(fileTableOf(source));
    plan = make<LocalRelation>(toAttributes(toSchema(source.columns)));
  }
  checkColumnNames(source, catalog);
  plan->markAnalyzed();
  TempViews& views = catalog.state().tempViews(source.identifier.database);
  views.add({.desc = std::make_shared<CatalogTable>(std::move(source)), .plan = plan}, replace);
}

CatalogTable asViewOfV2Path(CatalogTable view, const LogicalPlan& plan, const Catalog& catalog) {
  const auto* read = plan.as<DataSourceV2Relation>();
  if (read == nullptr || !read->tableName.empty()) return view;
  const Table& table = *read->table;
  const CatalogManager& manager = *catalog.catalogManager();
  if (const auto* delta = dynamic_cast<const delta::DeltaTableV2*>(&table)) {
    view.options.merge(storeOptionsOf(delta->log()->options()));
  }
  // An earlier version takes no rows, and neither does a metadata table.
  const TablePtr current =
      manager.loadTable(manager.resolveSource(table.formatName(), table.location()),
                        {.options = storeOptionsOf(view.options)});
  if (!current || !current->hasSameSource(table)) return view;
  view.provider = table.formatName();
  view.location = table.location();
  return view;
}

CatalogTable asViewOfFolder(CatalogTable view, const LogicalPlan& plan) {
  const auto* read = plan.as<LogicalRelation>();
  if (read == nullptr || !read->tableName.empty()) return view;
  const RelationSource& source = sourceOf(*read->relation);
  if (source.roots.size() != 1) return view;
  CatalogTable ofFolder = view;
  ofFolder.provider = source.format;
  ofFolder.options = source.options.all();
  adoptColumns(ofFolder, *read->relation);
  if (!isLikeTable(ofFolder, *read->relation)) return view;
  ofFolder.location = read->relation->rootPaths().front();
  return ofFolder;
}

}  // namespace cerium
