#include "sources/iceberg/write/manifest_filter.h"

#include "sources/iceberg/write/write_errors.h"

namespace cerium::iceberg {
namespace {

class ManifestFilter {
 public:
  ManifestFilter(const TableMetadata& table, const SnapshotUpdate& update, ManifestStore& store)
      : table_(table), update_(update), store_(store), scope_(table, update) {}

  FilteredManifests run(const ManifestFiles& manifests) && {
    for (const ManifestContent content : {ManifestContent::kData, ManifestContent::kDeletes}) {
      for (const ManifestFile& manifest : manifests) {
        if (manifest.content == content && manifest.mayHaveLiveFiles()) filter(manifest);
      }
    }
    return std::move(result_);
  }

 private:
  void filter(const ManifestFile& manifest) {
    const bool isData = manifest.content == ManifestContent::kData;
    const bool mayChange =
        update_.removesFiles() &&
        (scope_.mayMatch(manifest) || (!isData && manifest.minSequenceNumber < oldestData_));
    // Version 1 allowed a list without counts, which later versions need.
    const std::optional<ManifestFile> kept =
        mayChange || !manifest.hasCounts() ? rewrite(manifest) : manifest;
    if (!kept) return;
    if (isData && kept->mayHaveLiveFiles()) {
      oldestData_ = std::min(oldestData_, kept->minSequenceNumber);
    }
    result_.manifests.push_back(*kept);
  }

  /// Nothing if it turns out to have no live file.
  std::optional<ManifestFile> rewrite(const ManifestFile& manifest) {
    const size_t numRemoved = result_.removedFiles.size();
    ManifestEntries entries;
    for (ManifestEntry entry : *store_.read(table_, manifest)) {
      if (!entry.isLive()) continue;
      entry.status = EntryStatus::kExisting;
      if (update_.removesFiles() && removes(entry)) {
        entry.status = EntryStatus::kDeleted;
        entry.snapshotId = store_.snapshotId();
        result_.removedFiles.push_back(entry.file);
        removedPaths_.insert(entry.file->path);
      }
      entries.push_back(std::move(entry));
    }
    if (entries.empty()) return std::nullopt;
    if (result_.removedFiles.size() == numRemoved && manifest.hasCounts()) return manifest;
    ++result_.numReplaced;
    return store_.write(table_, std::move(entries));
  }

  bool removes(const ManifestEntry& entry) const {
    const ContentFile& file = *entry.file;
    if (file.content != FileContent::kData) {
      return update_.removedDeleteFiles.contains(deleteFileKeyOf(file)) || isDangling(entry);
    }
    if (!removesScope()) return update_.removedDataFiles.contains(file.path);
    if (!scope_.mayMatch(file)) return false;
    if (!scope_.allRowsMatch(file)) throw errors::cannotDeletePartOfFile(file.path);
    return true;
  }

  bool removesScope() const {
    return update_.removesByFilter || !update_.replacedPartitions.empty();
  }

  /// Whether no data file is left that a file of deletes could apply to.
  bool isDangling(const ManifestEntry& deletes) const {
    const ContentFile& file = *deletes.file;
    if (*deletes.dataSequenceNumber < oldestData_) return true;
    if (const auto dataFile = file.onlyDataFile()) return removedPaths_.contains(*dataFile);
    // Without metrics, only its partition speaks, and then for all the partition's rows.
    return removesScope() && scope_.allRowsMatch({.specId = file.specId,
                                                  .partition = file.partition,
                                                  .recordCount = file.recordCount});
  }

  const TableMetadata& table_;
  const SnapshotUpdate& update_;
  ManifestStore& store_;
  UpdateScope scope_;
  /// The least sequence number of the data files that stay.
  int64_t oldestData_ = INT64_MAX;
  PathSet removedPaths_;
  FilteredManifests result_;
};

}  // namespace

FilteredManifests filterManifests(const TableMetadata& table, const ManifestFiles& manifests,
                                  const SnapshotUpdate& update, ManifestStore& store) {
  return ManifestFilter(table, update, store).run(manifests);
}

}  // namespace cerium::iceberg
