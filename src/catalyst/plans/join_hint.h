#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace cerium {

enum class JoinStrategyHint : uint8_t { kBroadcast, kMerge, kShuffleHash, kShuffleReplicateNl };

/// The strategy that a hint of this name asks for, under any of its aliases and in any case.
std::optional<JoinStrategyHint> joinStrategyOf(std::string_view hintName);

/// `(strategy=broadcast)`
std::string toString(JoinStrategyHint strategy);

/// What the query asks of each side of a join.
struct JoinHint {
  std::optional<JoinStrategyHint> leftHint;
  std::optional<JoinStrategyHint> rightHint;
  auto fields(this auto& self) { return std::tie(self.leftHint, self.rightHint); }

  bool isEmpty() const { return !leftHint && !rightHint; }
  /// What follows the condition in a join's line: `, leftHint=(strategy=broadcast)`.
  std::string suffix() const;
};

}  // namespace cerium
