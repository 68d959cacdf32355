#pragma once

// The JSON of a table's metadata, and of the parts that a REST catalog takes by themselves.

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

// These two raise, with the file's name, if it is missing, damaged or of a later format version.

/// It may be compressed by gzip.
TableMetadataPtr readTableMetadata(const FileIO& io, const std::string& path);
TableMetadataPtr parseTableMetadata(Json json, const std::string& path);

/// Throws a Damage.
Schema parseSchema(const Json& json);

Json toJson(const Schema& schema);
Json toJson(const PartitionSpec& spec);
Json toJson(const Snapshot& snapshot);

}  // namespace cerium::iceberg
