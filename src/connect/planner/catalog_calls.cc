#include "connect/planner/catalog_calls.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include <ranges>

#include "catalyst/catalog/char_padding.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/cache_commands.h"
#include "catalyst/plans/database_commands.h"
#include "catalyst/plans/namespace_in_current_catalog.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view_commands.h"
#include "commands/table_definition.h"
#include "connect/planner/catalog_api.h"
#include "connect/planner/data_frame_io.h"
#include "connect/planner/io_errors.h"
#include "connect/session_manager.h"
#include "connect/type_conversion.h"

namespace cerium::connect {
namespace {

template <class Call>
std::string patternOf(const Call& call) {
  return call.has_pattern() ? call.pattern() : "*";
}

template <class Call>
std::optional<std::string> databaseOf(const Call& call) {
  return call.has_db_name() ? std::optional(call.db_name()) : std::nullopt;
}

/// Null unless the call is one that only describes.
PlanPtr describeCatalog(const proto::Catalog& call, const CatalogApi& api) {
  using proto::Catalog;
  const auto table = [&](const auto& each) {
    return api.nameOf(each.table_name(), databaseOf(each));
  };
  const auto function = [&](const auto& each) {
    return api.nameOf(each.function_name(), databaseOf(each));
  };
  const auto database = [&](const auto& each) {
    return each.has_db_name() ? api.databaseNameOf(each.db_name()) : NameParts();
  };
  const auto answer = [](bool isSo) { return singleValue(Value::ofBoolean(isSo)); };
  switch (call.cat_type_case()) {
    case Catalog::kCurrentCatalog:
      return singleValue(Value::ofString(api.manager().sessionNamespace().catalog->name()));
    case Catalog::kListCatalogs:
      return api.listCatalogs(patternOf(call.list_catalogs()));
    case Catalog::kCurrentDatabase:
      return singleValue(Value::ofString(quoteNameParts(api.manager().sessionNamespace().parts)));
    case Catalog::kListDatabases:
      return api.listDatabases(patternOf(call.list_databases()));
    case Catalog::kGetDatabase:
      return api.getDatabase(api.databaseNameOf(call.get_database().db_name()));
    case Catalog::kDatabaseExists:
      return answer(api.databaseExists(api.databaseNameOf(call.database_exists().db_name())));
    case Catalog::kListTables:
      return api.listTables(database(call.list_tables()), patternOf(call.list_tables()));
    case Catalog::kGetTable:
      return api.getTable(table(call.get_table()));
    case Catalog::kTableExists:
      return answer(api.findTable(table(call.table_exists())) != nullptr);
    case Catalog::kListColumns:
      return api.listColumns(table(call.list_columns()));
    case Catalog::kListFunctions:
      return api.listFunctions(database(call.list_functions()), patternOf(call.list_functions()));
    case Catalog::kGetFunction:
      return api.getFunction(function(call.get_function()));
    case Catalog::kFunctionExists:
      return answer(api.functionExists(function(call.function_exists())));
    default:
      return nullptr;
  }
}

PlanPtr cacheCommandOf(const proto::CacheTable& call, const CatalogApi& api) {
  const NameParts name = api.nameOf(call.table_name());
  std::optional<StorageLevel> level;
  if (call.has_storage_level()) level = fromProto(call.storage_level());
  return make<CacheTable>(make<UnresolvedRelation>(name), name, /*isLazy=*/true, level);
}

/// The statement that does what a call with no result asks for.
PlanPtr commandOf(const proto::Catalog& call, const CatalogApi& api) {
  using proto::Catalog;
  switch (call.cat_type_case()) {
    case Catalog::kSetCurrentCatalog:
      return make<SetCatalogCommand>(call.set_current_catalog().catalog_name());
    case Catalog::kSetCurrentDatabase:
      return make<SetCatalogAndNamespace>(
          make<NamespaceInCurrentCatalog>(api.nameOf(call.set_current_database().db_name())));
    case Catalog::kRecoverPartitions:
      return make<RepairTable>(make<UnresolvedTable>(
          api.nameOf(call.recover_partitions().table_name()), "recoverPartitions()"));
    case Catalog::kCacheTable:
      return cacheCommandOf(call.cache_table(), api);
    case Catalog::kUncacheTable:
      return make<UncacheTable>(api.nameOf(call.uncache_table().table_name()));
    case Catalog::kClearCache:
      return make<ClearCacheCommand>();
    case Catalog::kRefreshTable:
      return make<RefreshTable>(
          make<UnresolvedTableOrView>(api.nameOf(call.refresh_table().table_name())));
    case Catalog::kRefreshByPath:
      return make<RefreshResource>(call.refresh_by_path().path());
    default:
      throw unsupportedChoice(call, "cat_type");
  }
}

PlanPtr isCached(const NameParts& name, ConnectPlanner& planner) {
  const PlanPtr table = planner.analyze(make<UnresolvedRelation>(name));
  return singleValue(
      Value::ofBoolean(planner.session().cachedQueries().lookupCachedData(table) != nullptr));
}

PlanPtr dropTempView(const NameParts& name, const CatalogApi& api, ConnectPlanner& planner) {
  const CatalogTablePtr view = api.catalog().findTempView(name);
  if (view) {
    planner.analyze(
        make<DropView>(make<ResolvedIdentifier>(view->identifier, true), /*ifExists=*/true));
  }
  return singleValue(Value::ofBoolean(view != nullptr));
}

CatalogColumns catalogColumnsOf(const proto::DataType& schema, const SqlConf& conf) {
  const DeclaredType type = declaredTypeFromProto(schema, conf);
  if (!type.dataType.is(TypeKind::kStruct)) throw errors::schemaIsNoStruct(type.dataType);
  CatalogColumns columns;
  for (auto [field, declared] : std::views::zip(type.dataType.fields(), type.fields)) {
    columns.push_back(
        {field.name, applyCharAsVarchar(declared, conf), field.nullable, declared.comment});
    columns.back().type.comment.reset();
  }
  return columns;
}

/// The DataFrame that the client gets has this same message for its plan, and sends it with each
/// action. So the session remembers the message, which its plan id sets apart from a second call.
template <class Call>
PlanPtr createTable(const proto::Relation& relation, const Call& call, const std::string& comment,
                    ConnectPlanner& planner) {
  const SqlConf& conf = planner.conf();
  const NameParts name = parseMultipartIdentifier(call.table_name(), conf);
  const std::string id =
      fmt::format("createTable {} {}", relation.common().plan_id(), call.table_name());
  RelationCache& created = planner.holder().relations();
  if (PlanPtr table = created.find(id)) return table;

  const auto table = std::make_shared<CatalogTable>();
  table->provider = call.has_source() ? call.source() : conf.get(kDefaultDataSource);
  applyWriteOptions(call.options(), *table);
  if (call.has_path()) table->location = call.path();
  if (!table->location.empty()) table->type = CatalogTableType::kExternal;
  if (call.has_schema()) table->columns = catalogColumnsOf(call.schema(), conf);
  if (!comment.empty()) table->comment = comment;
  const auto [owner, identifier] = CatalogApi(planner).manager().resolveIdentifier(name);
  planner.analyze(make<CreateTable>(make<UnresolvedIdentifier>(name), table));

  const PlanPtr plan = make<UnresolvedRelation>(fullNameOf(*owner, identifier));
  if (relation.common().has_plan_id()) created.put(id, plan);
  return plan;
}

/// As in Spark, a database before the name is ignored.
NameParts parseViewName(const std::string& name, const SqlConf& conf) {
  try {
    const NameParts parts = parseMultipartIdentifier(name, conf);
    if (parts.size() <= 2) return {parts.back()};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kParse) throw;
  }
  throw errors::invalidViewName(name);
}

}  // namespace

PlanPtr transformCatalog(const proto::Relation& relation, ConnectPlanner& planner) {
  using proto::Catalog;
  const Catalog& call = relation.catalog();
  const CatalogApi api(planner);
  if (PlanPtr description = describeCatalog(call, api)) return description;
  switch (call.cat_type_case()) {
    case Catalog::kIsCached:
      return isCached(api.nameOf(call.is_cached().table_name()), planner);
    case Catalog::kDropTempView:
      return dropTempView({call.drop_temp_view().view_name()}, api, planner);
    case Catalog::kDropGlobalTempView:
      return dropTempView(
          {std::string(kGlobalTempDatabase), call.drop_global_temp_view().view_name()}, api,
          planner);
    case Catalog::kCreateTable:
      return createTable(relation, call.create_table(), call.create_table().description(), planner);
    case Catalog::kCreateExternalTable:
      return createTable(relation, call.create_external_table(), "", planner);
    default:
      planner.analyze(commandOf(call, api));
      return make<LocalRelation>(toAttributes(Schema{{"value", kStringType, false}}));
  }
}

PlanPtr transformCreateView(const proto::CreateDataFrameViewCommand& command,
                            ConnectPlanner& planner) {
  NameParts name = parseViewName(command.name(), planner.conf());
  return make<CreateViewCommand>(
      std::move(name), std::make_shared<CatalogTable>(), planner.analyze(command.input()),
      command.is_global() ? ViewType::kGlobalTemp : ViewType::kLocalTemp, command.replace());
}

}  // namespace cerium::connect
