#include "sources/iceberg/write/manifest_store.h"

#include <fmt/format.h>

#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/manifest_writer.h"
#include "sources/iceberg/write/file_cleanup.h"
#include "sources/iceberg/write/location_provider.h"
#include "sources/table/uuid.h"

namespace cerium::iceberg {

ManifestStore::ManifestStore(FileIO io, int64_t snapshotId)
    : io_(std::move(io)), snapshotId_(snapshotId), commitId_(Uuid::random().toString()) {}

ManifestStore::~ManifestStore() {
  for (const std::string& path : uncommitted_) removeQuietly(io_, path);
}

std::shared_ptr<const ManifestEntries> ManifestStore::read(const TableMetadata& table,
                                                           const ManifestFile& manifest) const {
  return isNew(manifest) ? written_.at(manifest.path) : readManifest(io_, table, manifest);
}

std::string ManifestStore::newPath(const TableMetadata& table, const std::string& name) {
  return uncommitted_.emplace_back(LocationProvider(table).newMetadataLocation(name));
}

ManifestFile ManifestStore::write(const TableMetadata& table, ManifestEntries entries) {
  const std::string path = newPath(table, fmt::format("{}-m{}.avro", commitId_, written_.size()));
  ManifestFile manifest = writeManifest(io_, table, path, snapshotId_, entries);
  written_[path] = std::make_shared<const ManifestEntries>(std::move(entries));
  return manifest;
}

void ManifestStore::writeList(const TableMetadata& table, Snapshot& snapshot,
                              const ManifestFiles& manifests) {
  snapshot.manifestList =
      newPath(table, fmt::format("snap-{}-{}-{}.avro", snapshotId_, ++numLists_, commitId_));
  writeManifestList(io_, table, snapshot, manifests);
  lastListed_ = {snapshot.manifestList};
  for (const ManifestFile& manifest : manifests) {
    if (isNew(manifest)) lastListed_.push_back(manifest.path);
  }
}

void ManifestStore::keep() {
  for (const std::string& path : lastListed_) std::erase(uncommitted_, path);
}

}  // namespace cerium::iceberg
