#include "catalyst/plans/write_options.h"

#include <absl/strings/match.h>

#include "catalyst/catalog/v2_write_errors.h"

namespace cerium {

std::optional<std::string> WriteOptions::get(std::string_view key) const {
  for (const auto& [name, value] : options) {
    if (absl::EqualsIgnoreCase(name, key)) return value;
  }
  return std::nullopt;
}

std::optional<bool> WriteOptions::getBoolean(std::string_view key) const {
  return get(key).transform([&](const std::string& value) {
    const bool isTrue = absl::EqualsIgnoreCase(value, "true");
    if (isTrue || absl::EqualsIgnoreCase(value, "false")) return isTrue;
    throw errors::invalidWriteOption(key, value, "true or false");
  });
}

void WriteOptions::erase(std::string_view key) {
  std::erase_if(options, [&](const auto& each) { return absl::EqualsIgnoreCase(each.first, key); });
}

bool overwritesDynamically(const WriteOptions& options, const SqlConf& conf) {
  constexpr std::string_view kOption = "partitionOverwriteMode";
  const std::string mode = options.get(kOption).value_or(conf.get(conf::kPartitionOverwriteMode));
  const bool isDynamic = absl::EqualsIgnoreCase(mode, "DYNAMIC");
  if (isDynamic || absl::EqualsIgnoreCase(mode, "STATIC")) return isDynamic;
  throw errors::invalidWriteOption(kOption, mode, "static or dynamic");
}

}  // namespace cerium
