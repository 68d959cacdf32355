#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// One use of a view. Its child was analyzed under the view's own settings, and has its columns.
class View final : public Node<View, LogicalPlan> {
 public:
  CatalogTablePtr desc;
  PlanPtr child;
  auto fields(this auto& self) { return std::tie(self.desc, self.child); }

  std::optional<int64_t> maxRows() const override { return child->maxRows(); }

 private:
  std::string argString() const override {
    return "(" + desc->identifier.quoted() + ", " + formatList(output()) + ")";
  }
};

}  // namespace cerium
