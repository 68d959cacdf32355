#include "catalyst/parser/parser.h"
#include "catalyst/plans/delta_commands.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/row_level_commands.h"
#include "connect/delta/delta_messages.h"
#include "connect/delta/delta_plugin.h"
#include "connect/planner/expressions.h"
#include "connect/type_conversion.h"

namespace cerium::connect {
namespace {

/// Null if the message has none.
ExprPtr conditionOf(const auto& message, ConnectPlanner& planner) {
  return message.has_condition() ? transformExpression(message.condition(), planner) : nullptr;
}

Assignments assignmentsOf(const auto& message, ConnectPlanner& planner) {
  Assignments assignments;
  for (const delta_proto::Assignment& each : message.assignments()) {
    assignments.push_back(make<Assignment>(transformExpression(each.field(), planner),
                                           transformExpression(each.value(), planner)));
  }
  return assignments;
}

Ptr<MergeAction> transformAction(const delta_proto::Merge::Action& action,
                                 ConnectPlanner& planner) {
  using Action = delta_proto::Merge::Action;
  const ExprPtr condition = conditionOf(action, planner);
  switch (action.action_type_case()) {
    case Action::kDeleteAction:
      return make<DeleteAction>(condition);
    case Action::kUpdateAction:
      return make<UpdateAction>(condition, assignmentsOf(action.update_action(), planner));
    case Action::kUpdateStarAction:
      return make<UpdateStarAction>(condition);
    case Action::kInsertAction:
      return make<InsertAction>(condition, assignmentsOf(action.insert_action(), planner));
    case Action::kInsertStarAction:
      return make<InsertStarAction>(condition);
    default:
      throw unsupportedChoice(action, "action_type");
  }
}

PlanPtr transformMerge(const delta_proto::Merge& merge, ConnectPlanner& planner) {
  const auto actionsOf = [&](const Repeated<delta_proto::Merge::Action>& messages) {
    MergeActions actions;
    for (const auto& each : messages) actions.push_back(transformAction(each, planner));
    return actions;
  };
  return make<MergeIntoTable>(
      planner.transformRelation(merge.target()), planner.transformRelation(merge.source()),
      transformExpression(merge.condition(), planner), actionsOf(merge.matched_actions()),
      actionsOf(merge.not_matched_actions()), actionsOf(merge.not_matched_by_source_actions()),
      merge.with_schema_evolution());
}

PlanPtr transformRestore(const delta_proto::Restore& restore, const SqlConf& conf) {
  PlanPtr table = transformDeltaTable(restore.table(), "RESTORE", conf);
  if (restore.has_version()) return make<RestoreTable>(std::move(table), restore.version());
  return make<RestoreTable>(std::move(table), std::nullopt, restore.timestamp());
}

PlanPtr transformOptimize(const delta_proto::Optimize& optimize, const SqlConf& conf) {
  std::vector<NameParts> zOrderBy;
  for (const std::string& column : optimize.zorder_columns()) {
    zOrderBy.push_back(parseMultipartIdentifier(column, conf));
  }
  return make<OptimizeTable>(
      transformDeltaTable(optimize.table(), "OPTIMIZE", conf),
      std::vector<std::string>(std::from_range, optimize.partition_filters()), zOrderBy);
}

/// Its one row has the name of the new table.
PlanPtr convert(const delta_proto::Convert& request, ConnectPlanner& planner) {
  const SqlConf& conf = planner.conf();
  DataType partitions = DataType::structOf({});
  if (request.has_partition_schema_string()) {
    partitions = DataType::structOf(parseTableSchema(request.partition_schema_string()));
  } else if (request.has_partition_schema_struct()) {
    partitions = fromProto(request.partition_schema_struct(), conf);
  }
  const NameParts source = parseMultipartIdentifier(request.identifier(), conf);
  planner.analyze(make<ConvertToDelta>(source, partitions));
  const Schema schema = {{"value", kStringType}};
  const std::vector<Value> row = {Value::ofString(quoteNameParts({"delta", source.back()}))};
  return make<LocalRelation>(toAttributes(schema), makeLocalData(schema, std::span(&row, 1)));
}

PlanPtr toCommand(const delta_proto::DeltaRelation& relation, ConnectPlanner& planner) {
  using Relation = delta_proto::DeltaRelation;
  const SqlConf& conf = planner.conf();
  switch (relation.relation_type_case()) {
    case Relation::kDescribeHistory:
      return make<DescribeDeltaHistory>(
          transformDeltaTable(relation.describe_history().table(), "DESCRIBE HISTORY", conf));
    case Relation::kDescribeDetail:
      return make<DescribeDeltaDetail>(
          transformDeltaTable(relation.describe_detail().table(), "DESCRIBE DETAIL", conf));
    case Relation::kRestoreTable:
      return transformRestore(relation.restore_table(), conf);
    case Relation::kIsDeltaTable:
      return make<IsDeltaTable>(relation.is_delta_table().path());
    case Relation::kDeleteFromTable:
      return make<DeleteFromTable>(planner.transformRelation(relation.delete_from_table().target()),
                                   conditionOf(relation.delete_from_table(), planner));
    case Relation::kUpdateTable:
      return make<UpdateTable>(planner.transformRelation(relation.update_table().target()),
                               assignmentsOf(relation.update_table(), planner),
                               conditionOf(relation.update_table(), planner));
    case Relation::kMergeIntoTable:
      return transformMerge(relation.merge_into_table(), planner);
    case Relation::kOptimizeTable:
      return transformOptimize(relation.optimize_table(), conf);
    default:
      throw unsupportedChoice(relation, "relation_type");
  }
}

}  // namespace

PlanPtr transformRelationExtension(const google::protobuf::Any& extension,
                                   ConnectPlanner& planner) {
  delta_proto::DeltaRelation relation;
  unpackExtension(extension, relation);
  if (relation.has_scan()) return transformDeltaTable(relation.scan().table(), "", planner.conf());
  if (relation.has_convert_to_delta()) return convert(relation.convert_to_delta(), planner);
  return planner.analyze(toCommand(relation, planner));
}

}  // namespace cerium::connect
