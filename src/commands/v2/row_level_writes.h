#pragma once

#include "commands/runnable_command.h"

namespace cerium::v2 {

/// DELETE, UPDATE and MERGE.
std::vector<RunnableCommand> rowLevelCommands();

}  // namespace cerium::v2
