#pragma once

#include <fmt/format.h>

#include "catalyst/plans/union_loop.h"
#include "planner/spark_plan.h"

namespace cerium {

/// Runs `recursion` once for each level, until one has no rows, and gives the rows of all levels.
class UnionLoopExec final : public Node<UnionLoopExec, SparkPlan> {
 public:
  int64_t loopId = 0;
  SparkPlanPtr anchor;
  SparkPlanPtr recursion;
  RecursionBounds bounds;
  Attributes columns;
  auto fields(this auto& self) {
    return std::tie(self.loopId, self.anchor, self.recursion, self.bounds, self.columns);
  }

  AttributeSet references() const override { return anchor->outputSet() + recursion->outputSet(); }

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override {
    return fmt::format("{}, {}{}", loopId, formatList(columns), bounds.suffix());
  }
};

/// Scans the level before the one that its loop is computing.
class UnionLoopRefExec final : public Node<UnionLoopRefExec, SparkPlan> {
 public:
  int64_t loopId = 0;
  Attributes columns;
  auto fields(this auto& self) { return std::tie(self.loopId, self.columns); }

 private:
  std::optional<Attributes> computeOutput() const override { return columns; }
  std::string argString() const override {
    return fmt::format("{}, {}", loopId, formatList(columns));
  }
};

}  // namespace cerium
