#include "sources/iceberg/write/snapshot_producer.h"

#include <absl/random/random.h>

#include "sources/iceberg/catalog/metadata_builder.h"
#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/write/manifest_filter.h"
#include "sources/iceberg/write/manifest_merge.h"
#include "sources/iceberg/write/row_lineage.h"
#include "sources/iceberg/write/snapshot_summary.h"

namespace cerium::iceberg {
namespace {

int64_t newSnapshotId() {
  absl::BitGen random;
  return absl::Uniform<int64_t>(random, 1, INT64_MAX);
}

/// Time travel needs the times in order and apart, whatever the last writer's clock said.
int64_t timeOfNewSnapshot(const TableMetadata& table, const Snapshot* parent) {
  return std::max(
      {currentTimeMillis(), table.lastUpdatedMillis, parent ? parent->timestampMillis + 1 : 0});
}

/// About what a file's entry takes in a compressed manifest.
int64_t entrySize(const ContentFile& file) {
  constexpr int64_t kFixedBytes = 32;
  constexpr int64_t kBytesPerField = 12;
  return kFixedBytes + (kBytesPerField * std::ssize(file.metrics));
}

}  // namespace

SnapshotProducer::SnapshotProducer(const FileIO& io, const SnapshotUpdate& update,
                                   Properties properties)
    : io_(io), update_(update), properties_(std::move(properties)), store_(io, newSnapshotId()) {}

ManifestFiles SnapshotProducer::writeAddedFiles(const TableMetadata& table) {
  std::map<std::pair<bool, int32_t>, ContentFiles> groups;
  for (const ContentFilePtr& file : update_.addedFiles) {
    groups[{file->content != FileContent::kData, file->specId}].push_back(file);
  }
  const int64_t targetSize = manifestTargetSize(table);
  ManifestFiles manifests;
  for (const auto& [key, files] : groups) {
    ManifestEntries entries;
    int64_t size = 0;
    for (const ContentFilePtr& file : files) {
      entries.push_back({.snapshotId = snapshotId(), .file = file});
      size += entrySize(*file);
      if (size < targetSize && file != files.back()) continue;
      manifests.push_back(store_.write(table, std::exchange(entries, {})));
      size = 0;
    }
  }
  return manifests;
}

Snapshot SnapshotProducer::apply(const TableMetadata& table, const SnapshotPtr& parent) {
  FilteredManifests old;
  if (parent) old = filterManifests(table, *readManifestList(io_, table, *parent), update_, store_);
  if (!added_) added_ = writeAddedFiles(table);
  ManifestFiles manifests = *added_;
  manifests.insert(manifests.end(), old.manifests.begin(), old.manifests.end());
  const int64_t numReplaced = old.numReplaced + mergeManifests(table, manifests, store_);
  const int64_t numCreated = std::ranges::count_if(
      manifests, [&](const ManifestFile& manifest) { return store_.isNew(manifest); });

  SnapshotSummary summary(table);
  for (const ContentFilePtr& file : update_.addedFiles) summary.addedFile(file);
  for (const ContentFilePtr& file : old.removedFiles) summary.removedFile(file);
  Snapshot snapshot{.snapshotId = snapshotId(),
                    .sequenceNumber = table.formatVersion == 1 ? 0 : table.lastSequenceNumber + 1,
                    .timestampMillis = timeOfNewSnapshot(table, parent.get()),
                    .operation = update_.operation,
                    .summary = summary.build(parent.get()),
                    .schemaId = table.currentSchemaId};
  if (parent) snapshot.parentId = parent->snapshotId;
  snapshot.summary.insert(snapshot.summary.begin(),
                          {{"manifests-created", std::to_string(numCreated)},
                           {"manifests-kept", std::to_string(std::ssize(manifests) - numCreated)},
                           {"manifests-replaced", std::to_string(numReplaced)}});
  snapshot.summary.emplace_back("engine-name", "cerium");
  for (const auto& [key, value] : properties_) {
    // Readers trust the counts, so a user's property never takes the place of one.
    const bool isTaken = key == "operation" || key.starts_with("total-") ||
                         std::ranges::contains(std::views::keys(snapshot.summary), key);
    if (!isTaken) snapshot.summary.emplace_back(key, value);
  }
  if (table.formatVersion >= kRowLineageVersion) assignRowIds(table, snapshot, manifests);
  store_.writeList(table, snapshot, manifests);
  return snapshot;
}

}  // namespace cerium::iceberg
