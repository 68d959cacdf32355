#pragma once

#include "planner/spark_plan.h"

namespace cerium {

/// Joins the required columns of each row to the rows that a generator makes of it.
class GenerateExec final : public Node<GenerateExec, SparkPlan> {
 public:
  ExprPtr generator;
  Attributes requiredChildOutput;
  bool outer = false;
  Attributes generatorOutput;
  SparkPlanPtr child;
  auto fields(this auto& self) {
    return std::tie(self.generator, self.requiredChildOutput, self.outer, self.generatorOutput,
                    self.child);
  }

  AttributeSet producedAttributes() const override { return AttributeSet(generatorOutput); }
  Partitioning outputPartitioning() const override;

 private:
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

}  // namespace cerium
