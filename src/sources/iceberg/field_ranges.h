#pragma once

// What manifests say of a field's values, as ranges of Spark's values. A partition's value gives
// the range of the rows that could have it, which serves both to rule a file out, and to see that
// all its rows match: Iceberg's inclusive and strict projections.

#include "sources/iceberg/manifest.h"
#include "sources/pruning.h"

namespace cerium::iceberg {

/// By the metrics of a primitive that lies in structs alone.
ValueRange rangeInFile(const ContentFile& file, const FieldPath& path);

/// Of one partition field, over a manifest's files. Its values are as single_value.h has them.
ValueRange rangeOfSummary(const PartitionFieldSummary& summary, const Type& resultType);

/// The range of the source, given that of a transform's results.
ValueRange invertTransform(const Transform& transform, const Type& source, ValueRange results);

/// What is certain if both hold.
ValueRange intersect(ValueRange left, const ValueRange& right);

}  // namespace cerium::iceberg
