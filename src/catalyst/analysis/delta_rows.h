#pragma once

// Builds the query of a WriteDelta.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/plans/row_level_commands.h"
#include "catalyst/plans/row_level_writes.h"

namespace cerium {

/// What is done with a row. Its assignments are aligned, and there are none unless it writes a row.
struct Instruction {
  RowOperation operation = RowOperation::kKeep;
  Assignments assignments;
};

/// The rows that a statement acts on.
struct ChosenRows {
  PlanPtr plan;
  /// The two parts of the old row's id, which are NULL where there is no old row.
  Expressions rowId;
  std::vector<Instruction> instructions;
  /// An INT: the place of each row's instruction. It may be null if there is only one.
  ExprPtr choice;
};

/// A value is computed only for the rows whose instruction has it. New rows are checked.
PlanPtr buildDeltaRows(const ChosenRows& rows, const Table& table, const AnalysisContext& context);

}  // namespace cerium
