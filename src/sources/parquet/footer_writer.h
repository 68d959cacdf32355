#pragma once

// What a written file says about itself: its schema, its page index and its footer.

#include <memory>
#include <span>

#include "sources/parquet/chunk_encoder.h"
#include "sources/table/file_schema.h"

namespace cerium::parquet {

/// What the footers of one write have in common.
struct FooterTemplate;

/// Raises for a type that Parquet cannot hold.
std::shared_ptr<const FooterTemplate> makeFooterTemplate(const FileSchema& schema,
                                                         const WriteOptions& options);

class FooterWriter {
 public:
  /// The template must outlive it.
  explicit FooterWriter(const FooterTemplate& common);
  ~FooterWriter();

  /// The chunks lie one after another, from `offset` on.
  void addRowGroup(Row numRows, std::span<const EncodedChunk> chunks, uint64_t offset);
  /// The rest of a file whose row groups end at `offset`.
  ByteWriter finish(uint64_t offset);

 private:
  struct Builders;

  const FooterTemplate& common_;
  std::unique_ptr<Builders> builders_;
};

}  // namespace cerium::parquet
