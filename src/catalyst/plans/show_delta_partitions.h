#pragma once

#include "catalyst/plans/commands.h"

namespace cerium {

/// SHOW PARTITIONS of a Delta table, which has a column for each of its partition columns.
class ShowDeltaPartitions final : public Node<ShowDeltaPartitions, Command> {
 public:
  /// Gives the rows.
  PlanPtr query;
  auto fields(this auto& self) { return std::tie(self.query); }

  Schema resultSchema() const override { return query->schema(); }
};

}  // namespace cerium
