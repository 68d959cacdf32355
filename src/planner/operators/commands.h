#pragma once

#include "planner/spark_plan.h"

namespace cerium {

/// A command as EXPLAIN shows it, over the plans of the queries whose rows it writes. It is never
/// lowered: the command runs those queries itself.
class ExecutedCommandExec final : public Node<ExecutedCommandExec, SparkPlan> {
 public:
  std::string description;
  SparkPlans inputs;
  auto fields(this auto& self) { return std::tie(self.description, self.inputs); }

  std::string_view nodeName() const override { return "Execute"; }

 private:
  std::optional<Attributes> computeOutput() const override { return Attributes{}; }
  std::string argString() const override { return description; }
};

}  // namespace cerium
