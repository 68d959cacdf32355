#pragma once

// The commands that define, change and write tables of DataSource V2, by family.

#include "commands/runnable_command.h"

namespace cerium::v2 {

std::vector<RunnableCommand> alterTableCommands();
std::vector<RunnableCommand> createTableCommands();
std::vector<RunnableCommand> saveTableCommands();
std::vector<RunnableCommand> writeRowsCommands();

}  // namespace cerium::v2
