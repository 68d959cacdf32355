#pragma once

#include "session/query_execution.h"

namespace cerium::cli {

/// Runs a query and writes its rows to standard output: as a table on a terminal, and otherwise
/// with tabs between the values, as spark-sql does.
void printResult(QueryExecution& execution);

}  // namespace cerium::cli
