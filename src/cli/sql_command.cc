#include "cli/sql_command.h"

#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <system_error>

#include "catalyst/parser/parser.h"
#include "cli/result_printer.h"

namespace cerium::cli {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";

void runScript(Session& session, std::string_view script) {
  for (const Origin& statement :
       splitStatements(std::string(absl::StripPrefix(script, kByteOrderMark)))) {
    printResult(*session.sql(statement));
  }
}

/// Its lines end in LF, however they were saved.
std::string readScript(std::istream& input, std::string_view name) {
  std::string script;
  for (std::string line; std::getline(input, line);) {
    script += absl::StripSuffix(line, "\r");
    script += '\n';
  }
  if (!input.eof()) {
    throw std::system_error(errno, std::generic_category(), fmt::format("Cannot read {}", name));
  }
  return script;
}

bool promptForLine(std::string_view prompt, std::string& line) {
  fmt::print(stderr, "{}", prompt);
  return static_cast<bool>(std::getline(std::cin, line));
}

void runShell(Session& session) {
  fmt::println(stderr, "End each statement with a semicolon. Leave with exit; or Ctrl-D.");
  std::string pending;
  for (std::string line; promptForLine(pending.empty() ? "cerium> " : "      > ", line);) {
    if (pending.empty() && (line == "exit;" || line == "quit;")) return;
    pending += line + '\n';
    if (!endsStatement(pending) && !splitStatements(pending).empty()) continue;
    try {
      runScript(session, std::exchange(pending, {}));
    } catch (const Error& error) {
      fmt::println(stderr, "{}", error.what());
    }
  }
  fmt::println(stderr, "");
}

}  // namespace

void runSql(Session& session, const SqlOptions& options) {
  std::signal(SIGPIPE, SIG_DFL);  // A reader that has seen enough ends the program quietly.
  if (options.text) {
    runScript(session, *options.text);
  } else if (options.file) {
    std::ifstream file(*options.file);
    runScript(session, readScript(file, *options.file));
  } else if (isatty(STDIN_FILENO) != 0) {
    runShell(session);
  } else {
    runScript(session, readScript(std::cin, "standard input"));
  }
}

}  // namespace cerium::cli
