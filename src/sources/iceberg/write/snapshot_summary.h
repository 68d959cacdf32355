#pragma once

#include "catalyst/catalog/catalog_table.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Counts what a snapshot adds and removes.
class SnapshotSummary {
 public:
  using Entries = std::vector<std::pair<std::string, std::string>>;

  explicit SnapshotSummary(const TableMetadata& table) : table_(table) {}

  void addedFile(const ContentFilePtr& file);
  void removedFile(const ContentFilePtr& file);
  /// With the totals that the parent has, brought up to date. It may be null.
  Entries build(const Snapshot* parent) const;

 private:
  struct Counts {
    int64_t dataFiles = 0;
    int64_t records = 0;
    int64_t bytes = 0;
    int64_t deleteFiles = 0;
    int64_t positionDeleteFiles = 0;
    int64_t vectors = 0;
    int64_t positionDeletes = 0;
    int64_t equalityDeleteFiles = 0;
    int64_t equalityDeletes = 0;

    void count(const ContentFile& file);
  };
  struct Changes {
    Counts added;
    Counts removed;
    /// Any file of the partition.
    ContentFilePtr file;

    Entries entries() const;
  };

  Changes& partitionOf(const ContentFilePtr& file);
  void addPartitions(Entries& entries) const;

  const TableMetadata& table_;
  Changes all_;
  std::map<std::string, Changes> byPartition_;
};

}  // namespace cerium::iceberg
