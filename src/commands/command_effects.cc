#include "commands/command_effects.h"

#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/analyze_commands.h"
#include "catalyst/plans/database_commands.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/save_commands.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/view_commands.h"
#include "commands/cached_queries.h"
#include "commands/catalog_steps.h"
#include "commands/refresh.h"
#include "commands/table_statistics.h"
#include "commands/v2/cache_effects.h"
#include "commands/v2/v2_commands.h"
#include "sources/path_mapping.h"

namespace cerium {
namespace {

/// A command that gives rows only shows what it names.
bool changesNothing(const Command& command) {
  return !command.resultSchema().empty() || command.is<AnalyzeTable, AnalyzeColumn>();
}

/// Given that its table or view exists already.
bool leavesRowsAlone(const Command& command) {
  if (const auto* save = command.as<SaveAsTableCommand>()) return save->mode == SaveMode::kIgnore;
  return command.is<CreateTable, CreateTableLike, CreateTableAsSelect, CreateViewCommand,
                    SetTableProperties, UnsetTableProperties, AlterTableClusterBy>();
}

bool changesFiles(const Command& command) {
  return command.is<DataWritingCommand, TruncateTable, LoadData, AddPartitions, DropPartitions,
                    SetTableLocation>();
}

/// Even by the same definition.
bool replacesItsTarget(const Command& command) {
  if (const auto* create = command.as<CreateViewCommand>()) return create->replace;
  if (const auto* save = command.as<SaveAsTableCommand>())
    return save->mode == SaveMode::kOverwrite;
  return command.is<CreateTempViewUsing, AlterViewAs>();
}

/// Nothing if the table is not cached, as one whose files cannot be read is not.
std::optional<StorageLevel> storageLevelOf(const CatalogTable& table, CommandContext& context) {
  try {
    const CachedDataPtr cache =
        context.cachedQueries().lookupCachedData(planOfName(table.identifier.nameParts(), context));
    return cache ? std::optional(cache->storageLevel()) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Whether a query of one is a query of the other.
bool haveSameDefinition(const CatalogTable& left, const CatalogTable& right) {
  const auto ofColumn = [](const CatalogColumn& column) {
    return std::tie(column.name, column.type.dataType, column.nullable, column.comment,
                    column.defaultValue);
  };
  const auto ofTable = [](const CatalogTable& table) {
    return std::tie(table.provider, table.location, table.options, table.view.text,
                    table.view.schemaMode);
  };
  return ofTable(left) == ofTable(right) &&
         std::ranges::equal(left.columns, right.columns, {}, ofColumn, ofColumn);
}

}  // namespace

CommandEffects::CommandEffects(const Command& command, CommandContext& context)
    : command_(command), context_(context) {
  if (changesNothing(command) || v2::namesV2Object(command)) return;
  const Catalog& catalog = context.catalog();
  const auto addTable = [&](const CatalogTable& table) {
    addTarget(table.identifier, table.isView() && table.identifier.isTemporary());
  };
  const auto addNewView = [&](const auto& create) {
    addTarget(viewIdentifier(create.name, create.viewType, catalog),
              create.viewType != ViewType::kPersisted);
  };
  if (const auto* insert = command.as<InsertIntoHadoopFsRelationCommand>()) {
    addTable(*insert->table);
  } else if (const auto* view = command.as<CreateViewCommand>()) {
    addNewView(*view);
  } else if (const auto* viewOfFiles = command.as<CreateTempViewUsing>()) {
    addNewView(*viewOfFiles);
  } else if (const auto* drop = command.as<DropNamespace>(); drop && drop->cascade) {
    const std::string database = catalog.normalize(drop->name->to<ResolvedNamespace>().database());
    if (!catalog.external().findDatabase(database)) return;
    for (const CatalogTable& table : catalog.external().listTables(database)) {
      targets_.push_back({.name = table.identifier});
    }
  } else if (!command.isLeaf()) {
    const LogicalPlan& first = *command.children().front();
    if (const auto* table = first.as<ResolvedTable>()) addTable(*table->table);
    if (const auto* name = first.as<ResolvedIdentifier>()) {
      addTarget(name->identifier, name->isTempView);
    }
  }
  if (const auto* rename = command.as<RenameTable>()) {
    const CatalogTable& table = *rename->table->to<ResolvedTable>().table;
    if (!table.isView()) levelBeforeRename_ = storageLevelOf(table, context);
  }
}

void CommandEffects::apply() const {
  v2::updateCaches(command_, context_);
  if (v2::namesV2Object(command_)) return;
  if (const auto* rename = command_.as<RenameTable>()) {
    applyRename(targets_.front(), rename->newName);
    return;
  }
  if (const auto* write = command_.as<PathWritingCommand>()) recacheLocation(write->path());
  for (const Target& target : targets_) applyTo(target);
}

void CommandEffects::addTarget(TableIdentifier name, bool isTempView) {
  CatalogTablePtr before = lookUp(name, isTempView);
  targets_.push_back({std::move(name), isTempView, std::move(before)});
}

/// The statement's own catalog would give what it saw first.
CatalogTablePtr CommandEffects::lookUp(const TableIdentifier& name, bool isTempView) const {
  const Catalog& catalog = context_.catalog();
  if (isTempView) return catalog.findTempView(name.nameParts());
  return isValidObjectName(name.table) ? catalog.external().findTable(name) : nullptr;
}

void CommandEffects::applyTo(const Target& target) const {
  CachedQueries& caches = context_.cachedQueries();
  const CatalogTablePtr& before = target.before;
  const CatalogTablePtr after = lookUp(target.name, target.isTempView);
  if (!before || !after || replacesItsTarget(command_) || !haveSameDefinition(*before, *after)) {
    caches.uncacheTableOrView(target.name);
  }
  if (!after || (before && leavesRowsAlone(command_))) return;
  if (!changesFiles(command_)) {
    refreshCachesOf(target.name, context_);
    return;
  }
  recacheLocation(after->location);
  if (!after->isView()) outdateStatistics(*after, context_);
}

/// A view keeps its rows. As in Spark, a table is cached anew, and what was cached over it is not.
void CommandEffects::applyRename(const Target& target, const NameParts& newName) const {
  CachedQueries& caches = context_.cachedQueries();
  const TableIdentifier name{target.name.database, context_.catalog().normalize(newName.back())};
  const CatalogTablePtr renamed = lookUp(name, target.isTempView);
  if (renamed && renamed->isView()) {
    caches.renameView(target.name, renamed);
    return;
  }
  caches.uncacheTableOrView(target.name);
  if (!renamed || !levelBeforeRename_) return;
  caches.cacheQuery(planOfName(name.nameParts(), context_), quoteNameParts(newName),
                    levelBeforeRename_, context_.conf());
}

void CommandEffects::recacheLocation(const std::string& location) const {
  if (location.empty()) return;
  if (const std::optional<std::string> folder = tryResolvePath(location, context_.conf())) {
    refreshCachesAt(*folder, context_);
  }
}

}  // namespace cerium
