#pragma once

#include "catalyst/expressions/window_expressions.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// The WINDOW clause of the query block whose operators are `child`.
class WithWindowDefinition final : public Node<WithWindowDefinition, LogicalPlan> {
 public:
  struct Definition {
    std::string name;
    Ptr<WindowSpecDefinition> spec;
    auto fields(this auto& self) { return std::tie(self.name, self.spec); }
  };

  std::vector<Definition> windowDefinitions;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.windowDefinitions, self.child); }

 private:
  bool isBound() const override { return false; }
  std::string argString() const override;
};

/// Adds a column for each of the window expressions to the child's.
class Window final : public Node<Window, LogicalPlan> {
 public:
  /// Each is an Alias of a WindowExpression with this operator's partitioning and order.
  Expressions windowExpressions;
  Expressions partitionSpec;
  SortOrders orderSpec;
  PlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.windowExpressions, self.partitionSpec, self.orderSpec, self.child);
  }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

/// May drop the rows whose rank in their partition is above the limit. It may also keep them: the
/// Filter that it was inferred from still stands above.
class WindowGroupLimit final : public Node<WindowGroupLimit, LogicalPlan> {
 public:
  Expressions partitionSpec;
  SortOrders orderSpec;
  /// row_number, rank or dense_rank
  Ptr<WindowFunction> rankLikeFunction;
  int limit = 0;
  PlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.partitionSpec, self.orderSpec, self.rankLikeFunction, self.limit,
                    self.child);
  }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override;
};

/// The WindowExpression of an entry of `windowExpressions`.
const WindowExpression& windowOf(const Expression& named);

/// The child's columns, and then those of the window expressions.
Attributes windowOutput(const QueryPlan& child, const Expressions& windowExpressions);

/// The arguments of the operators, logical or physical, as plans print them.
std::string formatWindow(const Expressions& windowExpressions, const Expressions& partitionSpec,
                         const SortOrders& orderSpec);
std::string formatGroupLimit(const Expressions& partitionSpec, const SortOrders& orderSpec,
                             const WindowFunction& function, int limit);

}  // namespace cerium
