#pragma once

#include <memory>

#include "sources/parquet/column_reader.h"
#include "sources/parquet/page_reader.h"

namespace cerium::parquet {

/// Reads an array, a map or a struct from the leaves that the mapping names, and no others. Values
/// are copied out only for the rows that are asked for.
std::unique_ptr<ColumnReader> makeNestedReader(const InputFile& file, const Footer& footer,
                                               size_t rowGroup, const ColumnMapping& column,
                                               ReaderContext& context);

}  // namespace cerium::parquet
