#pragma once

#include "sources/parquet/chunk_encoder.h"

namespace cerium::parquet {

/// The physical type that holds the values of a SQL type.
struct StoredType {
  PhysicalType physicalType;
  /// Of a FIXED_LEN_BYTE_ARRAY.
  int width = -1;
};

/// Nothing if Parquet cannot hold the type, which is neither nested nor a variant.
std::optional<StoredType> storedTypeOf(const DataType& type, const WriteOptions& options);

/// Brings the leaf's values into their stored type, unit and calendar, and encodes them.
EncodedChunk encodeLeaf(const ShreddedLeaf& leaf, const WriteOptions& options);

/// For a leaf with a `fixedLength`. Throws FormatError for a value that does not fit.
EncodedChunk encodeFixedLeaf(const ShreddedLeaf& leaf, uint32_t length,
                             const WriteOptions& options);

}  // namespace cerium::parquet
