#pragma once

// What lets a view mean the same, whenever and wherever it is used.

#include "catalog/temp_views.h"

namespace cerium {

/// The settings that can change what a query means. Those that only tune it stay the reader's.
Properties captureSettings(const SqlConf& conf);

/// Parses the text of a permanent view, under its own settings.
ParsedView parseView(const CatalogTablePtr& view);

/// Picks the view's columns by name from those that its analyzed query gives now. The result may
/// hold casts that have yet to be resolved.
PlanPtr withViewColumns(const ParsedView& view, const PlanPtr& query);

}  // namespace cerium
