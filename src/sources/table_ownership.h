#pragma once

#include "sources/file_format.h"
#include "sources/location.h"

namespace cerium {

/// Tells a table's partitions and data files from whatever else lies among them. Paths are relative
/// to the table's folder.
class TableOwnership {
 public:
  TableOwnership(const FileTable& table, const SqlConf& conf);

  const Location& root() const { return root_; }

  // These raise unless it is the table's.

  void checkFolder(const std::filesystem::path& path) const;
  void checkFile(const std::filesystem::path& path, uint64_t size = 0) const;

 private:
  [[noreturn]] void refuse(const std::filesystem::path& path) const;

  Location root_;
  std::span<const StructField> partitionColumns_;
  FileFormatPtr format_;
  std::string globFilter_;
};

/// Whether a hidden entry only describes the data files beside it.
bool describesDataFiles(std::string_view name);
/// Whether a hidden entry is one that Spark's writers leave, or Cerium's.
bool isLeftByWriters(std::string_view name);

}  // namespace cerium
