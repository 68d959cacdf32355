// Runs the files in tests/sql, whose format its README describes.

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "catalog/folders.h"
#include "session/hive_result.h"
#include "session/session.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAnswerPrefix = "-->";

/// A statement with the comments before it, and the lines that answer it.
struct Case {
  int line = 0;
  std::string text;
  std::string answer;
};

std::vector<Case> readCases(const fs::path& path) {
  std::vector<Case> cases;
  std::ifstream file(path);
  bool ended = true;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    if (line.starts_with(kAnswerPrefix) && !cases.empty()) {
      cases.back().answer += line + '\n';
      continue;
    }
    if (ended) cases.emplace_back();
    cases.back().text += line + '\n';
    cases.back().line = number;
    ended = line.ends_with(';') && !line.starts_with("--");
  }
  return cases;
}

/// Whether ORDER BY stands outside all parentheses.
bool isOrdered(std::string_view text) {
  std::string outermost;
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (depth == 0) outermost += letter;
  }
  return outermost.contains("ORDER BY");
}

std::vector<std::string> resultLines(Session& session, const std::string& text) {
  const std::shared_ptr<QueryExecution> execution = session.sql(text);
  std::vector<std::string> columns;
  for (const StructField& column : execution->schema()) {
    columns.push_back(fmt::format("{}: {}{}", column.name, column.type.simpleString(),
                                  column.nullable ? "" : " not null"));
  }
  if (columns.empty()) return {};
  std::vector<std::string> lines = {fmt::to_string(fmt::join(columns, " | "))};
  forEachTextRow(*execution, [&](const TextRow& row) {
    lines.push_back(fmt::to_string(fmt::join(row, " | ")));
  });
  if (!isOrdered(text)) std::sort(lines.begin() + 1, lines.end());
  return lines;
}

struct Outcome {
  std::string answer;
  std::string errorMessage;
};

Outcome run(Session& session, const std::string& text) {
  Outcome outcome;
  std::vector<std::string> lines;
  try {
    lines = resultLines(session, text);
  } catch (const Error& error) {
    lines = {"error: " + error.condition()};
    outcome.errorMessage = error.what();
  }
  for (const std::string& line : lines) {
    const std::string escaped = absl::StrReplaceAll(line, {{"\n", "\\n"}});
    outcome.answer +=
        absl::StripTrailingAsciiWhitespace(fmt::format("{} {}", kAnswerPrefix, escaped));
    outcome.answer += '\n';
  }
  return outcome;
}

std::shared_ptr<Session> newSession(const fs::path& warehouse) {
  SqlConf conf;
  conf.set(conf::kSessionTimeZone.key, "UTC");
  conf.set(conf::kPlanValidation.key, "true");
  conf.set(conf::kWarehousePath.key, warehouse.native());
  return Session::create(std::make_shared<SharedState>(SharedState::Options{.threads = 3}), conf);
}

std::vector<fs::path> sqlFiles() {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator("tests/sql")) {
    if (entry.path().extension() == ".sql") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

class SqlFile : public testing::TestWithParam<fs::path> {};

TEST_P(SqlFile, GivesTheRecordedAnswers) {
  const bool rewrite = std::getenv("CERIUM_REWRITE") != nullptr;  // NOLINT(concurrency-mt-unsafe)
  const ScratchFolder warehouse(fs::temp_directory_path() / "warehouse");
  const std::shared_ptr<Session> session = newSession(warehouse.path());
  const std::vector<Case> cases = readCases(GetParam());
  ASSERT_FALSE(cases.empty());
  std::string rewritten;
  for (const Case& each : cases) {
    const Outcome outcome = run(*session, each.text);
    rewritten += each.text + outcome.answer;
    if (rewrite || outcome.answer == each.answer) continue;
    ADD_FAILURE_AT(GetParam().c_str(), each.line)
        << absl::StripLeadingAsciiWhitespace(each.text) << "Expected:\n"
        << each.answer << "Got:\n"
        << outcome.answer << outcome.errorMessage;
  }
  if (rewrite) std::ofstream(GetParam()) << rewritten;
}

INSTANTIATE_TEST_SUITE_P(, SqlFile, testing::ValuesIn(sqlFiles()),
                         [](const auto& file) { return file.param.stem().string(); });

}  // namespace
}  // namespace cerium
