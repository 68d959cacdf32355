#include "catalyst/plans/hints.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include <array>
#include <utility>

namespace cerium {

std::optional<JoinStrategyHint> joinStrategyOf(std::string_view hintName) {
  using enum JoinStrategyHint;
  static constexpr auto kAliases = std::to_array<std::pair<std::string_view, JoinStrategyHint>>({
      {"BROADCAST", kBroadcast},
      {"BROADCASTJOIN", kBroadcast},
      {"MAPJOIN", kBroadcast},
      {"MERGE", kMerge},
      {"MERGEJOIN", kMerge},
      {"SHUFFLE_MERGE", kMerge},
      {"SHUFFLE_HASH", kShuffleHash},
      {"SHUFFLE_REPLICATE_NL", kShuffleReplicateNl},
  });
  for (const auto& [alias, strategy] : kAliases) {
    if (absl::EqualsIgnoreCase(alias, hintName)) return strategy;
  }
  return std::nullopt;
}

std::string toString(JoinStrategyHint strategy) {
  constexpr std::array kNames = {"broadcast", "merge", "shuffle_hash", "shuffle_replicate_nl"};
  return fmt::format("(strategy={})", kNames.at(std::to_underlying(strategy)));
}

std::string JoinHint::suffix() const {
  return (leftHint ? ", leftHint=" + toString(*leftHint) : "") +
         (rightHint ? ", rightHint=" + toString(*rightHint) : "");
}

std::string UnresolvedHint::argString() const {
  return parameters.empty() ? name : name + ", " + formatList(parameters);
}

}  // namespace cerium
