#pragma once

#include <filesystem>

#include "sources/file_listing.h"
#include "sources/io/file_system.h"

namespace cerium {

class ModifiedTimeFilter;

/// A path that a user or a catalog gave, with the means to reach it. Making one asks no store.
class Location {
 public:
  /// As `resolvePath` takes it. `options` are those of the table, and may hold credentials.
  Location(std::string_view path, const SqlConf& conf,
           const std::map<std::string, std::string>& options = {});
  static Location ofLocalPath(const std::filesystem::path& absolute);

  /// An absolute local path, or the URL of an object.
  const std::string& path() const { return path_; }
  std::string name() const { return path_.substr(path_.rfind('/') + 1); }
  bool isRemote() const { return remote_ != nullptr; }
  const FileSystem& files() const;
  DataFile asFile(uint64_t size = 0) const { return {path_, size, remote_}; }
  /// Itself, for an empty path.
  Location child(std::string_view relative) const;

  /// Nothing if nothing is there, or a local path cannot be reached.
  std::optional<FileStatus> status() const;
  bool exists() const { return status().has_value(); }
  bool isFolder() const;
  /// Whether it is a pattern that matches files, and not itself the name of one.
  bool isGlob() const;

  /// As FileSystem::listAll, with paths that are relative to this.
  std::vector<FileStatus> listEntries() const;

  // As the functions of these names for local paths.

  std::vector<Location> expandGlob() const;
  FolderTreePtr listTree(ListingDepth depth = ListingDepth::kTable,
                         const ModifiedTimeFilter* filter = nullptr) const;

 private:
  Location() = default;

  Location withPath(std::string path) const;

  std::string path_;
  /// Null for a local path.
  FileSystemPtr remote_;
  /// What a glob has found out about an object.
  std::optional<FileStatus> matched_;
};

/// `file:/a/b` for `/a/b` and `file:///a/b`. Any other URL stays as it is.
std::string uriOf(std::string_view path);

/// For a resolved path, one that is the same whichever links or scheme lead there.
std::filesystem::path realPathOf(const std::string& path);

/// Whether both settings, or both sets of options, reach the same stores with the same credentials.
bool reachesSameStores(const SqlConf& left, const SqlConf& right);
bool reachesSameStores(const std::map<std::string, std::string>& left,
                       const std::map<std::string, std::string>& right);

}  // namespace cerium
