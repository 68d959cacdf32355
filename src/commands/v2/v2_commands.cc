#include "commands/v2/v2_commands.h"

#include "catalyst/plans/v2_relations.h"
#include "commands/delta/delta_commands.h"
#include "commands/v2/catalog_commands.h"
#include "commands/v2/row_level_writes.h"
#include "commands/v2/write_commands.h"

namespace cerium::v2 {

std::vector<RunnableCommand> allCommands() {
  std::vector<RunnableCommand> commands;
  for (const auto family :
       {alterTableCommands, createTableCommands, rowLevelCommands, saveTableCommands,
        writeRowsCommands, namespaceCommands, descriptionCommands, delta::deltaCommands}) {
    commands.append_range(family());
  }
  return commands;
}

bool namesV2Object(const Command& command) {
  return std::ranges::any_of(command.children(), [](const PlanPtr& child) {
    return child->is<ResolvedV2Table, ResolvedV2Identifier, ResolvedV2Namespace>();
  });
}

}  // namespace cerium::v2
