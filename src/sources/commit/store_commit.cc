#include "sources/commit/store_commit.h"

#include <algorithm>

#include "base/log.h"
#include "sources/descriptor.h"
#include "sources/input_file.h"
#include "sources/io/io_threads.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

/// A local folder that still holds something stays.
void removeFolder(const Location& folder) {
  if (folder.isRemote()) {
    folder.files().remove(folder.path() + "/");
  } else {
    std::error_code ignored;
    fs::remove(folder.path(), ignored);
  }
}

bool tryLink(const fs::path& from, const fs::path& to) {
  std::error_code refused;
  fs::create_hard_link(from, to, refused);
  return !refused;
}

}  // namespace

void downloadFile(const DataFile& from, const fs::path& to) try {
  constexpr uint64_t kBlockSize = 4 << 20;
  const InputFile input(from);
  const uint64_t size = input.version().size;
  const Descriptor output = Descriptor::create(to);
  std::string block;
  for (uint64_t offset = 0; offset < size; offset += block.size()) {
    block.resize(std::min(kBlockSize, size - offset));
    input.read(offset, block.size(), block.data());
    output.write(block);
  }
  output.sync();
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(to.native(), error);
}

void StoreCommit::copy(Location from, Location to, uint64_t size) {
  copies_.push_back({std::move(from), std::move(to), size});
}

void StoreCommit::addStaged(const fs::path& staged, const Location& target,
                            std::span<const fs::path> leftOut) try {
  if (std::ranges::contains(leftOut, staged)) return;
  if (fs::is_empty(staged)) addFolder(target);
  for (const fs::directory_entry& entry : fs::directory_iterator(staged)) {
    const Location to = target.child(entry.path().filename().native());
    if (entry.is_directory()) {
      addStaged(entry.path(), to, leftOut);
    } else if (to.name() == "_SUCCESS") {
      flags_.push_back(to);
    } else {
      copies_.push_back({.from = Location::ofLocalPath(entry.path()), .to = to, .isStaged = true});
    }
  }
} catch (const fs::filesystem_error& error) {
  throw errors::failedWrite(target.path(), error);
}

void StoreCommit::remove(const Location& root, std::span<const FileStatus> entries) {
  for (const FileStatus& entry : entries) {
    (entry.isFolder ? oldFolders_ : oldFiles_).push_back(root.child(entry.path));
  }
}

void StoreCommit::move(const Location& from, const Location& to) {
  const std::vector<FileStatus> entries = from.listEntries();
  addFolder(to);
  for (const FileStatus& entry : entries) {
    if (entry.isFolder) {
      addFolder(to.child(entry.path));
    } else {
      copy(from.child(entry.path), to.child(entry.path), entry.size);
    }
  }
  remove(from, entries);
  oldFolders_.push_back(from);
}

void StoreCommit::run() {
  addNew();
  removeOld();
}

void StoreCommit::addNew() try {
  ioThreads().parallelFor(copies_.size(), [&](size_t i) {
    Copy& each = copies_[i];
    const std::unique_ptr<PendingFile> file = each.to.files().create(each.to.path());
    if (!each.isStaged || !tryLink(each.from.path(), file->localPath())) {
      downloadFile(each.from.asFile(each.size), file->localPath());
    }
    each.hasStarted = true;
    file->finish();
  });
  ioThreads().parallelFor(folders_.size(),
                          [&](size_t i) { folders_[i].files().makeFolder(folders_[i].path()); });
} catch (...) {
  undo();
  throw;
}

void StoreCommit::undo() {
  ioThreads().parallelFor(copies_.size(), [&](size_t i) {
    const Location& file = copies_[i].to;
    try {
      // An upload that failed may have got there all the same.
      if (copies_[i].hasStarted) file.files().remove(file.path());
    } catch (const Error& error) {
      logWarning("A write that failed may have left a file behind. " + error.message());
    }
  });
}

void StoreCommit::removeOld() {
  const std::set<std::string> added = addedPaths();
  ioThreads().parallelFor(oldFiles_.size(), [&](size_t i) {
    const Location& file = oldFiles_[i];
    const auto isIt = [&](const Location& flag) { return flag.path() == file.path(); };
    if (std::ranges::none_of(flags_, isIt)) file.files().remove(file.path());
  });
  // The innermost go first, since some stores have real folders.
  std::ranges::sort(oldFolders_, std::greater(), &Location::path);
  for (const Location& folder : oldFolders_) {
    if (!added.contains(folder.path())) removeFolder(folder);
  }
  for (const Location& flag : flags_) flag.files().write(flag.path(), {});
}

std::set<std::string> StoreCommit::addedPaths() const {
  std::set<std::string> paths;
  const auto add = [&](const Location& location) {
    std::string path = location.path();
    while (paths.insert(path).second && path.contains('/')) path.resize(path.rfind('/'));
  };
  for (const Copy& each : copies_) add(each.to);
  std::ranges::for_each(folders_, add);
  return paths;
}

}  // namespace cerium
