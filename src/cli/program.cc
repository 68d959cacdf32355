#include "cli/program.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "base/large_stack.h"
#include "base/settings.h"
#include "cli/serve_command.h"
#include "cli/sql_command.h"

namespace cerium::cli {
namespace {

constexpr size_t kMaxThreads = 1024;

/// What every command takes.
struct EngineOptions {
  SharedState::Options shared;
  std::vector<std::string> settings;

  SqlConf conf() const {
    SqlConf conf;
    for (const std::string_view setting : settings) {
      const size_t equals = setting.find('=');
      conf.set(setting.substr(0, equals), setting.substr(equals + 1));
    }
    return conf;
  }

  std::shared_ptr<SharedState> start() const { return std::make_shared<SharedState>(shared); }
};

/// CLI11's validators return what is wrong, or nothing.
std::string checkSetting(const std::string& text) {
  return text.contains('=') && !text.starts_with('=') ? "" : "Expected KEY=VALUE, not " + text;
}

std::string convertToBytes(std::string& text) {
  const std::optional<int64_t> bytes = parseByteSize(text);
  if (bytes <= 0) return "Expected a size such as 512m or 4g, not " + text;
  text = std::to_string(*bytes);
  return "";
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& description,
                     EngineOptions& options) {
  CLI::App& command = *program.add_subcommand(name, description);
  command.add_option("-c,--conf", options.settings, "A setting, by Spark's name. May be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->check(checkSetting);
  command.add_option("--threads", options.shared.threads, "By default, one for each core")
      ->type_name("N")
      ->check(CLI::Range(size_t{1}, kMaxThreads).description(""));
  command
      .add_option(
          "--memory", options.shared.memoryLimit,
          "The limit for all queries together, such as 4g. By default, 80% of the machine's")
      ->type_name("SIZE")
      ->transform(CLI::Validator(convertToBytes, ""));
  return command;
}

int run(int argc, char** argv) {
  CLI::App program("Cerium runs Spark SQL without a JVM.", "cerium");
  program.set_version_flag("--version", "cerium " CERIUM_VERSION);
  program.require_subcommand(1);
  EngineOptions engine;

  SqlOptions sqlOptions;
  CLI::App& sql = addCommand(program, "sql", "Run SQL statements, or start a shell", engine);
  CLI::Option* text = sql.add_option("-e", sqlOptions.text, "Statements to run")->type_name("SQL");
  sql.add_option("-f", sqlOptions.file, "A file of statements")->type_name("FILE")->excludes(text);
  sql.callback([&] { runSql(*Session::create(engine.start(), engine.conf()), sqlOptions); });

  connect::Server::Options serveOptions;
  CLI::App& serve = addCommand(program, "serve", "Serve Spark Connect clients", engine);
  serve
      .add_option("--host", serveOptions.host,
                  "The address to listen on. Whoever reaches it can read your files")
      ->type_name("ADDRESS")
      ->capture_default_str();
  serve.add_option("--port", serveOptions.port, "0 picks a free one")
      ->type_name("N")
      ->capture_default_str();
  serve.callback([&] { runServe(engine.start(), engine.conf(), serveOptions); });

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error);
  }
  return EXIT_SUCCESS;
}

}  // namespace

int runProgram(int argc, char** argv) {
  int status = EXIT_FAILURE;
  try {
    runOnLargeStack([&] { status = run(argc, argv); });
  } catch (const std::exception& error) {
    fmt::println(stderr, "{}", error.what());
  }
  return status;
}

}  // namespace cerium::cli
