#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// Joins each row to the rows that a generator makes of it. The child's columns come first.
class Generate final : public Node<Generate, LogicalPlan> {
 public:
  /// A Generator, once it is resolved.
  ExprPtr generator;
  /// Whether a row that generates nothing is kept, with NULLs.
  bool outer = false;
  /// The table name of a LATERAL VIEW, or empty.
  NameParts qualifier;
  /// The names that the query gives to the generated columns, or none for the generator's own.
  std::vector<std::string> outputNames;
  PlanPtr child;
  /// ResolveGenerate makes these, and moves the qualifier and the names into them.
  Attributes generatorOutput;
  /// The child's columns that only the generator reads, and that the output leaves out.
  Attributes unrequiredChildOutput;
  auto fields(this auto& self) {
    return std::tie(self.generator, self.outer, self.qualifier, self.outputNames, self.child,
                    self.generatorOutput, self.unrequiredChildOutput);
  }

  Attributes requiredChildOutput() const;

  AttributeSet references() const override { return generator->references(); }
  AttributeSet producedAttributes() const override { return AttributeSet(generatorOutput); }

 private:
  bool isBound() const override;
  std::optional<Attributes> computeOutput() const override;
  std::string argString() const override;
};

}  // namespace cerium
