#include "cli/completion.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>

#include "base/settings.h"
#include "catalog/catalog.h"
#include "catalyst/analysis/function_directory.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/parser/lexer.h"
#include "catalyst/parser/parser.h"
#include "session/hive_result.h"
#include "types/quoting.h"

namespace cerium::cli {
namespace {

constexpr std::array kWordsBeforeDatabase = {"USE", "DATABASE", "SCHEMA", "NAMESPACE"};
constexpr std::array kWordsBeforeTable = {"FROM", "JOIN",      "INTO",     "TABLE",     "VIEW",
                                          "DESC", "OVERWRITE", "DESCRIBE", "PARTITIONS"};

bool isPartOfName(char byte) {
  return !absl::ascii_isascii(byte) || absl::ascii_isalnum(byte) || byte == '_' || byte == '.';
}

/// Gathers the words that start as the typed one does.
class Completer {
 public:
  Completer(Session& session, std::string_view typed)
      : session_(session),
        conf_(session.conf()),
        catalog_(session.catalogState(), conf_, session.sharedState().threads()),
        typed_(typed) {}

  Completions result() const { return {std::string(typed_), {words_.begin(), words_.end()}}; }

  void addSettings() {
    for (const Setting& setting : allSettings()) add(setting.key);
    for (const auto& [key, value] : conf_.all()) add(key);
  }

  /// In the case of the letter that was typed last.
  void addKeywords() {
    const bool isLower = !typed_.empty() && absl::ascii_islower(typed_.back());
    forEachTextRow(*session_.sql("SELECT keyword FROM sql_keywords()"), [&](const TextRow& row) {
      add(isLower ? absl::AsciiStrToLower(row[0]) : row[0]);
    });
    for (const auto& [name, info] : functionDirectory(catalog_.functions())) {
      add(isLower ? name : absl::AsciiStrToUpper(name));
    }
  }

  void addDatabases() {
    for (const std::string& name : catalog_.external().listDatabases()) add(name);
  }

  void addTables() {
    for (const std::string& name : catalog_.relationNames()) add(quoteIfNeeded(name));
  }

  void addTablesOf(const std::string& database) {
    if (database == kGlobalTempDatabase) {
      for (const TableIdentifier& view : catalog_.state().tempViews(database).names()) {
        add(quoteIfNeeded(view.table));
      }
    } else if (catalog_.external().findDatabase(database)) {
      for (const CatalogTable& table : catalog_.external().listTables(database)) {
        add(table.identifier.table);
      }
    }
  }

  /// Of each table that a statement names or, with a qualifier, of the one with that name or alias.
  void addColumns(const Origin& statement, std::string_view qualifier) {
    const std::vector<Token> tokens = tokenize(statement);
    const auto nameAt = [&](size_t index) {
      const Token& token = tokens[std::min(index, tokens.size() - 1)];
      const uint32_t quotes = token.kind == TokenKind::kBackquoted ? 1 : 0;
      return statement.sqlText->substr(token.start + quotes,
                                       token.stop - token.start - (2 * quotes));
    };
    for (size_t i = 1; i + 1 < tokens.size(); ++i) {
      const std::string& before = tokens[i - 1].spelling;
      if (before != "," && !std::ranges::contains(kWordsBeforeTable, before)) continue;
      NameParts name = {nameAt(i)};
      size_t next = i + 1;
      if (tokens[next].spelling == "." && next + 2 < tokens.size()) {
        name.push_back(nameAt(next + 1));
        next += 2;
      }
      const std::string alias = nameAt(tokens[next].spelling == "AS" ? next + 1 : next);
      if (qualifier.empty() || absl::EqualsIgnoreCase(qualifier, name.back()) ||
          absl::EqualsIgnoreCase(qualifier, alias)) {
        addColumnsOf(name);
      }
    }
  }

 private:
  void addColumnsOf(const NameParts& name) {
    CatalogTablePtr table = catalog_.findTempView(name);
    if (const auto v2Name = table ? std::nullopt : asV2Name(name, catalog_)) {
      const TablePtr source = catalog_.catalogManager()->loadTable(*v2Name);
      if (!source) return;
      for (const StructField& column : source->schema()) add(quoteIfNeeded(column.name));
      return;
    }
    if (!table) table = catalog_.findTable(catalog_.qualify(name));
    if (!table) return;
    for (const CatalogColumn& column : table->columns) add(quoteIfNeeded(column.name));
  }

  void add(std::string_view word) {
    if (absl::StartsWithIgnoreCase(word.substr(word.starts_with('`') ? 1 : 0), typed_)) {
      words_.emplace(word);
    }
  }

  struct IgnoringCase {
    bool operator()(std::string_view left, std::string_view right) const {
      return std::ranges::lexicographical_compare(left, right, {}, absl::ascii_tolower,
                                                  absl::ascii_tolower);
    }
  };

  Session& session_;
  SqlConf conf_;
  Catalog catalog_;
  std::string_view typed_;
  std::set<std::string, IgnoringCase> words_;
};

/// The statement that holds the place, or else the whole text.
Origin statementAround(const std::string& text, size_t place) {
  for (const Origin& statement : splitStatements(text)) {
    if (statement.stop >= place) return statement;
  }
  return wholeText(text);
}

}  // namespace

Completions complete(Session& session, std::string_view beforeCursor,
                     std::string_view afterCursor) try {
  size_t start = beforeCursor.size();
  while (start > 0 && isPartOfName(beforeCursor[start - 1])) --start;
  const std::string_view name = beforeCursor.substr(start);
  const std::vector<Token> tokens = tokenize(wholeText(std::string(beforeCursor.substr(0, start))));
  const std::string previous = tokens.size() > 1 ? tokens[tokens.size() - 2].spelling : "";
  if (previous == "SET" || previous == "RESET") {
    Completer completer(session, name);
    completer.addSettings();
    return completer.result();
  }

  const NameParts parts = absl::StrSplit(name, '.');
  const Origin statement = statementAround(std::string(beforeCursor).append(afterCursor), start);
  Completer completer(session, parts.back());
  if (parts.size() > 1) {
    completer.addTablesOf(absl::AsciiStrToLower(parts[parts.size() - 2]));
    completer.addColumns(statement, parts[parts.size() - 2]);
  } else if (std::ranges::contains(kWordsBeforeDatabase, previous)) {
    completer.addDatabases();
  } else if (std::ranges::contains(kWordsBeforeTable, previous)) {
    completer.addTables();
    completer.addDatabases();
  } else {
    completer.addColumns(statement, "");
    completer.addKeywords();
  }
  if (parts.size() == 1 && completer.result().words.empty()) completer.addKeywords();
  return completer.result();
} catch (const Error&) {
  return {};  // The statement reports a catalog that cannot be read, when it runs.
}

}  // namespace cerium::cli
