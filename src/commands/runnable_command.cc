#include "commands/runnable_command.h"

#include <array>
#include <ranges>

#include "commands/command_effects.h"
#include "commands/listing.h"
#include "commands/saves.h"
#include "commands/v2/v2_commands.h"

namespace cerium {
namespace {

const RunnableCommand& runnableFor(const Command& command) {
  static const std::array kFamilies = {
      databaseCommands(), describeCommands(),  explainCommands(), insertCommands(),
      settingCommands(),  showCommands(),      tableCommands(),   viewCommands(),
      saveCommands(),     analyzeCommands(),   cacheCommands(),   describeJsonCommands(),
      functionCommands(), showCreateCommands()};
  static const std::vector<RunnableCommand> kV2Commands = v2::allCommands();
  const bool isV2 = v2::namesV2Object(command);
  for (const RunnableCommand& runnable : kFamilies | std::views::join) {
    if (!isV2 && runnable.handles(command)) return runnable;
  }
  for (const RunnableCommand& runnable : kV2Commands) {
    if (runnable.handles(command)) return runnable;
  }
  if (isV2) throw v2::unsupportedCommand(command);
  throw errors::internal("Nothing runs " + std::string(command.nodeName()));
}

}  // namespace

std::vector<Value> textRow(std::initializer_list<std::string_view> texts) {
  std::vector<Value> row;
  for (const std::string_view text : texts) row.push_back(Value::ofString(std::string(text)));
  return row;
}

CommandRows runCommand(const Command& command, CommandContext& context) {
  try {
    const RunnableCommand& runnable = runnableFor(command);
    const CommandEffects effects(command, context);
    CommandRows rows = runnable.run(command, context);
    effects.apply();
    return rows;
  } catch (const Error& error) {
    throw error.at(command.origin());
  }
}

}  // namespace cerium
