#include "commands/runnable_command.h"

#include <array>
#include <ranges>

namespace cerium {

CommandRows runCommand(const Command& command, CommandContext& context) {
  static const std::array kFamilies = {explainCommands(), settingCommands(), viewCommands()};
  for (const RunnableCommand& runnable : kFamilies | std::views::join) {
    if (!runnable.handles(command)) continue;
    try {
      return runnable.run(command, context);
    } catch (const Error& error) {
      throw error.at(command.origin());
    }
  }
  throw errors::internal("Nothing runs " + std::string(command.nodeName()));
}

}  // namespace cerium
