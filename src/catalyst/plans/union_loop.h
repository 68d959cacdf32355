#pragma once

// What a recursive common table expression becomes.

#include "catalyst/plans/relations.h"

namespace cerium {

/// What ends a recursion, other than a level with no rows.
struct RecursionBounds {
  /// No more rows than this are needed. It takes the place of `spark.sql.cteRecursionRowLimit`.
  std::optional<int64_t> limit;
  /// MAX RECURSION LEVEL, which takes the place of `spark.sql.cteRecursionLevelLimit`.
  std::optional<int64_t> maxDepth;
  auto fields(this auto& self) { return std::tie(self.limit, self.maxDepth); }

  /// The `limit` of LIMIT ALL.
  static constexpr int64_t kAllRows = std::numeric_limits<int64_t>::max();

  /// Those that are set, each after a comma.
  std::string suffix() const;
};

/// The rows of `anchor`, which are the first level, and then of `recursion` over each level in
/// turn.
class UnionLoop final : public Node<UnionLoop, LogicalPlan> {
 public:
  int64_t id = 0;
  PlanPtr anchor;
  PlanPtr recursion;
  RecursionBounds bounds;
  /// These match the columns of both children by position. ResolveWithCTE makes them.
  std::optional<Attributes> columns;
  auto fields(this auto& self) {
    return std::tie(self.id, self.anchor, self.recursion, self.bounds, self.columns);
  }

  AttributeSet references() const override { return anchor->outputSet() + recursion->outputSet(); }

 private:
  bool isBound() const override { return columns.has_value(); }
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override;
};

/// The rows of the level before, within the recursion of the UnionLoop that has this id.
class UnionLoopRef final : public Node<UnionLoopRef, MultiInstanceRelation> {
 public:
  int64_t loopId = 0;
  auto fields(this auto& self) { return std::tie(self.columns, self.loopId); }

 private:
  std::string argString() const override;
};

/// The plan, in which no recursion stops at `spark.sql.cteRecursionRowLimit`.
PlanPtr withUnlimitedRecursion(const PlanPtr& plan);

}  // namespace cerium
