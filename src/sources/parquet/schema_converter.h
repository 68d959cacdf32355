#pragma once

#include "sources/parquet/metadata.h"

namespace parquet {
class FileMetaData;
}

namespace cerium::parquet {

/// Fills in the footer's fields and leaves, with the types that Spark gives them.
void convertSchema(const ::parquet::FileMetaData& metadata, Footer& footer);

/// The type of values that have no annotation.
DataType plainTypeOf(PhysicalType type);

}  // namespace cerium::parquet
