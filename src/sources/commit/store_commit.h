#pragma once

#include <set>
#include <span>

#include "sources/location.h"

namespace cerium {

/// A change to files of which some lie in an object store, which has no renaming and no locks.
///
/// It is not atomic: a reader may see some of the new files, and then new and old together. But no
/// old file goes before all the new ones are there, and a failure until then takes those away
/// again.
class StoreCommit {
 public:
  /// Nothing may be at `to`.
  void copy(Location from, Location to, uint64_t size);
  /// Copies what a local folder holds, with its empty folders. Its files must not change any more.
  void addStaged(const std::filesystem::path& staged, const Location& target,
                 std::span<const std::filesystem::path> leftOut = {});
  void addFolder(Location folder) { folders_.push_back(std::move(folder)); }
  /// `entries` are among those that `root` listed. What this commit adds stays.
  void remove(const Location& root, std::span<const FileStatus> entries);
  /// As both, for all that is in a folder.
  void move(const Location& from, const Location& to);

  void run();

  // The two halves of `run`, for a caller that commits something else between them.

  void addNew();
  void removeOld();
  /// Takes back `addNew`, as far as it can.
  void undo();

 private:
  struct Copy {
    Location from;
    Location to;
    uint64_t size = 0;
    bool isStaged = false;
    bool hasStarted = false;
  };

  /// The paths of all that it adds, and of the folders above those.
  std::set<std::string> addedPaths() const;

  std::vector<Copy> copies_;
  std::vector<Location> folders_;
  /// `_SUCCESS`, for which other jobs wait. It comes last.
  std::vector<Location> flags_;
  std::vector<Location> oldFiles_;
  std::vector<Location> oldFolders_;
};

/// Gives a new local file the content of any other.
void downloadFile(const DataFile& from, const std::filesystem::path& to);

}  // namespace cerium
