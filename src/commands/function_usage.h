#pragma once

#include <string>
#include <string_view>

#include "catalyst/plans/function_commands.h"
#include "commands/runnable_command.h"
#include "functions/function.h"

namespace cerium {

/// How a built-in function is called, and what it gives: `abs(expr) - The absolute value.`
std::string functionUsage(std::string_view name, const ExpressionInfo& info);

/// The rows of SHOW FUNCTIONS, with the functions of a database if one is named.
CommandRows functionRows(const ShowFunctions& command, const std::string& database,
                         const Catalog& catalog);

}  // namespace cerium
