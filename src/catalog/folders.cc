#include "catalog/folders.h"

#include <fmt/format.h>

#include <random>

#include "catalog/store_errors.h"

namespace cerium {

namespace fs = std::filesystem;

void createFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw errors::failedFolderOperation("create", folder.native(), error.message());
}

void moveFolder(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) throw errors::failedFolderOperation("move", from.native(), error.message());
}

bool isVacant(const fs::path& folder) {
  std::error_code ignored;
  return !fs::exists(folder, ignored) ||
         (fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored));
}

ScratchFolder::ScratchFolder(const fs::path& sibling) {
  std::random_device random;
  path_ = sibling.parent_path() / fmt::format(".scratch-{:08x}{:08x}", random(), random());
  createFolder(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cerium
