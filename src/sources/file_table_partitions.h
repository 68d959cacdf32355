#pragma once

// Changes to the folders of a table's partitions, which are given by their paths. Each is one
// commit, and so happens as a whole or not at all, but in an object store.

#include "sources/file_table.h"
#include "sources/location.h"

namespace cerium {

/// Those that exist stay as they are.
void createPartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf);
/// Raises if one holds anything but the table's files.
void removePartitionFolders(const FileTable& table, std::span<const std::string> paths,
                            const SqlConf& conf);
void movePartitionFolder(const FileTable& table, const std::string& from, const std::string& to,
                         const SqlConf& conf);

/// Puts files into a table as they are. The request names one partition in full, if the table has
/// any. Without `keepsSources`, the files then leave the places where they were. Returns what
/// `writeTable` does.
std::vector<std::string> loadFiles(const FileTable& table, const WriteRequest& request,
                                   std::span<const Location> files, bool keepsSources,
                                   const SqlConf& conf);

}  // namespace cerium
