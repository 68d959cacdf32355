#include "catalyst/plans/time_travel.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::vector<RelationTimeTravel::Option> RelationTimeTravel::optionsOf(const Properties& options) {
  std::vector<Option> entries;
  for (const auto& [key, value] : options) entries.push_back({absl::AsciiStrToLower(key), value});
  return entries;
}

std::string RelationTimeTravel::argString() const {
  std::string name = fmt::format("[{}]", fmt::join(multipartIdentifier, ", "));
  if (!travels()) return name;
  return fmt::format("{}, {}", name, timestamp ? timestamp->toString() : *version);
}

}  // namespace cerium
