#pragma once

#include <memory>

#include "sources/parquet/column_reader.h"
#include "sources/parquet/page_reader.h"

namespace cerium::parquet {

/// The levels of one page's entries.
struct PageLevels {
  Row first = 0;
  Row end = 0;
  /// As in DecodedPage.
  Bytes definitions;
  Bytes repetitions;
};

/// Reads a column of primitive values. It decompresses a page only once one of its rows is needed,
/// and copies out only those rows. Strings from a small dictionary stay encoded.
///
/// Its rows are the chunk's entries, and it reads any number of them at once. One that has no value
/// is NULL.
class LeafReader : public ColumnReader {
 public:
  /// Those of the page that holds an entry.
  virtual PageLevels levelsAt(Row entry) = 0;
};

std::unique_ptr<LeafReader> makeLeafReader(const ChunkSource& source, ReaderContext& context);

}  // namespace cerium::parquet
