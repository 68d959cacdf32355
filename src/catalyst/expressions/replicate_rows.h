#pragma once

#include "catalyst/expressions/generator.h"

namespace cerium {

/// Makes so many rows of no columns, and so its Generate repeats the input row that often.
class ReplicateRows final : public Node<ReplicateRows, Generator> {
 public:
  /// A BIGINT that is never NULL. Less than 0 counts as 0.
  ExprPtr copies;
  auto fields(this auto& self) { return std::tie(self.copies); }

  Schema elementSchema() const override { return {}; }
  void countRows(const Batch& arguments, std::span<int64_t> counts) const override;
  std::vector<VectorPtr> generate(const Batch& /*arguments*/,
                                  std::span<const Element> /*elements*/) const override {
    return {};
  }

  std::string format(Notation notation) const override;
};

}  // namespace cerium
