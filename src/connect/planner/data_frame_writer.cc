// DataFrameWriter.

#include <absl/strings/match.h>
#include <spark/connect/commands.pb.h>
#include <spark/connect/relations.pb.h>

#include "base/log.h"
#include "catalog/locations.h"
#include "catalyst/catalog/save_errors.h"
#include "catalyst/catalog/table_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/save_commands.h"
#include "commands/table_definition.h"
#include "connect/planner/data_frame_io.h"
#include "session/session.h"

namespace cerium::connect {
namespace {

using Write = proto::WriteOperation;

SaveMode saveModeOf(const Write& write) {
  switch (write.mode()) {
    case Write::SAVE_MODE_APPEND:
      return SaveMode::kAppend;
    case Write::SAVE_MODE_OVERWRITE:
      return SaveMode::kOverwrite;
    case Write::SAVE_MODE_IGNORE:
      return SaveMode::kIgnore;
    default:
      return SaveMode::kErrorIfExists;
  }
}

std::shared_ptr<CatalogTable> definitionOf(const Write& write, const SqlConf& conf) {
  auto table = std::make_shared<CatalogTable>();
  table->provider = write.has_source() ? write.source() : conf.get(kDefaultDataSource);
  applyWriteOptions(write.options(), *table);
  table->partitionColumnNames.assign_range(write.partitioning_columns());
  if (write.has_bucket_by()) {
    BucketSpec& buckets = table->bucketSpec.emplace(write.bucket_by().num_buckets());
    buckets.bucketColumnNames.assign_range(write.bucket_by().bucket_column_names());
    buckets.sortColumnNames.assign_range(write.sort_column_names());
  } else if (!write.sort_column_names().empty()) {
    throw errors::sortByWithoutBucketing();
  }
  return table;
}

std::vector<NameParts> clusteringOf(const Write& write, const SqlConf& conf) {
  std::vector<NameParts> columns;
  for (const std::string& name : write.clustering_columns()) {
    if (write.has_bucket_by()) throw errors::clusteringWithBuckets();
    if (!write.partitioning_columns().empty()) throw errors::clusteringWithPartitions();
    columns.push_back(parseMultipartIdentifier(name, conf));
  }
  return columns;
}

void checkNotBucketed(const CatalogTable& definition, std::string_view method) {
  if (!definition.bucketSpec) return;
  throw errors::bucketingNotSupportedBy(method, !definition.bucketSpec->sortColumnNames.empty());
}

/// As in Spark, they reach a table of the session catalog only if the writer names its format.
WriteOptions optionsOfInsert(const CatalogTable& definition, const NameParts& name,
                             ConnectPlanner& planner) {
  Session& session = planner.session();
  const Catalog catalog(session.catalogState(), planner.conf(), session.sharedState().threads());
  WriteOptions options{definition.options};
  if (!v2ProviderName(definition.provider).empty() ||
      !isSessionCatalog(*catalog.catalogManager()->resolveIdentifier(name).catalog)) {
    return options;
  }
  if (options.get("partitionOverwriteMode")) {
    logWarning(
        fmt::format("As in Spark, insertInto() ignores the option partitionOverwriteMode. Set {}.",
                    conf::kPartitionOverwriteMode.key));
  }
  if (options.get("replaceWhere")) {
    logWarning(
        "As in Spark, insertInto() ignores the option replaceWhere unless the format is delta.");
  }
  return {};
}

}  // namespace

void applyWriteOptions(const google::protobuf::Map<std::string, std::string>& options,
                       CatalogTable& table) {
  for (const auto& [key, value] : options) {
    (absl::EqualsIgnoreCase(key, "path") ? table.location : table.options[key]) = value;
  }
}

PlanPtr transformWrite(const Write& write, ConnectPlanner& planner) {
  PlanPtr query = planner.analyze(write.input());
  const SqlConf& conf = planner.conf();
  const std::shared_ptr<CatalogTable> definition = definitionOf(write, conf);
  const SaveMode mode = saveModeOf(write);
  if (!write.has_table()) {
    checkNotBucketed(*definition, "save");
    if (write.has_path() && !definition->location.empty()) throw errors::pathGivenTwiceToSave();
    if (write.has_path()) definition->location = write.path();
    return make<SaveIntoDataSourceCommand>(definition, mode, std::move(query),
                                           clusteringOf(write, conf));
  }

  NameParts name = parseMultipartIdentifier(write.table().table_name(), conf);
  if (write.table().save_method() == Write::SaveTable::TABLE_SAVE_METHOD_INSERT_INTO) {
    checkNotBucketed(*definition, "insertInto");
    if (!definition->partitionColumnNames.empty()) throw errors::partitionByWithInsertInto();
    return make<InsertIntoStatement>(make<UnresolvedTable>(name, "INSERT", true),
                                     std::vector<std::string>{}, std::move(query),
                                     mode == SaveMode::kOverwrite, /*ifPartitionNotExists=*/false,
                                     /*byName=*/false, optionsOfInsert(*definition, name, planner));
  }
  if (!definition->location.empty()) {
    definition->type = CatalogTableType::kExternal;
    definition->location =
        resolveLocation(definition->location, std::filesystem::current_path().native());
  }
  return make<SaveAsTableCommand>(make<UnresolvedIdentifier>(std::move(name)), definition, mode,
                                  std::move(query), clusteringOf(write, conf));
}

}  // namespace cerium::connect
