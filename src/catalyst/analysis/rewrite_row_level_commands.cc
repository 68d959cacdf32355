#include "catalyst/analysis/delta_rows.h"
#include "catalyst/analysis/row_level_rules.h"
#include "catalyst/analysis/row_level_target.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"

namespace cerium::analysis {
namespace {

/// Applies one instruction to the rows that meet the condition, which may be null.
Rewrite writeDeltaWhere(const RowLevelTarget& target, const ExprPtr& condition,
                        Instruction instruction, const AnalysisContext& context) {
  const bool deletes = instruction.operation == RowOperation::kDelete;
  const PlanPtr all = target.rowsWithIds();
  const ChosenRows rows{condition ? make<Filter>(condition, all) : all,
                        toExpressions(target.rowId()),
                        {std::move(instruction)}};
  Properties parameters;
  if (condition) parameters["predicate"] = condition->toString();
  return make<WriteDelta>(
      target.relation(), buildDeltaRows(rows, target.table(), context), target.relation()->table,
      deletes ? WriteOperation::kDelete : WriteOperation::kUpdate, target.boundOf(condition),
      std::make_shared<const Properties>(std::move(parameters)));
}

}  // namespace

/// Leaves a DELETE to the table if that can evaluate all of its condition. Otherwise a query finds
/// the ids of the rows.
Rule rewriteDeleteFromTable(const AnalysisContext& context) {
  return Rule::bottomUp("RewriteDeleteFromTable", [&](const DeleteFromTable& command) -> Rewrite {
    if (!command.childrenResolved()) return kNoChange;
    const RowLevelTarget target(command);
    if (target.canEvaluate(command.condition)) {
      return make<DeleteFromTableWithFilters>(target.relation(), target.boundOf(command.condition));
    }
    return writeDeltaWhere(target, command.condition, {RowOperation::kDelete}, context);
  });
}

/// `UPDATE t SET b = b + 1 WHERE a = 0` becomes:
///
///     WriteDelta t
///     +- Project [UPDATE, file, position, a, b + 1]
///        +- Filter (a = 0)
///           +- RelationV2 [a, b, file, position]
Rule rewriteUpdateTable(const AnalysisContext& context) {
  return Rule::bottomUp("RewriteUpdateTable", [&](const UpdateTable& command) -> Rewrite {
    if (!command.aligned) return kNoChange;
    return writeDeltaWhere(RowLevelTarget(command), command.condition,
                           {RowOperation::kUpdate, command.assignments}, context);
  });
}

/// The definitions of a WITH go to the command's query. One that has no query has not used them.
Rule moveCtesIntoCommand() {
  return Rule::bottomUp(
      "MoveCTEsIntoCommand", [](const CommandWithCTE& /*root*/, const WithCTE& with) -> Rewrite {
        if (!with.resolved()) return kNoChange;
        const auto* write = with.plan->as<WriteDelta>();
        if (write == nullptr) return with.plan;
        return write->with(
            [&](WriteDelta& copy) { copy.query = make<WithCTE>(with.cteDefs, write->query); });
      });
}

}  // namespace cerium::analysis
