#include "planner/operators/joins.h"

#include <fmt/format.h>

namespace cerium {
namespace {

SortOrders ascendingBy(const Expressions& keys) {
  SortOrders ordering;
  for (const ExprPtr& key : keys) ordering.push_back(make<SortOrder>(key));
  return ordering;
}

}  // namespace

bool tracksBuildMatches(JoinType type, BuildSide side) {
  if (isInnerLike(type)) return false;
  if (type == JoinType::kFullOuter) return true;
  return (type == JoinType::kRightOuter) == (side == BuildSide::kRight);
}

AttributeSet JoinExec::producedAttributes() const {
  return exists ? AttributeSet({exists}) : AttributeSet();
}

std::vector<Distribution> JoinExec::clusteredByKeys() const {
  return {{Distribution::Kind::kClustered, keys.left},
          {Distribution::Kind::kClustered, keys.right}};
}

Partitioning JoinExec::partitioningOfShuffledJoin() const {
  if (joinType == JoinType::kFullOuter) return {};
  if (joinType == JoinType::kRightOuter) return right->outputPartitioning();
  Partitioning partitioning = left->outputPartitioning();
  if (!isInnerLike(joinType) || partitioning.kind != Partitioning::Kind::kHash) return partitioning;
  const Partitioning other = right->outputPartitioning();
  if (other.kind != Partitioning::Kind::kHash) return partitioning;
  std::vector<Expressions> lists = partitioning.keyLists();
  lists.append_range(other.keyLists());
  return partitioning.withKeyLists(std::move(lists));
}

bool JoinExec::sideIsSortedBy(BuildSide side, const SortOrders& required) const {
  const bool isLeft = side == BuildSide::kLeft;
  const Expressions& ownKeys = isLeft ? keys.left : keys.right;
  const Expressions& otherKeys = isLeft ? keys.right : keys.left;
  SortOrders ordering = required;
  for (Ptr<SortOrder>& order : ordering) {
    for (size_t i = 0; i < otherKeys.size() && isInnerLike(joinType); ++i) {
      if (same(order->child, otherKeys[i])) order = &order->withChild(ownKeys[i])->to<SortOrder>();
    }
  }
  return (isLeft ? left : right)->isSortedBy(ordering);
}

Partitioning BaseJoinExec::outputPartitioning() const {
  if (tracksBuildMatches(joinType, buildSide)) return {};
  return streamedPlan()->outputPartitioning();
}

std::vector<Distribution> BaseJoinExec::requiredChildDistribution() const {
  std::vector<Distribution> required(2);
  required[buildsLeft() ? 0 : 1] = {Distribution::Kind::kBroadcast, buildKeys()};
  return required;
}

std::optional<Attributes> JoinExec::computeOutput() const {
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

bool BroadcastHashJoinExec::keepsStreamedOrder() const {
  return isInnerLike(joinType) || (isLeftExistence(joinType) && !buildsLeft());
}

SortOrders BroadcastHashJoinExec::outputOrdering() const {
  return keepsStreamedOrder() ? streamedPlan()->outputOrdering() : SortOrders();
}

bool BroadcastHashJoinExec::isSortedBy(const SortOrders& required) const {
  if (!keepsStreamedOrder()) return required.empty();
  return sideIsSortedBy(buildsLeft() ? BuildSide::kRight : BuildSide::kLeft, required);
}

bool canBeMerged(const Expressions& keys) {
  return std::ranges::all_of(keys,
                             [](const ExprPtr& key) { return key->dataType().isOrderable(); });
}

SortOrders SortMergeJoinExec::outputOrdering() const {
  if (joinType == JoinType::kFullOuter) return {};
  return joinType == JoinType::kRightOuter ? ascendingBy(keys.right) : left->outputOrdering();
}

bool SortMergeJoinExec::isSortedBy(const SortOrders& required) const {
  if (joinType == JoinType::kFullOuter || joinType == JoinType::kRightOuter) {
    return SparkPlan::isSortedBy(required);
  }
  return sideIsSortedBy(BuildSide::kLeft, required);
}

std::vector<SortOrders> SortMergeJoinExec::requiredChildOrdering() const {
  return {ascendingBy(keys.left), ascendingBy(keys.right)};
}

std::string SortMergeJoinExec::argString() const {
  return fmt::format("{}, {}, {}{}", formatList(keys.left), formatList(keys.right),
                     toString(joinType, exists), condition ? ", " + condition->toString() : "");
}

}  // namespace cerium
