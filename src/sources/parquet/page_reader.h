#pragma once

#include <optional>

#include "sources/parquet/file_column.h"
#include "sources/parquet/page_header.h"
#include "sources/parquet/reader_context.h"

namespace cerium::parquet {

/// One column in one row group of an open file.
struct ChunkSource {
  const InputFile& file;
  const Footer& footer;
  size_t rowGroup;
  const FileColumn& column;

  const ColumnChunk& chunk() const { return footer.rowGroups[rowGroup].chunks[column.leaf]; }
  Row numRows() const { return footer.rowGroups[rowGroup].numRows; }
  Row numEntries() const { return chunk().numEntries; }
  bool mayHaveNulls() const { return chunk().statistics.nullCount != 0; }
  /// The error for damage in this chunk.
  Error failure(std::string_view problem) const;
};

struct PageLocation {
  PageHeader header;
  /// Of what follows the header.
  uint64_t offset = 0;
};

/// Values as a vector stores them, though perhaps not aligned. One more can be read than there are,
/// to stand in for NULL.
struct StoredValues {
  Bytes array;
  Row size = 0;
  /// What long strings point into.
  std::shared_ptr<const void> strings;
};

/// A data page in a form in which any of its rows can be read. In a list, each entry is a row.
struct DecodedPage {
  /// For each row, how many before it are not NULL, and then the total. Empty if none is NULL.
  Bytes ranks;
  /// One of these holds the rows that are not NULL.
  HybridRuns codes;
  StoredValues values;
  /// Of a nested column, a byte for each row. Empty if all are zero by the schema.
  Bytes definitions;
  Bytes repetitions;

  bool hasNulls() const { return ranks.data != nullptr; }
};

/// Walks the pages of a chunk by their headers, and reads only the bodies that it is asked for.
/// Throws FormatError.
class PageReader {
 public:
  PageReader(const ChunkSource& source, ReaderContext& context);

  PageLocation nextDataPage();
  /// The number of entries in the dictionary. It comes before the first data page.
  Row dictionarySize() const { return dictionary_ ? dictionary_->header.numValues : 0; }
  uint32_t dictionaryBytes() const {
    return dictionary_ ? dictionary_->header.uncompressedSize : 0;
  }

  StoredValues readDictionary();
  DecodedPage readDataPage(const PageLocation& page);

 private:
  struct PageParts {
    Bytes repetitions;
    Bytes definitions;
    Bytes values;
  };

  /// At least `size` bytes from `offset` on, and whatever has been read ahead of them.
  Bytes fetch(uint64_t offset, size_t size);
  PageHeader readHeader(uint64_t offset);
  Bytes readBody(const PageLocation& page);
  Bytes decompress(const Bytes& bytes, size_t size);
  PageParts splitPage(const PageLocation& page);
  Bytes rankRows(const HybridRuns& definitions, Row numRows);
  Bytes unpackLevels(const HybridRuns& levels, Row numRows);
  StoredValues store(const Bytes& plain, Row count);

  ChunkSource source_;
  ReaderContext& context_;
  uint64_t nextOffset_;
  std::optional<PageLocation> dictionary_;
  bool hasSeenData_ = false;
  Bytes block_;
  uint64_t blockOffset_ = 0;
  size_t readAhead_;
};

}  // namespace cerium::parquet
