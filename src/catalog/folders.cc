#include "catalog/folders.h"

#include <fmt/format.h>

#include <chrono>
#include <random>
#include <vector>

#include "catalog/store_errors.h"
#include "sources/commit/table_lock.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchPrefix = ".cerium-scratch-";
constexpr std::string_view kProvisionalMark = ".cerium-provisional";

Error folderFailure(std::string_view action, const fs::path& folder,
                    const fs::filesystem_error& cause) {
  return errors::failedFolderOperation(action, folder.native(), cause.code().message());
}

bool isRealFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(path, ignored));
}

/// A scratch folder is made, then locked, and then filled.
bool mayAwaitItsLock(const fs::path& folder) {
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(folder);
  return fs::is_empty(folder) && age < std::chrono::minutes(1);
}

}  // namespace

void createFolder(const fs::path& folder) try {
  fs::create_directories(folder);
} catch (const fs::filesystem_error& error) {
  throw folderFailure("create", folder, error);
}

void createFolder(const Location& folder) {
  if (folder.isRemote()) {
    folder.files().makeFolder(folder.path());
  } else {
    createFolder(folder.path());
  }
}

void moveFolder(const fs::path& from, const fs::path& to) try {
  // A commit that is under way would go on in whatever folder comes to have this name.
  const Descriptor folder = Descriptor::openFolder(from);
  folder.lockExclusive();
  fs::rename(from, to);
  Descriptor::openFolder(to.parent_path()).sync();
} catch (const fs::filesystem_error& error) {
  throw folderFailure("move", from, error);
}

bool tryMoveFolder(const fs::path& from, const fs::path& to) {
  std::error_code error;
  const auto isGone = [&] {
    return fs::symlink_status(from, error).type() == fs::file_type::not_found;
  };
  try {
    if (isGone()) return true;
    createFolder(to.parent_path());
    moveFolder(from, to);
    return true;
  } catch (const Error&) {
    return isGone();
  }
}

bool isVacant(const fs::path& folder) try {
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) return !fs::exists(folder, ignored);
  const TableLock lock = TableLock::forReading(folder);
  return fs::is_empty(folder);
} catch (const fs::filesystem_error& error) {
  throw folderFailure("read", folder, error);
}

bool isVacant(const Location& folder) {
  if (!folder.isRemote()) return isVacant(folder.path());
  const std::optional<FileStatus> status = folder.status();
  return !status || (status->isFolder && folder.listEntries().empty());
}

void markProvisional(const fs::path& folder) try {
  if (!isRealFolder(folder) || isProvisional(folder)) return;
  Descriptor::create(folder / kProvisionalMark);
  Descriptor::openFolder(folder).sync();
} catch (const fs::filesystem_error& error) {
  throw folderFailure("change", folder, error);
}

void unmarkProvisional(const fs::path& folder) try {
  fs::remove(folder / kProvisionalMark);
  Descriptor::openFolder(folder).sync();
} catch (const fs::filesystem_error& error) {
  throw folderFailure("change", folder, error);
}

bool isProvisional(const fs::path& folder) {
  std::error_code ignored;
  return isRealFolder(folder) && fs::exists(folder / kProvisionalMark, ignored);
}

ScratchFolder::ScratchFolder(const fs::path& sibling) { createBeside(sibling); }

ScratchFolder::ScratchFolder(const Location& sibling) {
  createBeside(sibling.isRemote() ? temporary_.emplace().path() / "rows"
                                  : fs::path(sibling.path()));
}

void ScratchFolder::createBeside(const fs::path& sibling) try {
  std::random_device random;
  const fs::path outer =
      sibling.parent_path() / fmt::format("{}{:08x}{:08x}", kScratchPrefix, random(), random());
  path_ = outer / "files";
  fs::create_directories(outer);
  sign_.emplace(Descriptor::openFolder(outer)).lockExclusive();
  fs::create_directory(path_);
} catch (const fs::filesystem_error& error) {
  throw folderFailure("create", sibling, error);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_.parent_path(), ignored);
}

void ScratchFolder::removeAbandoned(const fs::path& parent) {
  std::error_code ignored;
  const std::vector<fs::path> paths(fs::directory_iterator(parent, ignored), {});
  for (const fs::path& path : paths) {
    if (!path.filename().native().starts_with(kScratchPrefix) || !isRealFolder(path)) continue;
    try {
      if (!mayAwaitItsLock(path) && Descriptor::openFolder(path).tryLockExclusive()) {
        fs::remove_all(path);
      }
    } catch (const fs::filesystem_error&) {
      continue;  // Another process removed it first, or it is another user's.
    }
  }
}

void ScratchFolder::removeAbandonedBeside(const Location& sibling) {
  if (!sibling.isRemote()) removeAbandoned(fs::path(sibling.path()).parent_path());
}

}  // namespace cerium
