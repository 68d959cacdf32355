#pragma once

// What an overwrite or a truncation takes out of a table's folder. The table's lock must be held.
//
// Spark removes whatever the folder holds. A LOCATION may be shared with other tables or with a
// user's own files, so these raise if they would take what is no partition or data file of the
// table.

#include "sources/commit/staged_write.h"
#include "sources/file_index.h"

namespace cerium {

bool matchesSpec(const Partition& partition, const PartitionSpec& spec);

/// The values that a spec gives, whichever columns they are of.
std::vector<Value> valuesOf(const PartitionSpec& spec);

/// For a request that overwrites.
bool overwritesWholeTable(const FileTable& table, const WriteRequest& request);
/// For any other. A folder that it names need not exist.
std::vector<std::string> overwrittenPartitions(const FileTable& table, const FileIndex& index,
                                               const WriteRequest& request,
                                               const std::vector<std::string>& written,
                                               const SqlConf& conf);

/// `written` are the paths of the partitions that the write has made.
StagedWrite::Paths replacedByWrite(const FileTable& table, const WriteRequest& request,
                                   const std::vector<std::string>& written, const SqlConf& conf);

StagedWrite::Paths removedByTruncation(const FileTable& table, const PartitionSpec& spec,
                                       const SqlConf& conf);

/// Raises unless all that is visible at and below these paths is the table's.
void checkOwnership(const FileTable& table, const StagedWrite::Paths& paths, const SqlConf& conf);
bool ownsWholeFolder(const FileTable& table, const SqlConf& conf);

}  // namespace cerium
