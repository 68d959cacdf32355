#include "cli/program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "base/large_stack.h"
#include "base/log.h"
#include "base/settings.h"
#include "base/static_settings.h"
#include "catalyst/catalog/hive_serde.h"
#include "cli/run_command.h"
#include "cli/serve_command.h"
#include "cli/sql_command.h"
#include "cli/startup_settings.h"

namespace cerium::cli {
namespace {

constexpr size_t kMaxThreads = 1024;
constexpr const char* kClusterGroup = "Options of spark-submit, which have no effect";

/// What every command takes.
struct EngineOptions {
  SharedState::Options shared;
  StartupSettings settings;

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

void addSettingOption(CLI::App& command, const std::string& names, std::vector<std::string>& values,
                      const std::string& description) {
  command.add_option(names, values, description + ". May be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->check(checkSetting);
}

CLI::App& addCommand(CLI::App& program, const std::string& name, const std::string& description,
                     EngineOptions& options) {
  CLI::App& command = *program.add_subcommand(name, description);
  addSettingOption(command, "-c,--conf", options.settings.conf, "A setting, by Spark's name");
  command
      .add_option("--properties-file", options.settings.propertiesFile,
                  "A file of settings, such as spark-defaults.conf")
      ->type_name("FILE")
      ->take_last();
  command
      .add_option("--spark-defaults", options.settings.sparkDefaults,
                  "3.5 gives that release's defaults, with ANSI mode off")
      ->type_name("VERSION");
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

/// Those of spark-sql, and those for the forms of input and output.
void addSqlOptions(CLI::App& sql, SqlOptions& options, StartupSettings& settings) {
  using enum OutputFormat;
  static const std::map<std::string, OutputFormat> kFormats = {
      {"table", kTable}, {"tsv", kTsv}, {"csv", kCsv}, {"json", kJson}};

  sql.set_help_flag("-h,-H,--help", "Print this help and exit");
  CLI::Option* text = sql.add_option("-e", options.text, "Statements to run")->type_name("SQL");
  sql.add_option("-f", options.file, "A file of statements")->type_name("FILE")->excludes(text);
  sql.add_option("-i", options.initFiles, "A file of statements to run first. May be repeated")
      ->type_name("FILE")
      ->allow_extra_args(false);
  sql.add_option("--database", options.database, "The database to start in")->type_name("NAME");
  addSettingOption(sql, "-d,--define,--hivevar", settings.variables, "A variable, for ${KEY}");
  addSettingOption(sql, "--hiveconf", settings.hiveConf, "A setting or a variable");
  sql.add_option("--name", settings.name, "Sets spark.app.name")->type_name("NAME")->take_last();
  sql.add_flag("-S,--silent", options.script.silent, "Show no times and no progress");
  sql.add_flag("-v,--verbose", options.script.verbose, "Echo each statement, and show its time");
  sql.add_option_function<std::string>(
         "--format", [&](const std::string& name) { options.script.format = kFormats.at(name); },
         "By default, table on a terminal and tsv otherwise")
      ->type_name("NAME")
      ->transform(CLI::IsMember(kFormats, CLI::ignore_case));
  sql.add_option("--encoding", options.script.encoding, "Of scripts that are not UTF-8 or UTF-16")
      ->type_name("NAME");
}

void addServeOptions(CLI::App& serve, ServeOptions& options) {
  CLI::Option* host =
      serve
          .add_option("--host", options.server.host,
                      "The address to listen on. Whoever reaches it can read your files")
          ->type_name("ADDRESS")
          ->capture_default_str();
  CLI::Option* port = serve.add_option("--port", options.server.port, "0 picks a free one")
                          ->type_name("N")
                          ->capture_default_str();
  // The empty group hides these two, which are for the private engine of a job.
  serve.add_option("--socket", options.server.socket)->group("")->excludes(host, port);
  serve.add_flag("--until-end-of-input", options.untilEndOfInput)->group("");
}

void addClusterOptions(CLI::App& sql) {
  for (const char* name : {"--master",
                           "--deploy-mode",
                           "--queue",
                           "--num-executors",
                           "--executor-memory",
                           "--executor-cores",
                           "--total-executor-cores",
                           "--driver-memory",
                           "--driver-cores",
                           "--driver-java-options",
                           "--driver-class-path",
                           "--driver-library-path",
                           "--jars",
                           "--packages",
                           "--exclude-packages",
                           "--repositories",
                           "--files",
                           "--py-files",
                           "--archives",
                           "--proxy-user",
                           "--principal",
                           "--keytab"}) {
    sql.add_option(name)->type_name("VALUE")->take_last()->group(kClusterGroup);
  }
  for (const char* name : {"--supervise", "--load-spark-defaults"}) {
    sql.add_flag(name)->group(kClusterGroup);
  }
}

void reportClusterOptions(const CLI::App& sql) {
  std::vector<std::string> names;
  for (const CLI::Option* option : sql.get_options()) {
    if (option->get_group() != kClusterGroup || option->empty()) continue;
    if (!namesOnlyBuiltInLibraries(option->results().back())) names.push_back(option->get_name());
  }
  if (names.empty()) return;
  logWarning(fmt::format(
      "{} {} no effect. Cerium runs on this machine with no JVM, within --threads and --memory.",
      fmt::join(names, ", "), names.size() == 1 ? "has" : "have"));
}

/// In the order that CLI11 takes. Hive's long options may be written with one dash.
std::vector<std::string> reversedArguments(int argc, char** argv) {
  constexpr std::array kWithOneDash = {"-hiveconf", "-hivevar", "-define", "-database"};
  std::vector<std::string> arguments;
  for (int i = argc - 1; i > 0; --i) {
    std::string& argument = arguments.emplace_back(argv[i]);
    if (std::ranges::contains(kWithOneDash, argument)) argument.insert(0, "-");
  }
  return arguments;
}

int run(int argc, char** argv) {
  CLI::App program("Cerium runs Spark SQL without a JVM.", "cerium");
  program.set_version_flag("--version", "cerium " CERIUM_VERSION);
  program.require_subcommand(1);
  EngineOptions engine;

  int status = EXIT_SUCCESS;
  SqlOptions sqlOptions;
  CLI::App& sql = addCommand(program, "sql", "Run SQL statements, or start a shell", engine);
  addSqlOptions(sql, sqlOptions, engine.settings);
  addClusterOptions(sql);
  sql.callback([&] {
    reportClusterOptions(sql);
    SqlConf conf = engine.settings.toConf();
    // As spark-sql does.
    if (!conf.all().contains(kCatalogImplementation.key))
      conf.set(kCatalogImplementation.key, "hive");
    status = runSql(*Session::create(engine.start(), std::move(conf)), sqlOptions);
  });

  ServeOptions serveOptions;
  CLI::App& serve = addCommand(program, "serve", "Serve Spark Connect clients", engine);
  addServeOptions(serve, serveOptions);
  serve.callback([&] { runServe(engine.start(), engine.settings.toConf(), serveOptions); });

  // Listed for the help alone: its arguments are Python's to parse.
  program.add_subcommand("run", "Run a PySpark job, as spark-submit does");

  try {
    program.parse(reversedArguments(argc, argv));
  } catch (const CLI::ParseError& error) {
    return program.exit(error);
  }
  return status;
}

}  // namespace

int runProgram(int argc, char** argv) {
  int status = EXIT_FAILURE;
  try {
    if (argc > 1 && std::string_view(argv[1]) == "run")
      execJobRunner(std::span(argv + 1, argc - 1));
    runOnLargeStack([&] { status = run(argc, argv); });
  } catch (const std::exception& error) {
    fmt::println(stderr, "{}", error.what());
  }
  return status;
}

}  // namespace cerium::cli
