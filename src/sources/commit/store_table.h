#pragma once

// The changes of file_table.h and file_table_partitions.h, as StoreCommits.

#include "sources/file_table.h"
#include "sources/location.h"

namespace cerium {

/// Whether the table, or one of its partitions, lies in an object store.
bool touchesObjectStore(const FileTable& table, const SqlConf& conf);

/// Raises unless it is a folder, or nothing is there.
void checkStoreTarget(const Location& folder);

/// As `commitToTable`, for the files in a local folder.
std::vector<std::string> commitToStore(const FileTable& table, const WriteRequest& request,
                                       const std::filesystem::path& staged,
                                       std::vector<std::string> written, const SqlConf& conf);

void truncateInStore(const FileTable& table, const PartitionSpec& spec, const SqlConf& conf);
void removePartitionsInStore(const FileTable& table, std::span<const std::string> paths,
                             const SqlConf& conf);

}  // namespace cerium
