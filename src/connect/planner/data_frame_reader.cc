// DataFrameReader.

#include "catalog/catalog.h"
#include "catalog/relist_files.h"
#include "catalog/v2/v2_source.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/save_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/time_travel.h"
#include "catalyst/plans/unresolved.h"
#include "commands/table_definition.h"
#include "connect/errors.h"
#include "connect/planner/data_frame_io.h"
#include "connect/planner/io_errors.h"
#include "connect/session_manager.h"
#include "connect/type_conversion.h"
#include "functions/cast/cast.h"
#include "sources/data_source.h"
#include "sources/string_records.h"
#include "text/field_formatter.h"
#include "text/record_errors.h"

namespace cerium::connect {
namespace {

Schema readSchemaOf(const DataType& type) {
  if (!type.is(TypeKind::kStruct)) throw errors::schemaIsNoStruct(type);
  return type.asNullable().fields();
}

PlanPtr transformDataSource(const proto::Read::DataSource& source, Session& session) {
  if (!source.predicates().empty()) throw errors::notImplemented("the jdbc data source");
  const SqlConf conf = session.conf();
  const Properties options(source.options().begin(), source.options().end());
  const std::vector<std::string> paths(source.paths().begin(), source.paths().end());
  if (!paths.empty() && SourceOptions(options).get("path")) throw errors::pathGivenTwiceToLoad();
  const std::string format = source.has_format() ? source.format() : conf.get(kDefaultDataSource);
  if (!v2ProviderName(format).empty()) {
    return loadV2Source(format, paths, options, !source.schema().empty(),
                        Catalog(session.catalogState(), conf, session.sharedState().threads()));
  }
  std::optional<Schema> schema;
  if (!source.schema().empty()) schema = readSchemaOf(parseSchemaString(source.schema(), conf));
  const FileRelationPtr files =
      resolveRelation(format, options, std::move(schema), conf, session.sharedState().threads(),
                      paths, {.memory = session.sharedState().memory()});
  return make<LogicalRelation>(toAttributes(files->schema()), files);
}

PlanPtr transformNamedTable(const proto::Read::NamedTable& read, Session& session) {
  NameParts name = parseMultipartIdentifier(read.unparsed_identifier(), session.conf());
  if (read.options().empty()) return make<UnresolvedRelation>(std::move(name));
  return make<RelationTimeTravel>(
      std::move(name),
      RelationTimeTravel::optionsOf({read.options().begin(), read.options().end()}));
}

/// The input's one column, as a STRING.
PlanPtr stringsOf(const proto::Relation& input, ConnectPlanner& planner) {
  const PlanPtr plan = planner.analyze(input);
  if (plan->output().size() != 1) throw errors::recordsInSeveralColumns(plan->schema());
  const AttributePtr& column = plan->output().front();
  if (!canUpCast(column->type, kStringType)) {
    throw errors::cannotUpCast(column->name, column->type, kStringType);
  }
  const ExprPtr text = castIfNeeded(column, kStringType, EvalContext::from(planner.conf()));
  return planner.analyze(make<Project>(Expressions{make<Alias>(text, "value")}, plan));
}

void scanStrings(const PlanPtr& strings, StringRecords::Visitor visit, ConnectPlanner& planner) {
  const std::shared_ptr<QueryExecution> query = planner.executePlan(strings);
  std::unique_ptr<BatchStream> owned = query->execute();
  BatchStream& stream = planner.keeper() ? planner.keeper()(std::move(owned)) : *owned;
  while (const std::optional<Batch> batch = stream.next()) {
    for (Row row = 0; row < batch->numRows; ++row) {
      const FieldValue text(*batch->columns.front(), row);
      if (!visit(text.isNull() ? std::nullopt : std::optional(text.as<String>().view()))) {
        stream.cancel();
        return;
      }
    }
  }
}

}  // namespace

PlanPtr transformRead(const proto::Read& read, Session& session) {
  if (read.is_streaming()) throw errors::notImplemented("streaming reads");
  if (read.has_data_source()) return transformDataSource(read.data_source(), session);
  if (read.has_named_table()) return transformNamedTable(read.named_table(), session);
  throw unsupportedChoice(read, "read_type");
}

PlanPtr transformKeptPlan(const proto::CachedRemoteRelation& relation, ConnectPlanner& planner) {
  Session& session = planner.session();
  return withCurrentTables(
      planner.holder().relations().get(relation.relation_id()),
      Catalog(session.catalogState(), planner.conf(), session.sharedState().threads()));
}

PlanPtr transformParse(const proto::Parse& parse, ConnectPlanner& planner) {
  const bool isCsv = parse.format() == proto::Parse::PARSE_FORMAT_CSV;
  if (!isCsv && parse.format() != proto::Parse::PARSE_FORMAT_JSON) {
    throw errors::malformedRequest("its Parse has neither the format CSV nor JSON");
  }
  std::optional<Schema> schema;
  if (parse.has_schema()) {
    const DeclaredType type = declaredTypeFromProto(parse.schema(), planner.conf());
    if (type.limitsLength()) throw errors::charOrVarcharInSchema();
    schema = readSchemaOf(type.dataType);
  }
  const PlanPtr strings = stringsOf(parse.input(), planner);
  const auto scan = [&](StringRecords::Visitor visit) { scanStrings(strings, visit, planner); };
  return parseStringRecords(
      {.format = isCsv ? StringRecords::Format::kCsv : StringRecords::Format::kJson,
       .options = SourceOptions({parse.options().begin(), parse.options().end()}),
       .input = strings,
       .scan = scan},
      std::move(schema), planner.conf());
}

}  // namespace cerium::connect
