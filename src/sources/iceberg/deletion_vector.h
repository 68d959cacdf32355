#pragma once

#include "sources/iceberg/manifest.h"
#include "sources/table/row_positions.h"

namespace cerium::iceberg {

/// Takes a `deletion-vector-v1` blob from the bytes of its Puffin file. Raises, with the file's
/// name, if it is damaged.
RowPositions readDeletionVector(std::string_view puffinFile, const ContentFile& vector);

}  // namespace cerium::iceberg
