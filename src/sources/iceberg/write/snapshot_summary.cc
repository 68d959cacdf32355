#include "sources/iceberg/write/snapshot_summary.h"

#include <absl/strings/str_join.h>

#include "sources/iceberg/write/location_provider.h"
#include "sources/iceberg/write/partition_set.h"
#include "sources/iceberg/write/table_properties.h"

namespace cerium::iceberg {

void SnapshotSummary::Counts::count(const ContentFile& file) {
  bytes += file.contentSizeInBytes.value_or(file.fileSizeInBytes);
  switch (file.content) {
    case FileContent::kData:
      ++dataFiles;
      records += file.recordCount;
      return;
    case FileContent::kPositionDeletes:
      ++(file.isDeletionVector() ? vectors : positionDeleteFiles);
      positionDeletes += file.recordCount;
      break;
    case FileContent::kEqualityDeletes:
      ++equalityDeleteFiles;
      equalityDeletes += file.recordCount;
      break;
  }
  ++deleteFiles;
}

SnapshotSummary::Entries SnapshotSummary::Changes::entries() const {
  Entries entries;
  const auto add = [&](int64_t Counts::* count, const std::string& name, const char* goneAs) {
    if (added.*count > 0) entries.emplace_back("added-" + name, std::to_string(added.*count));
    if (removed.*count > 0) entries.emplace_back(goneAs + name, std::to_string(removed.*count));
  };
  add(&Counts::dataFiles, "data-files", "deleted-");
  add(&Counts::equalityDeleteFiles, "equality-delete-files", "removed-");
  add(&Counts::positionDeleteFiles, "position-delete-files", "removed-");
  add(&Counts::vectors, "dvs", "removed-");
  add(&Counts::deleteFiles, "delete-files", "removed-");
  add(&Counts::records, "records", "deleted-");
  add(&Counts::bytes, "files-size", "removed-");
  add(&Counts::positionDeletes, "position-deletes", "removed-");
  add(&Counts::equalityDeletes, "equality-deletes", "removed-");
  return entries;
}

SnapshotSummary::Changes& SnapshotSummary::partitionOf(const ContentFilePtr& file) {
  return byPartition_.try_emplace(partitionKeyOf(*file), Changes{.file = file}).first->second;
}

void SnapshotSummary::addedFile(const ContentFilePtr& file) {
  all_.added.count(*file);
  partitionOf(file).added.count(*file);
}

void SnapshotSummary::removedFile(const ContentFilePtr& file) {
  all_.removed.count(*file);
  partitionOf(file).removed.count(*file);
}

void SnapshotSummary::addPartitions(Entries& entries) const {
  entries.emplace_back("changed-partition-count", std::to_string(byPartition_.size()));
  const auto limit = PropertyReader(table_.properties).number("write.summary.partition-limit");
  if (byPartition_.empty() || std::cmp_greater(byPartition_.size(), limit.value_or(0))) return;
  entries.emplace_back("partition-summaries-included", "true");
  for (const auto& [key, changes] : byPartition_) {
    const std::string path = partitionPath(table_, changes.file->specId, changes.file->partition);
    if (path.empty()) continue;
    entries.emplace_back("partitions." + path,
                         absl::StrJoin(changes.entries(), ",", absl::PairFormatter("=")));
  }
}

SnapshotSummary::Entries SnapshotSummary::build(const Snapshot* parent) const {
  Entries entries = all_.entries();
  addPartitions(entries);
  const auto addTotal = [&](const char* key, int64_t Counts::* count) {
    const std::optional<int64_t> before = parent ? parent->summaryCount(key) : 0;
    if (!before) return;
    const int64_t total = *before + all_.added.*count - all_.removed.*count;
    if (total >= 0) entries.emplace_back(key, std::to_string(total));
  };
  addTotal("total-records", &Counts::records);
  addTotal("total-files-size", &Counts::bytes);
  addTotal("total-data-files", &Counts::dataFiles);
  addTotal("total-delete-files", &Counts::deleteFiles);
  addTotal("total-position-deletes", &Counts::positionDeletes);
  addTotal("total-equality-deletes", &Counts::equalityDeletes);
  return entries;
}

}  // namespace cerium::iceberg
