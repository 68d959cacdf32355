#pragma once

#include <memory>

#include "sources/parquet/column_reader.h"
#include "sources/parquet/page_reader.h"

namespace cerium::parquet {

/// Reads a column of primitive values. It decompresses a page only once one of its rows is needed,
/// and copies out only those rows. Strings from a small dictionary stay encoded.
std::unique_ptr<ColumnReader> makeLeafReader(const ChunkSource& source, ReaderContext& context);

}  // namespace cerium::parquet
