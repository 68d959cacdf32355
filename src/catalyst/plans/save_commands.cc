#include "catalyst/plans/save_commands.h"

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <utility>

namespace cerium {
namespace {

/// A plan has no settings, so this is the default of `spark.redaction.regex`, with keys of any
/// kind.
bool namesSecret(std::string_view key) {
  constexpr std::array kWords = {"secret", "password", "token", "accesskey", ".key"};
  return std::ranges::any_of(
      kWords, [&](const char* word) { return absl::StrContainsIgnoreCase(key, word); });
}

std::string describeStorage(const CatalogTable& definition) {
  std::vector<std::string> options;
  for (const auto& [key, value] : definition.options) {
    options.push_back(fmt::format("{}={}", key, namesSecret(key) ? "*********(redacted)" : value));
  }
  const std::string properties =
      options.empty() ? "" : fmt::format(", Storage Properties: [{}]", fmt::join(options, ", "));
  return fmt::format("Storage(Location: {}{}), {}", definition.location, properties,
                     definition.provider);
}

}  // namespace

std::string_view nameOfSaveMode(SaveMode mode) {
  constexpr std::array kNames = {"ErrorIfExists", "Append", "Overwrite", "Ignore"};
  return kNames.at(std::to_underlying(mode));
}

std::string InsertIntoDir::argString() const { return describeStorage(*definition); }

std::string SaveIntoDataSourceCommand::argString() const {
  return fmt::format("{}, [{}], {}", describeStorage(*definition),
                     fmt::join(definition->partitionColumnNames, ", "), nameOfSaveMode(mode));
}

std::string SaveAsTableCommand::argString() const {
  return fmt::format("{}, {}", definition->provider, nameOfSaveMode(mode));
}

}  // namespace cerium
