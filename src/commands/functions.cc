// CREATE, DROP, REFRESH, SHOW and DESCRIBE of functions, and ADD and LIST of their resources.

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <filesystem>
#include <ranges>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/function_directory.h"
#include "catalyst/catalog/function_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/plans/function_commands.h"
#include "commands/function_usage.h"
#include "commands/listing.h"
#include "sources/file_listing.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

bool namesBuiltInFunction(const NameParts& name, const Catalog& catalog) {
  return name.size() == 1 &&
         functionDirectory(catalog.functions()).contains(absl::AsciiStrToLower(name.front()));
}

/// Nothing if there is none. Raises if the name means a built-in or a temporary function.
std::optional<CatalogFunction> findStoredFunction(const NameParts& name, std::string_view command,
                                                  const Catalog& catalog) {
  const bool isBuiltIn = namesBuiltInFunction(name, catalog);
  std::optional<CatalogFunction> function = catalog.findUserFunction(name, isBuiltIn);
  if (isBuiltIn || (function && function->database.empty())) {
    throw errors::expectedStoredFunction(name.front(), command);
  }
  return function;
}

/// A URL stays as it is. The `#name` after an archive is no part of its path.
std::string resourceUri(const std::string& type, const std::string& path, bool mustExist) {
  if (!isLocalPath(path)) return path;
  const size_t fragment = type == "archive" ? std::min(path.find('#'), path.size()) : path.size();
  const std::string file = qualifyPath(path.substr(0, fragment));
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (mustExist && !std::filesystem::exists(status)) throw errors::pathNotFound(file);
  return fmt::format("file:{}{}{}", file, std::filesystem::is_directory(status) ? "/" : "",
                     path.substr(fragment));
}

CommandRows createFunction(const CreateFunction& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  CatalogFunction function = *command.definition;
  if (!command.isTemp) {
    const TableCatalogPtr owner = catalog.catalogManager()->resolveIdentifier(command.name).catalog;
    if (!isSessionCatalog(*owner)) throw errors::missingCatalogAbility(*owner, "CREATE_FUNCTION");
    const TableIdentifier name = catalog.qualify(command.name);
    function.database = name.database;
    function.name = name.table;
    if (catalog.external().createFunction(function, command.replace) || command.ifNotExists) {
      return {};
    }
    throw errors::functionAlreadyExists(function);
  }
  function.name = command.name.front();
  SessionResources& session = catalog.state().resources();
  if ((!command.replace && namesBuiltInFunction(command.name, catalog)) ||
      !session.addFunction(function, command.replace)) {
    throw errors::functionAlreadyExists(function);
  }
  for (const auto& [type, path] : function.resources) {
    session.add({type, resourceUri(type, path, false)});
  }
  return {};
}

CommandRows dropFunction(const DropFunction& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  if (command.isTemp) {
    const std::string& name = command.name.front();
    if (namesBuiltInFunction(command.name, catalog)) throw errors::cannotDropBuiltInFunction(name);
    if (catalog.state().resources().dropFunction(name) || command.ifExists) return {};
    throw errors::temporaryFunctionNotFound(name);
  }
  if (const auto function = findStoredFunction(command.name, "DROP FUNCTION", catalog)) {
    catalog.external().dropFunction(function->database, function->name);
  } else if (!command.ifExists) {
    throw errors::unresolvedRoutine(command.name, {});
  }
  return {};
}

/// Functions are read from the catalog at each use, so there is nothing to bring up to date.
CommandRows refreshFunction(const RefreshFunction& command, CommandContext& context) {
  if (findStoredFunction(command.name, "REFRESH FUNCTION", context.catalog())) return {};
  throw errors::unresolvedRoutine(command.name, {});
}

CommandRows showFunctions(const ShowFunctions& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const std::string database = databaseNamed(command.database, catalog);
  catalog.external().getDatabase(database);
  return functionRows(command, database, catalog);
}

/// `a + b` for an operator, and otherwise `name(a, b)`.
std::string usageOf(std::string_view name, std::string_view parameters) {
  if (name == "case") return fmt::format("CASE {}", parameters);
  if (absl::ascii_isalpha(name.front())) return fmt::format("{}({})", name, parameters);
  const size_t comma = parameters.find(',');
  if (comma == std::string_view::npos) return fmt::format("{} {}", name, parameters);
  return fmt::format("{} {}{}", parameters.substr(0, comma), name, parameters.substr(comma + 1));
}

CommandRows describeUserFunction(const CatalogFunction& function, bool isExtended) {
  CommandRows rows{textRow({"Function: " + qualifiedNameOf(function)}),
                   textRow({"Class: " + function.className}), textRow({"Usage: N/A."})};
  if (isExtended) {
    // Scripts compare this row with Spark's, word for word.
    rows.push_back(textRow(
        {fmt::format("Extended Usage:\n    No example/argument for {}.\n", function.name)}));
  }
  return rows;
}

CommandRows describeFunction(const DescribeFunction& command, CommandContext& context) {
  const Catalog& catalog = context.catalog();
  const auto directory = functionDirectory(catalog.functions());
  const auto found = directory.find(absl::AsciiStrToLower(command.name.front()));
  const bool isBuiltIn = command.name.size() == 1 && found != directory.end();
  if (const auto function = catalog.findUserFunction(command.name, isBuiltIn)) {
    return describeUserFunction(*function, command.isExtended);
  }
  if (!isBuiltIn) {
    throw errors::unresolvedRoutine(command.name, {std::from_range, std::views::keys(directory)});
  }
  const auto& [name, info] = *found;
  CommandRows rows{textRow({"Function: " + name}),
                   textRow({"Usage: " + functionUsage(name, info)})};
  if (command.isExtended) {
    rows.push_back(textRow({fmt::format("Family: {}", info.family)}));
    if (!info.aliasOf.empty()) rows.push_back(textRow({fmt::format("Alias of: {}", info.aliasOf)}));
  }
  return rows;
}

/// As in Spark, a jar that is missing does not stop a script, and a file or an archive does.
CommandRows addResources(const AddResourcesCommand& command, CommandContext& context) {
  for (const std::string& path : command.paths) {
    context.catalog().state().resources().add(
        {command.type, resourceUri(command.type, path, command.type != "jar")});
  }
  return {};
}

/// A jar is known by the name of its file alone.
CommandRows listResources(const ListResourcesCommand& command, CommandContext& context) {
  CommandRows rows;
  for (const std::string& uri : context.catalog().state().resources().uris(command.type)) {
    const auto names = [&](const std::string& path) {
      if (command.type != "jar") return resourceUri(command.type, path, false) == uri;
      return std::filesystem::path(path).filename() == std::filesystem::path(uri).filename();
    };
    if (command.paths.empty() || std::ranges::any_of(command.paths, names)) {
      rows.push_back(textRow({uri}));
    }
  }
  return rows;
}

}  // namespace

CommandRows functionRows(const ShowFunctions& command, const std::string& database,
                         const Catalog& catalog) {
  NamePattern pattern(command.pattern);
  const auto builtIn = functionDirectory(catalog.functions());
  std::set<std::string> names;
  for (const std::string& name : std::views::keys(builtIn)) {
    if (command.systemScope && pattern.matches(name)) names.insert(name);
  }
  if (command.userScope) {
    for (const std::string& name : catalog.state().resources().functionNames()) {
      if (!builtIn.contains(name) && pattern.matches(name)) names.insert(name);
    }
    for (const std::string& name : catalog.external().listFunctions(database)) {
      if (pattern.matches(name))
        names.insert(qualifiedNameOf({.database = database, .name = name}));
    }
  }
  CommandRows rows;
  for (const std::string& name : names) rows.push_back(textRow({name}));
  return rows;
}

std::string functionUsage(std::string_view name, const ExpressionInfo& info) {
  return fmt::format("{} - {}", usageOf(name, info.parameters), info.doc);
}

std::vector<RunnableCommand> functionCommands() {
  return {RunnableCommand(createFunction),   RunnableCommand(dropFunction),
          RunnableCommand(refreshFunction),  RunnableCommand(showFunctions),
          RunnableCommand(describeFunction), RunnableCommand(addResources),
          RunnableCommand(listResources)};
}

}  // namespace cerium
