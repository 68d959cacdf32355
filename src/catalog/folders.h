#pragma once

// The folders of databases and tables. These raise errors that name the folder.

#include <filesystem>

namespace cerium {

/// With its parents. It may exist.
void createFolder(const std::filesystem::path& folder);
/// `to` must be missing or empty.
void moveFolder(const std::filesystem::path& from, const std::filesystem::path& to);
/// Whether there is nothing at the path, or a folder with nothing in it.
bool isVacant(const std::filesystem::path& folder);

/// A folder beside another that readers pass over, and that is removed with this object.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& sibling);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace cerium
