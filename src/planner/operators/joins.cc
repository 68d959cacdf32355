#include "planner/operators/joins.h"

#include <fmt/format.h>

namespace cerium {

bool tracksBuildMatches(JoinType type, BuildSide side) {
  if (isInnerLike(type)) return false;
  if (type == JoinType::kFullOuter) return true;
  return (type == JoinType::kRightOuter) == (side == BuildSide::kRight);
}

AttributeSet BaseJoinExec::producedAttributes() const {
  return exists ? AttributeSet({exists}) : AttributeSet();
}

Partitioning BaseJoinExec::outputPartitioning() const {
  if (!tracksBuildMatches(joinType, buildSide)) return streamedPlan()->outputPartitioning();
  if (joinType == JoinType::kFullOuter || !is<ShuffledHashJoinExec>()) return {};
  return buildPlan()->outputPartitioning();
}

std::vector<Distribution> BaseJoinExec::requiredChildDistribution() const {
  std::vector<Distribution> required(2);
  required[buildsLeft() ? 0 : 1] = {Distribution::Kind::kBroadcast, buildKeys()};
  return required;
}

std::optional<Attributes> BaseJoinExec::computeOutput() const {
  return joinOutput(joinType, left->output(), right->output(), exists);
}

std::string BaseJoinExec::argString() const {
  const std::string type = toString(joinType, exists);
  const std::string_view side = buildsLeft() ? "BuildLeft" : "BuildRight";
  const std::string rest = condition ? ", " + condition->toString() : "";
  if (keys.left.empty()) return fmt::format("{}, {}{}", side, type, rest);
  return fmt::format("{}, {}, {}, {}{}{}", formatList(keys.left), formatList(keys.right), type,
                     side, rest,
                     is<BroadcastHashJoinExec>() ? fmt::format(", {}", keys.nullAware) : "");
}

std::vector<Distribution> ShuffledHashJoinExec::requiredChildDistribution() const {
  return {{Distribution::Kind::kClustered, keys.left},
          {Distribution::Kind::kClustered, keys.right}};
}

}  // namespace cerium
