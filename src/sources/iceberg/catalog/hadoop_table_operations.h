#pragma once

#include "sources/iceberg/catalog/table_operations.h"

namespace cerium::iceberg {

/// A table that is found by its folder. Its newest state is the `metadata/vN.metadata.json` with
/// the highest number, and whoever makes the next file has committed.
class HadoopTableOperations final : public TableOperations {
 public:
  HadoopTableOperations(std::string folder, FileIO io);

  /// Whether the folder holds a table, even one that is damaged or that another catalog keeps.
  bool exists() const;
  /// Whether it holds a table of this kind, even one that is damaged.
  bool hasVersions() const { return listLatestVersion().has_value(); }
  LoadedTable stageCreate(const Json& request) const;
  std::optional<LoadedTable> refresh() const override;
  bool commit(const TableMetadata* base, const TableCommit& commit) const override;

 private:
  struct Version {
    int64_t number = 0;
    std::string path;
  };

  std::string metadataPath(std::string_view name) const;
  std::optional<Version> findVersion(int64_t number) const;
  std::optional<Version> listLatestVersion() const;
  std::optional<Version> latestVersion() const;
  bool isLatest(const TableMetadata& base) const;
  bool publish(const std::string& path, const std::string& bytes) const;
  void writeVersionHint(int64_t number) const;

  std::string folder_;
  FileIO io_;
  FileSystemPtr files_;
};

/// Whether two qualified paths are spellings of one.
bool isSameLocation(std::string_view left, std::string_view right);

}  // namespace cerium::iceberg
