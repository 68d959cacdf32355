// ALTER TABLE and DROP TABLE.

#include <absl/strings/match.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/plans/alter_commands.h"
#include "catalyst/plans/basic_operators.h"
#include "commands/v2/table_info.h"
#include "commands/v2/write_commands.h"

namespace cerium::v2 {
namespace {

CommandRows alterTable(const AlterTable& command, CommandContext& /*context*/) {
  const Table& table = *command.table->to<ResolvedV2Table>().table;
  if (!command.changes->empty()) table.stage(*command.changes)->commitStagedChanges();
  return {};
}

int64_t countViolations(const ExprPtr& condition, const PlanPtr& rows, CommandContext& context) {
  const ExprPtr holds =
      make<BinaryComparison>(ComparisonOp::kEqualNullSafe, condition, booleanLiteral(true));
  BatchStream& violations =
      context.execute(make<Project>(Expressions(), make<Filter>(make<Not>(holds), rows)));
  int64_t count = 0;
  while (const std::optional<Batch> batch = violations.next()) count += batch->numRows;
  return count;
}

/// The commit fails if rows have come since those that are checked here.
CommandRows addConstraint(const AddCheckConstraint& command, CommandContext& context) {
  const auto& target = command.table->to<ResolvedV2Table>();
  const TablePtr& table = target.table;
  const TablePtr staged = table->stage({change::AddConstraint{{command.name, command.condition}}});
  const PlanPtr rows = relationOf(table, {target.catalog, target.identifier}, context.conf());
  const ExprPtr condition = analyzeStoredExpression(
      command.condition, rows,
      [&](std::string_view fault) { return errors::invalidConstraint(command.name, fault); },
      context);
  if (condition->dataType() != kBooleanType) throw errors::constraintNotBoolean(command.name);
  if (const int64_t count = countViolations(condition, rows, context); count > 0) {
    throw errors::newConstraintViolated(table->name(), command.condition, count);
  }
  staged->commitStagedChanges();
  return {};
}

/// A new name of one part stays in the table's namespace. A longer one may start with the
/// catalog's.
CommandRows renameTable(const RenameTable& command, CommandContext& /*context*/) {
  if (command.isView) throw errors::renameByAlterView();
  const auto& target = command.table->to<ResolvedV2Table>();
  const NameParts& name = command.newName;
  const bool namesCatalog =
      name.size() > 2 && absl::EqualsIgnoreCase(name.front(), target.catalog->name());
  Identifier renamed{{name.begin() + (namesCatalog ? 1 : 0), name.end() - 1}, name.back()};
  if (name.size() == 1) renamed.namespaceParts = target.identifier.namespaceParts;
  target.catalog->renameTable(target.identifier, renamed);
  return {};
}

CommandRows dropTable(const DropTable& command, CommandContext& /*context*/) {
  const auto& name = command.name->to<ResolvedV2Identifier>();
  if (!name.catalog->dropTable(name.identifier, command.purge) && !command.ifExists) {
    throw errors::tableOrViewNotFound(fullNameOf(*name.catalog, name.identifier), {})
        .at(name.origin());
  }
  return {};
}

}  // namespace

std::vector<RunnableCommand> alterTableCommands() {
  return {RunnableCommand(alterTable), RunnableCommand(addConstraint), RunnableCommand(renameTable),
          RunnableCommand(dropTable)};
}

}  // namespace cerium::v2
