#include "sources/iceberg/write/file_cleanup.h"

#include <fmt/format.h>

#include <set>

#include "base/log.h"
#include "sources/file_listing.h"
#include "sources/iceberg/manifest_reader.h"
#include "sources/iceberg/past_metadata.h"
#include "sources/table/json.h"

namespace cerium::iceberg {

std::string checksumPathOf(const std::string& path) {
  const size_t name = path.rfind('/') + 1;
  return fmt::format("{}.{}.crc", path.substr(0, name), path.substr(name));
}

void removeQuietly(const FileIO& io, const std::string& path) {
  try {
    const FileSystemPtr files = io.fileSystem(path);
    files->remove(path);
    if (isLocalPath(path)) files->remove(checksumPathOf(path));
  } catch (const Error& error) {
    logWarning(fmt::format("An unused file stays: {}", error.message()));
  }
}

std::vector<std::string> reachableFiles(const FileIO& io, const TableMetadataPtr& table) {
  std::set<std::string> paths{table->metadataFileLocation};
  for (const MetadataLogEntry& entry : table->metadataLog) paths.insert(entry.file);
  for (const char* list : {"statistics", "partition-statistics"}) {
    for (const Json& file : table->json->value(list, Json::array())) {
      const auto path = file.find("statistics-path");
      if (path != file.end() && path->is_string()) paths.insert(path->get<std::string>());
    }
  }
  std::map<int32_t, TableMetadataPtr> bySchemaId;
  for (const Schema& schema : table->schemas) {
    bySchemaId[schema.schemaId] = metadataToRead(table, schema);
  }
  for (const SnapshotPtr& snapshot : table->snapshots) {
    const auto past = bySchemaId.find(snapshot->schemaId.value_or(table->currentSchemaId));
    const TableMetadata& metadata = past == bySchemaId.end() ? *table : *past->second;
    if (!snapshot->manifestList.empty()) paths.insert(snapshot->manifestList);
    for (const ManifestFile& manifest : *readManifestList(io, metadata, *snapshot)) {
      if (!paths.insert(manifest.path).second) continue;
      for (const ManifestEntry& entry : *readManifest(io, metadata, manifest)) {
        paths.insert(entry.file->path);
      }
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace cerium::iceberg
