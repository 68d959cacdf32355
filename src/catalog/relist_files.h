#pragma once

#include "base/sql_conf.h"
#include "base/thread_pool.h"
#include "catalyst/plans/relations.h"

namespace cerium {

class Catalog;

/// An analyzed plan, over the files that are there now for each relation that `chooses` takes.
/// Raises if one is gone, or has other columns than it had.
PlanPtr relistFiles(const LogicalPlan& plan, absl::FunctionRef<bool(const SourceRelation&)> chooses,
                    const SqlConf& conf, ThreadPool& threads);

/// An analyzed plan that was kept, as a DataFrame's is, with what has since been written to its
/// tables. A table of files that is gone, or is no longer read in the same way, keeps the files
/// that it had. One of DataSource V2 raises if it has lost or changed a column.
PlanPtr withCurrentTables(const PlanPtr& plan, const Catalog& catalog);

}  // namespace cerium
