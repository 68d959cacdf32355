// DataFrameWriterV2. As in Spark, it can create a table of files, and do no more with one.

#include <algorithm>
#include <array>

#include "catalyst/catalog/table_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/table_commands.h"
#include "catalyst/plans/v2_write_commands.h"
#include "connect/errors.h"
#include "connect/planner/data_frame_io.h"
#include "connect/planner/expressions.h"
#include "connect/planner/io_errors.h"

namespace cerium::connect {
namespace {

using WriteTo = proto::WriteOperationV2;

constexpr auto kTimeTransforms =
    std::to_array<std::string_view>({"years", "months", "days", "hours"});

NameParts partitionColumnOf(const proto::Expression& column, ConnectPlanner& planner) {
  const ExprPtr expression = transformExpression(column, planner);
  const auto* name = expression->as<UnresolvedAttribute>();
  if (name == nullptr) throw errors::invalidPartitionTransform(expression->sql());
  return name->nameParts;
}

Transform partitionTransformOf(const proto::Expression& transform, ConnectPlanner& planner) {
  const proto::Expression::UnresolvedFunction& call = transform.unresolved_function();
  const std::string& name = call.function_name();
  if (std::ranges::contains(kTimeTransforms, name) && call.arguments_size() == 1) {
    return {name, partitionColumnOf(call.arguments(0), planner)};
  }
  if (name != "bucket") return {"identity", partitionColumnOf(transform, planner)};
  if (call.arguments_size() != 2 || !call.arguments(0).literal().has_integer()) {
    throw errors::invalidPartitionTransform("a bucket() whose first argument is no INT");
  }
  return {name, partitionColumnOf(call.arguments(1), planner),
          call.arguments(0).literal().integer()};
}

CatalogTablePtr tableDefinitionOf(const WriteTo& write) {
  const auto table = std::make_shared<CatalogTable>();
  table->provider = write.provider();
  applyWriteOptions(write.options(), *table);
  table->properties = {write.table_properties().begin(), write.table_properties().end()};
  if (!table->location.empty()) table->type = CatalogTableType::kExternal;
  return table;
}

UnresolvedTableSpec tableSpecOf(const WriteTo& write, ConnectPlanner& planner) {
  UnresolvedTableSpec spec{.hasWriterOptions = true};
  for (const proto::Expression& transform : write.partitioning_columns()) {
    spec.partitioning.push_back(partitionTransformOf(transform, planner));
  }
  for (const std::string& column : write.clustering_columns()) {
    if (std::ranges::contains(spec.partitioning, "bucket", &Transform::name)) {
      throw errors::clusteringWithBuckets();
    }
    if (!spec.partitioning.empty()) throw errors::clusteringWithPartitions();
    spec.clusteringColumns.push_back(parseMultipartIdentifier(column, planner.conf()));
  }
  return spec;
}

PlanPtr writeToExisting(const WriteTo& write, const NameParts& name, const PlanPtr& query,
                        ConnectPlanner& planner) {
  const PlanPtr table = make<UnresolvedTableOrView>(name);
  const ColumnMatching matching{ColumnMatching::Mode::kByNameOfDataFrame};
  WriteOptions options{.options = {write.options().begin(), write.options().end()}};
  if (write.mode() == WriteTo::MODE_APPEND)
    return make<AppendData>(table, query, matching, options);
  if (write.mode() == WriteTo::MODE_OVERWRITE_PARTITIONS) {
    return make<OverwritePartitionsDynamic>(table, query, matching, options);
  }
  const ExprPtr condition = transformExpression(write.overwrite_condition(), planner);
  PlanPtr rows;
  if (!isTrueLiteral(*condition)) {
    options.parameters["predicate"] = condition->sql();
    rows = make<Filter>(condition, make<UnresolvedRelation>(name));
  }
  return make<OverwriteByExpression>(table, query, matching, options, rows);
}

}  // namespace

PlanPtr transformWrite(const WriteTo& write, ConnectPlanner& planner) {
  const PlanPtr query = planner.analyze(write.input());
  const NameParts name = parseMultipartIdentifier(write.table_name(), planner.conf());
  switch (write.mode()) {
    case WriteTo::MODE_CREATE:
      return make<CreateTableAsSelect>(make<UnresolvedIdentifier>(name), query,
                                       tableDefinitionOf(write),
                                       /*ignoreIfExists=*/false, tableSpecOf(write, planner));
    case WriteTo::MODE_REPLACE:
    case WriteTo::MODE_CREATE_OR_REPLACE:
      return make<ReplaceTableAsSelect>(
          make<UnresolvedIdentifier>(name), query, tableDefinitionOf(write),
          write.mode() == WriteTo::MODE_CREATE_OR_REPLACE, tableSpecOf(write, planner));
    case WriteTo::MODE_APPEND:
    case WriteTo::MODE_OVERWRITE:
    case WriteTo::MODE_OVERWRITE_PARTITIONS:
      return writeToExisting(write, name, query, planner);
    default:
      throw errors::malformedRequest("its WriteOperationV2 has no mode");
  }
}

}  // namespace cerium::connect
