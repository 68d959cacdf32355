#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace cerium {

class FileSystem;

struct DataFile {
  std::string path;
  /// As it was when it was listed. It serves estimates, and no answer may depend on it.
  uint64_t size = 0;
  /// Null stands for the local one.
  std::shared_ptr<const FileSystem> fileSystem;

  bool operator==(const DataFile& other) const { return path == other.path && size == other.size; }
};

struct Folder {
  /// Relative to the root of its tree, and so empty for the root.
  std::string path;
  /// In sorted order.
  std::vector<DataFile> files;
  uint64_t inode = 0;
  /// Moves whenever an entry comes or goes.
  int64_t changedNanos = 0;
};

/// All that is not hidden at and below a folder, or just one file.
struct FolderTree {
  /// For one file, the folder that holds it.
  std::string root;
  /// In sorted order, each before those inside it.
  std::vector<Folder> folders;
  /// Of the files' paths and sizes, and the folders' paths.
  uint64_t fingerprint = 0;
};

using FolderTreePtr = std::shared_ptr<const FolderTree>;

/// As in Spark, a name that starts with `.`, or with `_` unless it is a partition's.
bool isHiddenName(std::string_view name);

/// Whether it is a path or a `file:` URI, and not the URI of another file system.
bool isLocalPath(std::string_view path);

/// The absolute local path for a path or a `file:` URI.
std::string qualifyPath(std::string_view path);

/// The files and folders that a qualified path names, which may be a glob. Raises if there is none.
std::vector<std::string> expandGlob(const std::string& pattern);

enum class ListingDepth : uint8_t {
  /// Leaves out the folders within one that has files and no partitions, for it is a whole table.
  kTable,
  kAll,
};

/// What is at a qualified path now, between commits. There are no folders if nothing is. A tree
/// that was listed before costs one look at the time of each folder.
FolderTreePtr listTree(const std::string& path, ListingDepth depth = ListingDepth::kTable);

/// As above, for a caller that holds the folder's TableLock.
FolderTreePtr listLockedTree(const std::string& folder, ListingDepth depth = ListingDepth::kTable);

}  // namespace cerium
