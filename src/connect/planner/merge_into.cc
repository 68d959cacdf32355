#include "connect/planner/merge_into.h"

#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/row_level_commands.h"
#include "catalyst/plans/unresolved.h"
#include "connect/errors.h"
#include "connect/planner/expressions.h"

namespace cerium::connect {
namespace {

Assignments transformAssignments(const proto::MergeAction& action, ConnectPlanner& planner) {
  Assignments assignments;
  for (const proto::MergeAction::Assignment& each : action.assignments()) {
    assignments.push_back(make<Assignment>(transformExpression(each.key(), planner),
                                           transformExpression(each.value(), planner)));
  }
  return assignments;
}

Ptr<MergeAction> transformAction(const proto::MergeAction& action, ConnectPlanner& planner) {
  const ExprPtr condition =
      action.has_condition() ? transformExpression(action.condition(), planner) : nullptr;
  switch (action.action_type()) {
    case proto::MergeAction::ACTION_TYPE_DELETE:
      return make<DeleteAction>(condition);
    case proto::MergeAction::ACTION_TYPE_INSERT:
      return make<InsertAction>(condition, transformAssignments(action, planner));
    case proto::MergeAction::ACTION_TYPE_INSERT_STAR:
      return make<InsertStarAction>(condition);
    case proto::MergeAction::ACTION_TYPE_UPDATE:
      return make<UpdateAction>(condition, transformAssignments(action, planner));
    case proto::MergeAction::ACTION_TYPE_UPDATE_STAR:
      return make<UpdateStarAction>(condition);
    default:
      throw errors::malformedRequest("its MergeAction has no type");
  }
}

MergeActions transformActions(const Repeated<proto::Expression>& expressions, MergeClause clause,
                              ConnectPlanner& planner) {
  MergeActions actions;
  for (const proto::Expression& each : expressions) {
    actions.push_back(transformAction(each.merge_action(), planner));
    if (actions.back()->inserts() != (clause == MergeClause::kNotMatched)) {
      throw errors::malformedRequest("its MergeAction does not fit its clause");
    }
  }
  return actions;
}

}  // namespace

PlanPtr transformMergeInto(const proto::MergeIntoTableCommand& merge, ConnectPlanner& planner) {
  using enum MergeClause;
  if (merge.match_actions().empty() && merge.not_matched_actions().empty() &&
      merge.not_matched_by_source_actions().empty()) {
    throw errors::noMergeActionSpecified();
  }
  return make<MergeIntoTable>(
      make<UnresolvedRelation>(parseMultipartIdentifier(merge.target_table_name(), planner.conf())),
      planner.transformRelation(merge.source_table_plan()),
      transformExpression(merge.merge_condition(), planner),
      transformActions(merge.match_actions(), kMatched, planner),
      transformActions(merge.not_matched_actions(), kNotMatched, planner),
      transformActions(merge.not_matched_by_source_actions(), kNotMatchedBySource, planner),
      merge.with_schema_evolution());
}

}  // namespace cerium::connect
