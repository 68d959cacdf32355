#pragma once

#include "sources/iceberg/file_io.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// For a file that nothing names any more, so that a failure is only worth a warning. The checksum
/// that Hadoop keeps beside it goes too.
void removeQuietly(const FileIO& io, const std::string& path);

/// Where Hadoop keeps the checksum of a local file that it wrote.
std::string checksumPathOf(const std::string& path);

/// All the files of data, deletes, statistics and metadata that the table names.
std::vector<std::string> reachableFiles(const FileIO& io, const TableMetadataPtr& table);

}  // namespace cerium::iceberg
