#pragma once

// The steps of CTESubstitution and ResolveWithCTE for a definition that refers to itself.

#include "catalyst/analysis/analysis_context.h"
#include "catalyst/plans/union_loop.h"

namespace cerium::analysis {

/// Makes a UnionLoop of the UNION ALL of a definition, if that has a reference to itself.
///
/// The anchor stands under a CTERelationDef with the same id. Resolution passes it before the
/// recursion, whose references so find the anchor's columns as any others find their definition's.
Ptr<CTERelationDef> withUnionLoop(const CTERelationDef& definition);

/// Gives a loop its columns, once both children are resolved. They have the anchor's types.
PlanPtr resolveUnionLoop(const UnionLoop& loop, const AnalysisContext& context);

/// Raises if a reference to the loop stands where the rows of one level would not be enough.
void checkRecursiveReferences(const UnionLoop& loop);

}  // namespace cerium::analysis
