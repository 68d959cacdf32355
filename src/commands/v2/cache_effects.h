#pragma once

#include "commands/runnable_command.h"

namespace cerium::v2 {

/// Once a command has succeeded, brings the caches up to date with the table that is its first
/// child, if that is of DataSource V2.
void updateCaches(const Command& command, CommandContext& context);

}  // namespace cerium::v2
