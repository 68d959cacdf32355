#pragma once

// Rows as Arrow IPC streams, which is how they travel in Spark Connect's messages.

#include <string>
#include <string_view>
#include <vector>

#include "arrow/exporter.h"

namespace cerium::connect {

/// A stream of one record batch, which takes the rows from `rows`.
std::string writeIpcStream(const Schema& schema, std::string_view timeZone, ArrowExporter& rows);

struct IpcTable {
  Schema schema;
  std::vector<Batch> batches;
};

/// Raises unless `bytes` is a valid stream.
IpcTable readIpcStream(std::string_view bytes);

}  // namespace cerium::connect
