#include "connect/planner/connect_planner.h"

#include "connect/delta/delta_plugin.h"
#include "connect/planner/catalog_calls.h"
#include "connect/planner/checkpoints.h"
#include "connect/planner/data_frame_io.h"
#include "connect/planner/local_data.h"
#include "connect/planner/merge_into.h"
#include "connect/planner/na_functions.h"
#include "connect/planner/observations.h"
#include "connect/planner/operators.h"
#include "connect/planner/persisted_frames.h"
#include "connect/planner/plan_ids.h"
#include "connect/planner/python_functions.h"
#include "connect/planner/python_relations.h"
#include "connect/planner/refusals.h"
#include "connect/planner/show.h"
#include "connect/planner/sql_relations.h"
#include "connect/planner/stat_functions.h"
#include "connect/session_manager.h"

namespace cerium::connect {

ConnectPlanner::ConnectPlanner(SessionHolder& holder, StreamKeeper keeper)
    : holder_(holder), keeper_(std::move(keeper)), conf_(holder.session().conf()) {}

Session& ConnectPlanner::session() const { return holder_.session(); }

PlanPtr ConnectPlanner::transformRelation(const proto::Relation& relation) {
  PlanPtr plan = findPersistedPlan(relation, *this);
  if (!plan) plan = dispatch(relation);
  return relation.common().has_plan_id() ? withPlanId(plan, relation.common().plan_id()) : plan;
}

PlanPtr ConnectPlanner::dispatch(const proto::Relation& relation) {
  using proto::Relation;
  switch (relation.rel_type_case()) {
    case Relation::kProject:
    case Relation::kFilter:
    case Relation::kJoin:
    case Relation::kSetOp:
    case Relation::kSort:
    case Relation::kLimit:
    case Relation::kAggregate:
    case Relation::kSample:
    case Relation::kOffset:
    case Relation::kDeduplicate:
    case Relation::kRange:
    case Relation::kSubqueryAlias:
    case Relation::kRepartition:
    case Relation::kToDf:
    case Relation::kWithColumnsRenamed:
    case Relation::kDrop:
    case Relation::kTail:
    case Relation::kWithColumns:
    case Relation::kHint:
    case Relation::kUnpivot:
    case Relation::kToSchema:
    case Relation::kRepartitionByExpression:
    case Relation::kAsOfJoin:
    case Relation::kTranspose:
    case Relation::kUnresolvedTableValuedFunction:
    case Relation::kLateralJoin:
    case Relation::kWithWatermark:
      return transformOperator(relation, *this);
    case Relation::kSql:
      return transformSql(relation.sql(), *this);
    case Relation::kWithRelations:
      return transformWithRelations(relation.with_relations(), *this);
    case Relation::kLocalRelation:
    case Relation::kCachedLocalRelation:
    case Relation::kChunkedCachedLocalRelation:
      return transformLocalData(relation, *this);
    case Relation::kCachedRemoteRelation:
      return transformKeptPlan(relation.cached_remote_relation(), *this);
    case Relation::kRead:
      return transformRead(relation.read(), session());
    case Relation::kParse:
      return transformParse(relation.parse(), *this);
    case Relation::kCatalog:
      return transformCatalog(relation, *this);
    case Relation::kShowString:
    case Relation::kHtmlString:
      return transformShow(relation, *this);
    case Relation::kFillNa:
    case Relation::kDropNa:
    case Relation::kReplace:
      return transformNaFunction(relation, *this);
    case Relation::kSummary:
    case Relation::kCrosstab:
    case Relation::kDescribe:
    case Relation::kCov:
    case Relation::kCorr:
    case Relation::kApproxQuantile:
    case Relation::kFreqItems:
    case Relation::kSampleBy:
      return transformStatFunction(relation, *this);
    case Relation::kCollectMetrics:
      return transformCollectMetrics(relation, *this);
    case Relation::kMapPartitions:
    case Relation::kGroupMap:
    case Relation::kCoGroupMap:
    case Relation::kCommonInlineUserDefinedTableFunction:
      return transformPythonRelation(relation, *this);
    case Relation::kExtension:
      return transformRelationExtension(relation.extension(), *this);
    default:
      throw refusal(relation);
  }
}

void ConnectPlanner::runCommand(const proto::Command& command,
                                proto::ExecutePlanResponse& response) {
  using proto::Command;
  switch (command.command_type_case()) {
    case Command::kWriteOperation:
      analyze(transformWrite(command.write_operation(), *this));
      break;
    case Command::kWriteOperationV2:
      analyze(transformWrite(command.write_operation_v2(), *this));
      break;
    case Command::kMergeIntoTableCommand:
      analyze(transformMergeInto(command.merge_into_table_command(), *this));
      break;
    case Command::kCreateDataframeView:
      analyze(transformCreateView(command.create_dataframe_view(), *this));
      break;
    case Command::kRegisterFunction:
      registerFunction(command.register_function(), *this);
      break;
    case Command::kRegisterTableFunction:
      registerTableFunction(command.register_table_function(), *this);
      break;
    case Command::kCheckpointCommand:
      checkpoint(command.checkpoint_command(), *this,
                 *response.mutable_checkpoint_command_result());
      break;
    case Command::kRemoveCachedRemoteRelationCommand:
      holder_.relations().remove(
          command.remove_cached_remote_relation_command().relation().relation_id());
      break;
    case Command::kExtension:
      analyze(transformCommandExtension(command.extension(), *this));
      break;
    default:
      throw refusal(command);
  }
}

std::shared_ptr<QueryExecution> ConnectPlanner::executePlan(PlanPtr plan) const {
  auto query = std::make_shared<QueryExecution>(session().shared_from_this(),
                                                withBoundColumns(plan, *this), conf_);
  query->setListener(
      [plans = executedPlans_](const SparkPlanPtr& each) { plans->push_back(each); });
  return query;
}

PlanPtr ConnectPlanner::analyze(PlanPtr plan) const {
  return executePlan(std::move(plan))->analyzed(keeper_);
}

std::vector<Batch> ConnectPlanner::collect(PlanPtr plan) const {
  const std::shared_ptr<QueryExecution> query = executePlan(std::move(plan));
  query->analyzed(keeper_);
  std::unique_ptr<BatchStream> owned = query->execute();
  BatchStream& stream = keeper_ ? keeper_(std::move(owned)) : *owned;
  std::vector<Batch> batches;
  while (std::optional<Batch> batch = stream.next()) batches.push_back(std::move(*batch));
  return batches;
}

}  // namespace cerium::connect
