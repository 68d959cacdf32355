#include "catalog/relist_files.h"

#include "catalog/catalog.h"
#include "catalog/v2/table_providers.h"
#include "catalyst/catalog/cache_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_relations.h"
#include "sources/data_source.h"
#include "sources/indexed_relation.h"

namespace cerium {
namespace {

/// Null if the name is no table's any more.
FileRelationPtr currentFilesOfTable(const NameParts& name, const Catalog& catalog) {
  const CatalogTablePtr table = catalog.findTable({name[1], name[2]});
  if (!table || table->isView() || isV2Entry(*table)) return nullptr;
  const PlanPtr plan = catalog.lookupRelation(name);
  return plan->collect<LogicalRelation>().front()->relation;
}

FileRelationPtr currentFilesAtPaths(const FileRelation& files, const SqlConf& conf,
                                    ThreadPool& threads) {
  const RelationSource& source = sourceOf(files);
  const size_t numInOptions = source.options.get("path") ? 1 : 0;
  return resolveRelation(source.format, source.options.all(), files.schema(), conf, threads,
                         std::span(source.roots).subspan(numInOptions));
}

/// Gives what is to stand for a relation, which may be itself.
using RelationChooser = absl::FunctionRef<PlanPtr(const SourceRelation&)>;

PlanPtr withFiles(const LogicalRelation& old, const FileRelationPtr& files) {
  if (files == old.relation) return &old;
  return old.with([&](LogicalRelation& copy) { copy.relation = files; });
}

/// The same columns, of another state of the table. Columns that it has gained are left out.
PlanPtr withTable(const DataSourceV2Relation& old, const TablePtr& table) {
  if (table == old.table || *table == *old.table) return &old;
  const size_t numOld = old.table->schema().size();
  Attributes columns = toAttributes(table->schema());
  for (const AttributePtr& column : old.columns | std::views::take(numOld)) {
    const auto now = std::ranges::find(columns, column->name, &AttributeReference::name);
    if (now == columns.end() || (*now)->type != column->type ||
        ((*now)->mayBeNull && !column->mayBeNull)) {
      throw errors::columnsChangedSinceAnalysis(*table, column->name);
    }
    *now = column;
  }
  columns.append_range(old.columns | std::views::drop(numOld));
  PlanPtr relation = old.with([&](DataSourceV2Relation& copy) {
    copy.columns = columns;
    copy.table = table;
  });
  if (columns == old.columns) return relation;
  return makeAt<Project>(old.origin(), toExpressions(old.columns), relation);
}

/// Subqueries count too. What was analyzed stays so.
Ptr<TreeNode> replaceRelations(const TreeNode& node, RelationChooser choose) {
  if (!node.mayContain<SourceRelation>()) return &node;
  const auto* relation = node.as<SourceRelation>();
  const Ptr<TreeNode> result =
      relation ? Ptr<TreeNode>(choose(*relation)) : node.mapFieldNodes([&](const TreeNode& field) {
        return replaceRelations(field, choose);
      });
  const auto* plan = node.as<LogicalPlan>();
  if (plan != nullptr && plan->analyzed()) result->to<LogicalPlan>().markAnalyzed();
  return result;
}

}  // namespace

PlanPtr relistFiles(const LogicalPlan& plan, absl::FunctionRef<bool(const SourceRelation&)> chooses,
                    const SqlConf& conf, ThreadPool& threads) {
  TempViews none;
  CatalogState state(none);
  std::optional<Catalog> catalog;
  const auto relist = [&](const SourceRelation& relation) -> PlanPtr {
    if (!chooses(relation)) return &relation;
    if (const auto* read = relation.as<DataSourceV2Relation>()) {
      PlanPtr current = withTable(*read, read->table->latest({conf, &threads}));
      if (current->is<Project>()) throw errors::cachedSourceChanged(read->table->location());
      return current;
    }
    const auto& old = relation.to<LogicalRelation>();
    const bool isTable = !old.tableName.empty();
    if (isTable && !catalog) catalog.emplace(state, conf, threads);
    FileRelationPtr files = isTable ? currentFilesOfTable(old.tableName, *catalog)
                                    : currentFilesAtPaths(*old.relation, conf, threads);
    if (!files || files->schema() != old.relation->schema()) {
      throw errors::cachedSourceChanged(old.relation->rootPaths().front());
    }
    return withFiles(old, files);
  };
  return &replaceRelations(plan, relist)->to<LogicalPlan>();
}

PlanPtr withCurrentTables(const PlanPtr& plan, const Catalog& catalog) {
  const auto relist = [&](const SourceRelation& relation) -> PlanPtr {
    if (const auto* read = relation.as<DataSourceV2Relation>()) {
      return withTable(*read, catalog.catalogManager()->latest(read->table));
    }
    const auto& old = relation.to<LogicalRelation>();
    const FileRelationPtr files =
        old.tableName.empty() ? nullptr : currentFilesOfTable(old.tableName, catalog);
    if (!files || *files == *old.relation) return &old;
    // Only a relation that has statistics knows how to compare itself with one that has none.
    const bool readsAlike =
        files->hasSameSource(*old.relation) || old.relation->hasSameSource(*files);
    return withFiles(old, readsAlike ? files : old.relation);
  };
  return &replaceRelations(*plan, relist)->to<LogicalPlan>();
}

}  // namespace cerium
