#include "commands/v2/cache_effects.h"

#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/cache_commands.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "commands/cached_queries.h"

namespace cerium::v2 {
namespace {

std::optional<V2TableName> targetOf(const LogicalPlan& child, const Catalog& catalog) {
  if (const auto* table = child.as<ResolvedV2Table>()) {
    return V2TableName{fullNameOf(*table->catalog, table->identifier), table->table->location()};
  }
  if (const auto* read = child.as<DataSourceV2Relation>()) {
    return V2TableName{read->tableName, read->table->location()};
  }
  const auto* name = child.as<ResolvedV2Identifier>();
  if (name == nullptr) return std::nullopt;
  V2TableName target{.name = fullNameOf(*name->catalog, name->identifier)};
  if (!isSessionCatalog(*name->catalog)) return target;
  if (isPathIdentifier(name->identifier)) {
    target.location = name->identifier.name;
  } else if (const CatalogTablePtr entry = catalog.findTable(catalog.qualify(target.name))) {
    // The statement's catalog still has the entry of a table that it has dropped.
    target.location = entry->location;
  }
  return target;
}

}  // namespace

void updateCaches(const Command& command, CommandContext& context) {
  if (command.isLeaf() || command.is<CacheTable, DescribeRelation, DescribeColumn, DescribeQuery,
                                     ShowColumns, ShowCreateTable, ShowTableProperties>()) {
    return;
  }
  const std::optional<V2TableName> target =
      targetOf(*command.children().front(), context.catalog());
  if (!target) return;
  if (command.is<DropTable, RenameTable>()) {
    context.cachedQueries().uncacheV2Table(*target);
  } else {
    context.cachedQueries().recacheV2Table(*target, {context.conf(), &context.threads()});
  }
}

}  // namespace cerium::v2
