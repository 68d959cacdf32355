#pragma once

// Common table expressions. Each is analyzed once, as a definition, and its uses are references.

#include "catalyst/plans/relations.h"

namespace cerium {

int64_t newCteId();

class CTERelationDef final : public Node<CTERelationDef, LogicalPlan> {
 public:
  PlanPtr child;
  int64_t id = newCteId();
  /// MAX RECURSION LEVEL
  std::optional<int64_t> maxDepth;
  auto fields(this auto& self) { return std::tie(self.child, self.id, self.maxDepth); }

 private:
  std::string argString() const override;
};

/// One use of a definition. `columns` match the definition's by position.
class CTERelationRef final : public Node<CTERelationRef, MultiInstanceRelation> {
 public:
  int64_t cteId = 0;
  /// Whether the definition is resolved, and so `columns` is set.
  bool definitionResolved = false;
  /// Whether it stands inside its own definition. Analysis makes a UnionLoopRef of it.
  bool recursive = false;
  /// Whether LIMIT ALL has lifted the row limit of a recursive definition for this use.
  bool isUnlimitedRecursion = false;
  /// Those of the definition, in terms of `columns`. The optimizer sets them if it shares that.
  std::shared_ptr<const Statistics> statistics;
  auto fields(this auto& self) {
    return std::tie(self.columns, self.cteId, self.definitionResolved, self.recursive,
                    self.isUnlimitedRecursion, self.statistics);
  }

 private:
  bool isBound() const override { return definitionResolved; }
  std::string argString() const override;
};

/// A definition may use those before it.
class WithCTE final : public Node<WithCTE, LogicalPlan> {
 public:
  std::vector<Ptr<CTERelationDef>> cteDefs;
  PlanPtr plan;
  auto fields(this auto& self) { return std::tie(self.cteDefs, self.plan); }

  std::optional<int64_t> maxRows() const override { return plan->maxRows(); }

 private:
  std::optional<Attributes> computeOutput() const override { return plan->output(); }
};

}  // namespace cerium
