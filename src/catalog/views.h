#pragma once

// What lets a view mean the same, whenever and wherever it is used.

#include "catalog/temp_views.h"

namespace cerium {

class Catalog;

namespace conf {

inline constexpr ConfEntry<int64_t> kMaxViewDepth{"spark.sql.view.maxNestedViewDepth"};

}  // namespace conf

/// The settings that can change what a query means. Those that only tune it stay the reader's.
Properties captureSettings(const SqlConf& conf);

/// Notes the catalog and the namespace that are current, for the view's query to be read under.
void captureNamespace(ViewDefinition& view, const Catalog& catalog);
/// The catalog's name, and then the namespace.
NameParts catalogAndNamespaceOf(const ViewDefinition& view);

/// Parses the text of a permanent view, under its own settings unless the reader's say otherwise.
ParsedView parseView(const CatalogTablePtr& view, const SqlConf& reader);

/// Whether the view has no text, and a plan that is not analyzed again, as a DataFrame's has.
bool keepsItsPlan(const ParsedView& view);

/// Picks the view's columns by name from those that its analyzed query gives now. The result may
/// hold casts that have yet to be resolved.
PlanPtr withViewColumns(const ParsedView& view, const PlanPtr& query);

/// The description of a view that now has the columns of this analyzed plan. If the view evolves
/// and they are new, the catalog stores them.
CatalogTablePtr syncViewSchema(const CatalogTablePtr& view, const LogicalPlan& plan,
                               const Catalog& catalog);

}  // namespace cerium
