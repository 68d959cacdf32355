#include "connect/connect_planner.h"

#include <spark/connect/relations.pb.h>

#include "catalyst/parser/parser.h"
#include "catalyst/plans/relations.h"
#include "connect/arrow_ipc.h"

namespace cerium::connect {

std::shared_ptr<QueryExecution> ConnectPlanner::plan(const proto::Relation& relation) const {
  return session_.executePlan(transformRelation(relation));
}

PlanPtr ConnectPlanner::transformRelation(const proto::Relation& relation) const {
  switch (relation.rel_type_case()) {
    case proto::Relation::kSql:
      return transformSql(relation.sql());
    case proto::Relation::kLocalRelation:
      return transformLocalRelation(relation.local_relation());
    default:
      throw unsupportedChoice(relation, "rel_type");
  }
}

PlanPtr ConnectPlanner::transformSql(const proto::SQL& sql) const {
  if (!sql.named_arguments().empty() || !sql.pos_arguments().empty()) {
    throw errors::notImplemented("arguments for the parameters of a SQL statement");
  }
  return parsePlan(sql.query(), session_.conf());
}

PlanPtr ConnectPlanner::transformLocalRelation(const proto::LocalRelation& relation) {
  if (relation.has_schema()) throw errors::notImplemented("local relations that state a schema");
  IpcTable table = readIpcStream(relation.data());
  return make<LocalRelation>(toAttributes(table.schema),
                             std::make_shared<const std::vector<Batch>>(std::move(table.batches)));
}

}  // namespace cerium::connect
