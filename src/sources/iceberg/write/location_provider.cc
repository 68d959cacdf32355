#include "sources/iceberg/write/location_provider.h"

#include <fmt/format.h>

#include <filesystem>

#include "functions/hash/murmur3.h"
#include "sources/iceberg/write/table_properties.h"
#include "sources/io/file_system.h"

namespace cerium::iceberg {
namespace {

/// Twenty bits, as `0101/0110/1001/10110010`.
std::string hashFolders(const std::string& name) {
  const uint32_t hash = murmur3(name, 0);
  return fmt::format("{:04b}/{:04b}/{:04b}/{:08b}", (hash >> 16) & 0xF, (hash >> 12) & 0xF,
                     (hash >> 8) & 0xF, hash & 0xFF);
}

std::string lastTwoFolders(const std::string& location) {
  const std::filesystem::path path(location.substr(0, location.find_last_not_of('/') + 1));
  return path.parent_path().filename() / path.filename();
}

}  // namespace

LocationProvider::LocationProvider(const TableMetadata& table) {
  const PropertyReader properties(table.properties);
  if (properties.text("write.location-provider.impl")) {
    throw errors::notImplemented("the Iceberg table property write.location-provider.impl");
  }
  isHashed_ = properties.flag("write.object-storage.enabled", false);
  std::optional<std::string> folder = properties.text("write.data.path");
  if (!folder && isHashed_) folder = properties.text("write.object-storage.path");
  if (!folder) folder = properties.text("write.folder-storage.path");
  dataFolder_ = folder.value_or(joinPath(table.location, "data"));
  metadataFolder_ =
      properties.text("write.metadata.path").value_or(joinPath(table.location, "metadata"));
  if (!isHashed_) return;
  hasPartitionPaths_ = properties.flag("write.object-storage.partitioned-paths", true);
  if (!dataFolder_.starts_with(table.location)) context_ = lastTwoFolders(table.location);
}

std::string LocationProvider::newDataLocation(const std::string& partitionPath,
                                              const std::string& name) const {
  const std::string file =
      hasPartitionPaths_ && !partitionPath.empty() ? joinPath(partitionPath, name) : name;
  if (!isHashed_) return joinPath(dataFolder_, file);
  const std::string folder = joinPath(dataFolder_, hashFolders(file));
  if (!context_.empty()) return joinPath(joinPath(folder, context_), file);
  return hasPartitionPaths_ ? joinPath(folder, file) : fmt::format("{}-{}", folder, file);
}

std::string LocationProvider::newMetadataLocation(const std::string& name) const {
  return joinPath(metadataFolder_, name);
}

std::string partitionPath(const TableMetadata& table, int32_t specId,
                          std::span<const Value> partition) {
  const PartitionSpec& spec = *table.findSpec(specId);
  const bool hasSources = std::ranges::all_of(spec.fields, [&](const PartitionField& field) {
    return table.schema().findField(field.sourceId) != nullptr;
  });
  if (spec.isUnpartitioned() || !hasSources) return "";
  return spec.partitionToPath(table.schema(), partition);
}

}  // namespace cerium::iceberg
