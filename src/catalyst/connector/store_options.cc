#include "catalyst/connector/store_options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/strip.h>

namespace cerium {
namespace {

Properties storeOptionsAfter(std::string_view prefix, const Properties& properties) {
  Properties options;
  for (const auto& [key, value] : properties) {
    std::string_view name = key;
    if (absl::ConsumePrefix(&name, prefix) && isStoreOption(name)) {
      options[absl::AsciiStrToLower(name)] = value;
    }
  }
  return options;
}

}  // namespace

bool isStoreOption(std::string_view key) { return absl::StartsWithIgnoreCase(key, "fs.s3a."); }

Properties storeOptionsOf(const Properties& options) { return storeOptionsAfter("", options); }

Properties storeOptionsOf(const TableInfo& info) {
  return storeOptionsAfter("option.", info.properties);
}

void addStoreOptions(const Properties& options, Properties& properties) {
  for (const auto& [key, value] : storeOptionsOf(options))
    properties.emplace("option." + key, value);
}

}  // namespace cerium
