#pragma once

// The layout of a table, as the session catalog states it and as transforms.

#include "catalyst/catalog/catalog_table.h"
#include "catalyst/connector/transform.h"

namespace cerium {

/// Adds the transforms to the table's partition columns and buckets. Raises for any other.
void applyTransforms(const Transforms& transforms, CatalogTable& table);

/// The table's partition columns, and then its buckets. Raises for buckets that no transform
/// states.
Transforms transformsOf(const CatalogTable& table);

}  // namespace cerium
