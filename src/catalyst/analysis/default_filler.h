#pragma once

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium::analysis {

using ColumnList = std::vector<const CatalogColumn*>;

/// Replaces DEFAULT in the VALUES or the select list that gives an INSERT its rows. `columns` are
/// those that the query gives, in their order or by their names.
PlanPtr fillDefaults(const PlanPtr& query, const ColumnList& columns, bool byName,
                     const AnalysisContext& context);

}  // namespace cerium::analysis
