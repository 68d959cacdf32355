#include "sources/iceberg/manifest_reader.h"

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "sources/file_listing.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/manifest_decoding.h"
#include "sources/lru_cache.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kManifestList = "manifest list";
constexpr std::string_view kManifest = "manifest";

/// Hands over the file and its size.
void readAvroFile(const FileIO& io, std::string_view kind, const std::string& path,
                  absl::FunctionRef<void(const AvroFile&, int64_t)> read) {
  const std::optional<std::string> bytes = io.fileSystem(path)->read(path);
  if (!bytes) throw errors::missingIcebergFile(kind, path);
  try {
    read(AvroFile(*bytes), std::ssize(*bytes));
  } catch (const avro::Problem& problem) {
    throw errors::damagedIcebergFile(kind, path, problem.what());
  } catch (const Damage& damage) {
    throw errors::damagedIcebergFile(kind, path, damage.what());
  }
}

/// Such a file never changes. On a disk it costs little to notice one that has all the same.
std::string cacheKeyOf(const FileIO& io, const TableMetadata& table, int64_t snapshotId,
                       const std::string& path) {
  const FileStatus status =
      isLocalPath(path) ? io.fileSystem(path)->status(path).value_or(FileStatus{}) : FileStatus{};
  return fmt::format("{} {} {} {} {}", table.uuid, snapshotId, status.size, status.modifiedMillis,
                     path);
}

/// For a snapshot of format version 1 that names its manifests itself.
ManifestFile describeManifest(const FileIO& io, const Snapshot& snapshot, const std::string& path) {
  ManifestFile manifest{.path = path,
                        .sequenceNumber = 0,
                        .minSequenceNumber = 0,
                        .addedSnapshotId = snapshot.snapshotId};
  readAvroFile(io, kManifest, path, [&](const AvroFile& file, int64_t size) {
    manifest.length = size;
    checkSound(absl::SimpleAtoi(file.metadata("partition-spec-id").value_or("0"), &manifest.specId),
               "its spec's id is no number");
  });
  return manifest;
}

ManifestFiles decodeManifestList(const AvroFile& file, const Snapshot& snapshot) {
  ManifestFiles manifests;
  file.forEachRecord([&](Datum& record) { manifests.push_back(decodeManifestFile(record)); });
  // An Avro file that is cut short after its header is well-formed.
  checkSound(!manifests.empty() || snapshot.summaryCount("total-data-files").value_or(0) <= 0,
             "it is empty, although its snapshot has files");
  return manifests;
}

void inheritFrom(const ManifestFile& manifest, ManifestEntry& entry) {
  if (!entry.snapshotId) entry.snapshotId = manifest.addedSnapshotId;
  // All that format version 1 wrote has the number 0.
  if (entry.status == EntryStatus::kAdded || manifest.sequenceNumber == 0) {
    if (!entry.dataSequenceNumber) entry.dataSequenceNumber = manifest.sequenceNumber;
    if (!entry.fileSequenceNumber) entry.fileSequenceNumber = manifest.sequenceNumber;
  }
  checkSound(entry.dataSequenceNumber || !entry.isLive(), "an entry has no sequence number");
  if (!entry.dataSequenceNumber) entry.dataSequenceNumber = manifest.sequenceNumber;
}

void checkContentFile(const ManifestFile& manifest, const ContentFile& file) {
  checkSound((file.content == FileContent::kData) == (manifest.content == ManifestContent::kData),
             "its manifest list gives it another content than its files have");
  checkSound(file.content != FileContent::kEqualityDeletes || !file.equalityIds.empty(),
             "a file of equality deletes has no fields");
  checkSound(!file.isDeletionVector() ||
                 (file.onlyDataFile() && file.contentOffset && file.contentSizeInBytes),
             "a deletion vector lacks its data file or its place");
}

ManifestEntries decodeManifest(const AvroFile& file, const ManifestFile& manifest,
                               const std::vector<NestedField>& partitionType) {
  ManifestEntries entries;
  std::optional<uint64_t> nextRowId = manifest.firstRowId;
  file.forEachRecord([&](Datum& record) {
    const auto content = std::make_shared<ContentFile>(ContentFile{.specId = manifest.specId});
    ManifestEntry& entry =
        entries.emplace_back(decodeManifestEntry(record, partitionType, *content));
    entry.file = content;
    inheritFrom(manifest, entry);
    checkContentFile(manifest, *content);
    if (nextRowId && entry.isLive() && !content->firstRowId) {
      content->firstRowId = std::exchange(*nextRowId, *nextRowId + content->recordCount);
    }
  });
  return entries;
}

/// An Avro file that is cut short between two blocks is well-formed. Tools that move tables are
/// known to leave wrong lengths, so the length alone does not decide.
bool isCutShort(const ManifestFile& manifest, int64_t size, const ManifestEntries& entries) {
  const int64_t numListed = int64_t{manifest.addedFilesCount.value_or(INT32_MAX)} +
                            manifest.existingFilesCount.value_or(0) +
                            manifest.deletedFilesCount.value_or(0);
  return size < manifest.length && std::ssize(entries) < numListed;
}

size_t weightOf(const ManifestEntries& entries) {
  size_t bytes = sizeof(ManifestEntry);
  for (const ManifestEntry& entry : entries) {
    const ContentFile& file = *entry.file;
    bytes +=
        sizeof(entry) + sizeof(file) + file.path.size() + (file.partition.size() * sizeof(Value));
    for (const FieldMetrics& metrics : file.metrics) {
      bytes += sizeof(metrics) + (metrics.lowerBound ? 2 * metrics.lowerBound->size() : 0);
    }
  }
  return bytes;
}

}  // namespace

std::shared_ptr<const ManifestFiles> readManifestList(const FileIO& io, const TableMetadata& table,
                                                      const Snapshot& snapshot) {
  constexpr size_t kBytesPerManifest = 1024;
  static LruCache<const ManifestFiles> parsed(32 << 20);

  const std::string& path = snapshot.manifestList;
  if (snapshot.keyId) throw errors::encryptedIcebergFile(path);
  const auto manifests = std::make_shared<ManifestFiles>();
  if (path.empty()) {
    for (const std::string& each : snapshot.manifests) {
      manifests->push_back(describeManifest(io, snapshot, each));
    }
    return manifests;
  }
  std::string key = cacheKeyOf(io, table, snapshot.snapshotId, path);
  if (auto known = parsed.find(key)) return known;
  readAvroFile(io, kManifestList, path, [&](const AvroFile& file, int64_t /*size*/) {
    *manifests = decodeManifestList(file, snapshot);
  });
  parsed.insert(std::move(key), manifests, (manifests->size() + 1) * kBytesPerManifest);
  return manifests;
}

std::shared_ptr<const ManifestEntries> readManifest(const FileIO& io, const TableMetadata& table,
                                                    const ManifestFile& manifest) {
  static LruCache<const ManifestEntries> parsed(256 << 20);

  if (manifest.keyMetadata && !manifest.keyMetadata->empty())
    throw errors::encryptedIcebergFile(manifest.path);
  const PartitionSpec* spec = table.findSpec(manifest.specId);
  if (spec == nullptr) {
    throw errors::damagedIcebergFile(
        kManifest, manifest.path,
        fmt::format("the table has no partition spec {}", manifest.specId));
  }
  // The entries depend on what they inherit, and on the types that their partitions have now.
  const std::vector<NestedField> partitionType = table.partitionType(*spec);
  std::string key =
      fmt::format("{} {} ", manifest.sequenceNumber, manifest.firstRowId.value_or(-1));
  for (const NestedField& field : partitionType) key += field.type.toString() + ' ';
  key += cacheKeyOf(io, table, manifest.addedSnapshotId, manifest.path);
  if (auto known = parsed.find(key)) return known;

  const auto entries = std::make_shared<ManifestEntries>();
  readAvroFile(io, kManifest, manifest.path, [&](const AvroFile& file, int64_t size) {
    *entries = decodeManifest(file, manifest, partitionType);
    checkSound(!isCutShort(manifest, size, *entries), "it is cut short");
  });
  const size_t weight = key.size() + weightOf(*entries);
  parsed.insert(std::move(key), entries, weight);
  return entries;
}

}  // namespace cerium::iceberg
