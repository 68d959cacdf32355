#pragma once

// The commands for tables and namespaces of DataSource V2, by family. Each has a file of its own.
//
// A statement that has a ResolvedV2Table, a ResolvedV2Identifier or a ResolvedV2Namespace among its
// children goes only to these, and is refused if none takes it. Any other statement comes here if
// none of the session catalog's commands takes it.

#include "commands/runnable_command.h"

namespace cerium::v2 {

/// All the families.
std::vector<RunnableCommand> allCommands();

bool namesV2Object(const Command& command);
/// For a statement that names one, and that no command here takes.
Error unsupportedCommand(const Command& command);

}  // namespace cerium::v2
