#include "catalyst/plans/delta_commands.h"

#include "catalyst/parser/parser.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/table_commands.h"
#include "connect/delta/delta_messages.h"
#include "connect/delta/delta_plugin.h"
#include "connect/type_conversion.h"
#include "sources/file_listing.h"

namespace cerium::connect {
namespace {

using Create = delta_proto::Create;

std::optional<std::string> ifSet(bool isSet, const std::string& text) {
  return isSet ? std::optional(text) : std::nullopt;
}

CatalogColumn transformColumn(const Create::Column& column, const SqlConf& conf) {
  if (column.has_identity_info()) throw errors::notImplemented("identity columns");
  return {.name = column.name(),
          .type = declaredTypeFromProto(column.data_type(), conf),
          .nullable = column.nullable(),
          .comment = ifSet(column.has_comment(), column.comment()),
          .generationExpression =
              ifSet(column.has_generated_always_as(), column.generated_always_as())};
}

PlanPtr transformCreate(const Create& create, const SqlConf& conf) {
  if (!create.has_table_name() && !create.has_location()) {
    throw Error(ErrorKind::kAnalysis, "DELTA_CREATE_TABLE_MISSING_TABLE_NAME_OR_LOCATION",
                "A new table needs a tableName or a location.");
  }
  const auto table = std::make_shared<CatalogTable>();
  table->provider = "delta";
  table->comment = ifSet(create.has_comment(), create.comment());
  table->properties.insert(create.properties().begin(), create.properties().end());
  for (const Create::Column& column : create.columns()) {
    table->columns.push_back(transformColumn(column, conf));
  }
  UnresolvedTableSpec spec;
  for (const std::string& column : create.partitioning_columns()) {
    spec.partitioning.push_back({"identity", {column}});
  }
  for (const std::string& column : create.clustering_columns()) {
    spec.clusteringColumns.push_back(parseMultipartIdentifier(column, conf));
  }

  NameParts parts;
  if (create.has_table_name()) {
    parts = parseMultipartIdentifier(create.table_name(), conf);
    table->location = create.location();
    if (create.has_location()) table->type = CatalogTableType::kExternal;
  } else {
    const std::string& path = create.location();
    parts = {"delta", isLocalPath(path) ? qualifyPath(path) : path};
  }
  const PlanPtr name = make<UnresolvedIdentifier>(parts);
  const Create::Mode mode = create.mode();
  if (mode == Create::MODE_REPLACE || mode == Create::MODE_CREATE_OR_REPLACE) {
    return make<ReplaceTable>(name, table, mode == Create::MODE_CREATE_OR_REPLACE, spec);
  }
  return make<CreateTable>(name, table, mode == Create::MODE_CREATE_IF_NOT_EXISTS, spec);
}

PlanPtr setProperties(const delta_proto::Table& table, Properties properties, const SqlConf& conf) {
  return make<SetTableProperties>(transformDeltaTable(table, "ALTER TABLE", conf),
                                  std::make_shared<const Properties>(std::move(properties)));
}

}  // namespace

PlanPtr transformCommandExtension(const google::protobuf::Any& extension, ConnectPlanner& planner) {
  using Request = delta_proto::DeltaCommand;
  Request request;
  unpackExtension(extension, request);
  const SqlConf& conf = planner.conf();
  switch (request.command_type_case()) {
    case Request::kVacuumTable: {
      const delta_proto::Vacuum& vacuum = request.vacuum_table();
      return make<VacuumTable>(
          transformDeltaTable(vacuum.table(), "VACUUM", conf),
          vacuum.has_retention_hours() ? std::optional(vacuum.retention_hours()) : std::nullopt);
    }
    case Request::kUpgradeTableProtocol: {
      const delta_proto::UpgradeProtocol& upgrade = request.upgrade_table_protocol();
      return setProperties(upgrade.table(),
                           {{"delta.minReaderVersion", std::to_string(upgrade.reader_version())},
                            {"delta.minWriterVersion", std::to_string(upgrade.writer_version())}},
                           conf);
    }
    case Request::kAddFeatureSupport:
      return setProperties(request.add_feature_support().table(),
                           {{"delta.feature." + request.add_feature_support().name(), "supported"}},
                           conf);
    case Request::kGenerate:
      return make<GenerateManifest>(
          transformDeltaTable(request.generate().table(), "GENERATE", conf),
          request.generate().name());
    case Request::kCreateDeltaTable:
      return transformCreate(request.create_delta_table(), conf);
    default:
      throw unsupportedChoice(request, "command_type");
  }
}

}  // namespace cerium::connect
