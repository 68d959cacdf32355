#include "cli/result_printer.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "session/hive_result.h"

namespace cerium::cli {
namespace {

size_t countCharacters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// Takes the columns' widths from the first rows, so that a long result need not be held.
class TablePrinter {
 public:
  explicit TablePrinter(Schema schema) : schema_(std::move(schema)), widths_(schema_.size()) {
    TextRow names;
    for (const StructField& column : schema_) names.push_back(column.name);
    hold(names);
  }

  void add(const TextRow& row) {
    if (++numRows_ <= kRowsMeasured) {
      hold(row);
      return;
    }
    printHeld();
    printRow(row);
  }

  void finish() {
    printHeld();
    printRule();
    fmt::println("{} {}", numRows_, numRows_ == 1 ? "row" : "rows");
  }

 private:
  static constexpr size_t kRowsMeasured = 10'000;

  void hold(const TextRow& row) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths_[i] = std::max(widths_[i], countCharacters(row[i]));
    }
    held_.push_back(row);
  }

  void printHeld() {
    if (held_.empty()) return;
    printRule();
    printRow(held_.front());
    printRule();
    for (size_t i = 1; i < held_.size(); ++i) printRow(held_[i]);
    held_.clear();
  }

  void printRule() const {
    for (const size_t width : widths_) fmt::print("+{}", std::string(width + 2, '-'));
    fmt::println("+");
  }

  void printRow(const TextRow& row) const {
    for (size_t i = 0; i < row.size(); ++i) {
      if (schema_[i].type.isNumeric()) {
        fmt::print("| {:>{}} ", row[i], widths_[i]);
      } else {
        fmt::print("| {:<{}} ", row[i], widths_[i]);
      }
    }
    fmt::println("|");
  }

  Schema schema_;
  std::vector<size_t> widths_;
  /// The names of the columns, then the rows that were not yet printed.
  std::vector<TextRow> held_;
  size_t numRows_ = 0;
};

}  // namespace

void printResult(QueryExecution& execution) {
  const Schema schema = execution.schema();
  if (execution.isCommand() && schema.empty()) return;
  if (isatty(STDOUT_FILENO) != 0 && !execution.logical()->is<ExplainCommand>()) {
    TablePrinter table(schema);
    forEachTextRow(execution, [&](const TextRow& row) { table.add(row); });
    table.finish();
  } else {
    forEachHiveLine(execution, [](const std::string& line) { fmt::println("{}", line); });
  }
  if (std::fflush(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "Cannot write the result");
  }
}

}  // namespace cerium::cli
