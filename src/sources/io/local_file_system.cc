#include "sources/io/local_file_system.h"

#include <absl/cleanup/cleanup.h>
#include <absl/functional/function_ref.h>
#include <absl/random/random.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "sources/descriptor.h"
#include "sources/input_file.h"
#include "sources/path_mapping.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failAt(const fs::path& path) {
  throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
}

bool meansAbsent(int code) { return code == ENOENT || code == ENOTDIR; }

std::optional<FileStatus> statusOf(const fs::path& local, std::string path) {
  struct stat status{};
  if (stat(local.c_str(), &status) != 0) {
    if (meansAbsent(errno)) return std::nullopt;
    throw errors::failedReadFile(path, std::generic_category().message(errno));
  }
  const bool isFolder = S_ISDIR(status.st_mode);
  return FileStatus{
      .path = std::move(path),
      .size = isFolder ? 0 : static_cast<uint64_t>(status.st_size),
      .modifiedMillis = toNanos(status.st_mtim) / 1'000'000,
      .isFolder = isFolder,
      .version = fmt::format("{} {} {}", status.st_ino, status.st_size, toNanos(status.st_ctim))};
}

void makeFolderDurably(const fs::path& folder) {
  if (fs::is_directory(folder)) return;
  makeFolderDurably(folder.parent_path());
  fs::create_directory(folder);
  Descriptor::openFolder(folder.parent_path()).sync();
}

void removeIfThere(const fs::path& path) {
  if (std::remove(path.c_str()) != 0 && !meansAbsent(errno) && errno != ENAMETOOLONG) failAt(path);
}

/// Hadoop keeps a checksum beside each file that it writes, and refuses a file that does not match
/// it. It reads one that has none, so the checksum goes before the file changes.
void removeChecksum(const fs::path& file) {
  removeIfThere(file.parent_path() / fmt::format(".{}.crc", file.filename().native()));
}

bool renameIfAbsent(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  // NFS lacks the flag, and has links.
  if ((errno == EINVAL || errno == ENOSYS) && link(from.c_str(), to.c_str()) == 0) return true;
  if (errno != EEXIST) failAt(to);
  return false;
}

/// Writes a hidden file beside `file`, which takes its name only once it is whole.
bool publish(const fs::path& file, std::string_view bytes, bool replaces) {
  if (!replaces && fs::exists(fs::symlink_status(file))) return false;
  const fs::path folder = file.parent_path();
  makeFolderDurably(folder);
  const fs::path draft =
      folder / fmt::format(".{:016x}.tmp", absl::Uniform<uint64_t>(absl::BitGen()));
  const Descriptor output = Descriptor::create(draft);
  const absl::Cleanup discard = [&] { unlink(draft.c_str()); };
  output.write(bytes);
  output.sync();
  removeChecksum(file);
  if (replaces) {
    fs::rename(draft, file);
  } else if (!renameIfAbsent(draft, file)) {
    return false;
  }
  Descriptor::openFolder(folder).sync();
  return true;
}

/// It is written in place, since nothing names it before it is finished.
class LocalPendingFile final : public PendingFile {
 public:
  explicit LocalPendingFile(fs::path path) : path_(std::move(path)) {}
  ~LocalPendingFile() override {
    if (!isFinished_) unlink(path_.c_str());
  }

  const fs::path& localPath() const override { return path_; }

  uint64_t finish() override try {
    Descriptor::openForReading(path_).sync();
    Descriptor::openFolder(path_.parent_path()).sync();
    const uint64_t size = fs::file_size(path_);
    isFinished_ = true;
    return size;
  } catch (const fs::filesystem_error& error) {
    throw errors::failedWrite(path_.native(), error);
  }

 private:
  fs::path path_;
  bool isFinished_ = false;
};

class LocalFileSystem final : public FileSystem {
 public:
  explicit LocalFileSystem(SqlConf conf) : conf_(std::move(conf)) {}

  FilePlace locate(const std::string& path) const override { return {.path = localPath(path)}; }

  std::optional<FileStatus> status(const std::string& path) const override {
    return statusOf(localPath(path), path);
  }

  std::optional<std::string> read(const std::string& path) const override try {
    const InputFile file(localPath(path));
    std::string bytes(file.version().size, '\0');
    file.read(0, bytes.size(), bytes.data());
    return bytes;
  } catch (const Error&) {
    if (!status(path)) return std::nullopt;
    throw;
  }

  std::vector<FileStatus> list(const std::string& folder, std::string_view from) const override {
    std::vector<FileStatus> entries;
    std::error_code code;
    for (fs::directory_iterator entry(localPath(folder), code); !code && entry != end(entry);
         entry.increment(code)) {
      const std::string name = entry->path().filename();
      if (name < from) continue;
      if (auto found = statusOf(entry->path(), joinPath(folder, name))) {
        entries.push_back(std::move(*found));
      }
    }
    if (code && !meansAbsent(code.value())) throw errors::failedReadFile(folder, code.message());
    std::ranges::sort(entries, {}, &FileStatus::path);
    return entries;
  }

  std::vector<FileStatus> listAll(const std::string& folder) const override {
    std::vector<FileStatus> entries = list(folder, {});
    for (size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].isFolder) entries.append_range(list(entries[i].path, {}));
    }
    std::ranges::sort(entries, {}, &FileStatus::path);
    return entries;
  }

  void write(const std::string& path, std::string_view bytes) const override {
    change(path, [&](const fs::path& file) { publish(file, bytes, /*replaces=*/true); });
  }

  bool writeIfAbsent(const std::string& path, std::string_view bytes) const override {
    bool isWritten = false;
    change(path,
           [&](const fs::path& file) { isWritten = publish(file, bytes, /*replaces=*/false); });
    return isWritten;
  }

  std::unique_ptr<PendingFile> create(const std::string& path) const override {
    change(path, [&](const fs::path& file) {
      if (fs::exists(file)) throw errors::failedWrite(path, "it exists already");
      makeFolderDurably(file.parent_path());
      removeChecksum(file);
    });
    return std::make_unique<LocalPendingFile>(localPath(path));
  }

  void makeFolder(const std::string& path) const override { change(path, makeFolderDurably); }

  void remove(const std::string& path) const override {
    change(path, [](const fs::path& file) {
      removeChecksum(file);
      removeIfThere(file);
    });
  }

  void removeTree(const std::string& folder) const override {
    change(folder, [](const fs::path& local) {
      removeChecksum(local);
      fs::remove_all(local);
    });
  }

 private:
  std::string localPath(const std::string& path) const { return localPathOf(path, conf_); }

  void change(const std::string& path, absl::FunctionRef<void(const fs::path&)> action) const try {
    action(localPath(path));
  } catch (const fs::filesystem_error& error) {
    throw errors::failedWrite(path, error);
  }

  SqlConf conf_;
};

}  // namespace

FileSystemPtr makeLocalFileSystem(const SqlConf& conf) {
  return std::make_shared<LocalFileSystem>(conf);
}

}  // namespace cerium
