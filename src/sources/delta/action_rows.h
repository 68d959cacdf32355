#pragma once

// Actions as the rows of a checkpoint, which has a column for each kind.

#include "sources/delta/actions.h"
#include "vector/batch.h"

namespace cerium::delta {

/// The columns have the order of Action's alternatives.
const Schema& checkpointSchema();

/// The batch has those columns.
void readActionRows(const Batch& rows, Actions& actions);

/// What an action's row has in the column of its kind.
Value toColumnValue(const Action& action);

}  // namespace cerium::delta
