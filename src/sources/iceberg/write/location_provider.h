#pragma once

#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Where a table's new files go.
class LocationProvider {
 public:
  explicit LocationProvider(const TableMetadata& table);

  const std::string& dataFolder() const { return dataFolder_; }
  /// `partitionPath` is empty for a table that is not partitioned.
  std::string newDataLocation(const std::string& partitionPath, const std::string& name) const;
  std::string newMetadataLocation(const std::string& name) const;

 private:
  std::string dataFolder_;
  std::string metadataFolder_;
  /// Whether paths start with a hash, which spreads them over an object store's servers.
  bool isHashed_;
  bool hasPartitionPaths_ = true;
  /// `db/t`, where a folder of hashed paths may serve other tables too.
  std::string context_;
};

/// As `day=2024-03-01/city=Oslo`, which is only for people to read. It is empty if the spec
/// partitions nothing, or reads a column that has been dropped.
std::string partitionPath(const TableMetadata& table, int32_t specId,
                          std::span<const Value> partition);

}  // namespace cerium::iceberg
