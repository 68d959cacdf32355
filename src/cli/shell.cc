#include "cli/shell.h"

#include <fmt/format.h>

#include <cstdlib>

#include "catalyst/parser/parser.h"
#include "cli/interrupts.h"
#include "cli/line_editor.h"

namespace cerium::cli {
namespace {

std::optional<std::filesystem::path> historyFile() {
  // NOLINTBEGIN(concurrency-mt-unsafe)
  if (const char* file = std::getenv("CERIUM_HISTORY")) {
    return *file != '\0' ? std::optional<std::filesystem::path>(file) : std::nullopt;
  }
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  return home != nullptr ? std::optional(std::filesystem::path(home) / ".cerium_history")
                         : std::nullopt;
}

bool isReadyToRun(std::string_view input) {
  return endsStatement(input) || isQuitCommand(input) ||
         splitStatements(std::string(input)).empty();
}

/// The current database or, in another catalog than the session's, that and its namespace.
std::string currentPlace(Session& session) {
  const CatalogState& state = session.catalogState();
  const NameParts chosen = state.catalogAndNamespace(session.conf());
  return chosen.front() == kSessionCatalogName ? state.currentDatabase() : quoteNameParts(chosen);
}

}  // namespace

void runShell(Session& session, ScriptRunner& runner) {
  handleInterrupts(InterruptPolicy::kNote);
  LineEditor editor({.isComplete = isReadyToRun,
                     .complete = std::bind_front(complete, std::ref(session)),
                     .historyFile = historyFile()});
  fmt::println(stderr, "End each statement with a semicolon. Leave with exit; or Ctrl-D.");
  // Where standard error is no terminal, nothing is edited, and the input comes line by line.
  std::string pending;
  while (!runner.hasQuit()) {
    const std::optional<std::string> input =
        editor.read(fmt::format("cerium ({})> ", currentPlace(session)));
    if (!input) {
      fmt::println(stderr, "");
      return;
    }
    pending += *input;
    if (!isReadyToRun(pending)) continue;
    clearInterrupt();
    runner.run(std::exchange(pending, {}));
  }
}

}  // namespace cerium::cli
