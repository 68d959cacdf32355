#include "connect/planner/checkpoints.h"

#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "connect/session_manager.h"
#include "session/cache/checkpoint.h"

namespace cerium::connect {

void checkpoint(const proto::CheckpointCommand& command, ConnectPlanner& planner,
                proto::CheckpointCommandResult& result) {
  const PlanPtr relation =
      makeCheckpoint(*planner.executePlan(planner.analyze(command.relation())),
                     command.local() ? CheckpointKind::kLocal : CheckpointKind::kReliable,
                     planner.session().sharedState());
  // To read any row is to compute them all.
  if (command.eager()) planner.collect(makeLimit(literal(Value::ofInt(1)), relation));
  const std::string id = Uuid::random().toString();
  planner.holder().relations().put(id, planner.analyze(relation));
  result.mutable_relation()->set_relation_id(id);
}

}  // namespace cerium::connect
