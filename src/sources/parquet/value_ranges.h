#pragma once

// What the footer and the page index say about a column's values.

#include <vector>

#include "sources/parquet/page_reader.h"
#include "sources/pruning.h"

namespace cerium::parquet {

/// The minimum and maximum as they were written, which leave out NaN.
std::optional<ValueFilter::Bounds> boundsOf(const EncodedStatistics& statistics,
                                            const ValueConverter& converter);

ValueRange rangeOf(const EncodedStatistics& statistics, Row numRows,
                   const ValueConverter& converter);

struct RowRange {
  Row begin;
  Row end;
};

struct PageRange {
  RowRange rows;
  ValueRange values;
};

/// One for each page of the chunk, or none if it has no page index.
std::vector<PageRange> readPageIndex(const ChunkSource& source);

}  // namespace cerium::parquet
