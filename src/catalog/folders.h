#pragma once

// The folders of databases and tables. These raise errors that name the folder.

#include <filesystem>
#include <optional>

#include "sources/descriptor.h"
#include "sources/io/staging_folder.h"
#include "sources/location.h"

namespace cerium {

/// With its parents. It may exist.
void createFolder(const std::filesystem::path& folder);
void createFolder(const Location& folder);
/// `to` must be missing or empty. The move outlasts a loss of power.
void moveFolder(const std::filesystem::path& from, const std::filesystem::path& to);
/// Gives whether the files are then at `to`, as they also are if `from` is gone.
bool tryMoveFolder(const std::filesystem::path& from, const std::filesystem::path& to);
/// Whether there is nothing at the path, or a folder with nothing in it, once what dead writers
/// left there is cleared up.
bool isVacant(const std::filesystem::path& folder);
bool isVacant(const Location& folder);

// A folder cannot move in the same step as its table enters or leaves the store. In between, a
// hidden file marks it as provisional: it is to be removed unless the store has a use for it.

/// Does nothing if there is no folder, or only a link to one, whose files must stay.
void markProvisional(const std::filesystem::path& folder);
void unmarkProvisional(const std::filesystem::path& folder);
bool isProvisional(const std::filesystem::path& folder);

/// A folder beside another that readers pass over, and that is removed with this object.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& sibling);
  /// For one in an object store, it is a temporary folder.
  explicit ScratchFolder(const Location& sibling);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  /// Removes those in a folder whose processes have died, as far as it can.
  static void removeAbandoned(const std::filesystem::path& parent);
  static void removeAbandonedBeside(const Location& sibling);

 private:
  void createBeside(const std::filesystem::path& sibling);

  std::optional<StagingFolder> temporary_;
  /// It lies within a folder of its own, so that its user may move it or lock it.
  std::filesystem::path path_;
  /// That outer folder, locked to show that its process is alive.
  std::optional<Descriptor> sign_;
};

}  // namespace cerium
