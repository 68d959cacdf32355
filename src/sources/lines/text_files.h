#pragma once

#include "sources/file_listing.h"

namespace cerium {

/// For FileFormat::recognizes. A text table's files may have any name, so this is false only for
/// one that is clearly binary: it starts as Parquet, ORC or Avro does, or is a ZIP archive.
bool mayHoldText(const DataFile& data);

}  // namespace cerium
