#pragma once

#include "sources/iceberg/manifest.h"
#include "sources/table/json.h"
#include "sources/table/row_positions.h"

namespace cerium::iceberg {

/// Lays out a Puffin file of deletion vectors, in memory.
class PuffinWriter {
 public:
  PuffinWriter();

  /// Returns the vector's entry for a manifest, which lacks the file's path and size.
  ContentFile addDeletionVector(const ContentFile& dataFile, const RowPositions& rows);
  std::string finish() &&;

 private:
  std::string bytes_;
  Json blobs_ = Json::array();
};

}  // namespace cerium::iceberg
