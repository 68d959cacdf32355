#include <absl/strings/str_split.h>

#include "commands/runnable_command.h"

namespace cerium {
namespace {

/// As in Spark, a query that cannot be planned gives its error as rows. One that is run raises it.
CommandRows explain(const ExplainCommand& command, CommandContext& context) {
  try {
    return {{Value::ofString(context.explain(command.plan, command.mode))}};
  } catch (const Error& error) {
    if (command.mode == ExplainMode::kAnalyze) throw;
    CommandRows rows = {{Value::ofString("Error occurred during query planning: ")}};
    for (const std::string_view line : absl::StrSplit(std::string_view(error.what()), '\n')) {
      rows.push_back({Value::ofString(std::string(line))});
    }
    return rows;
  }
}

}  // namespace

std::vector<RunnableCommand> explainCommands() { return {RunnableCommand(explain)}; }

}  // namespace cerium
