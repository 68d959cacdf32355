#pragma once

#include "commands/runnable_command.h"

namespace cerium::v2 {

/// CREATE, ALTER, DROP, USE, SHOW and DESCRIBE of namespaces, and SHOW of what they hold.
std::vector<RunnableCommand> namespaceCommands();
/// DESCRIBE and SHOW of one table, and REFRESH.
std::vector<RunnableCommand> descriptionCommands();

}  // namespace cerium::v2
