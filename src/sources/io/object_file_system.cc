#include "sources/io/object_file_system.h"

#include <absl/cleanup/cleanup.h>
#include <sys/mman.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "sources/descriptor.h"
#include "sources/io/io_threads.h"
#include "sources/io/object_url.h"
#include "sources/io/staging_folder.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

namespace fs = std::filesystem;

class PendingObject final : public PendingFile {
 public:
  PendingObject(BucketPtr bucket, std::string url)
      : bucket_(std::move(bucket)), url_(std::move(url)), path_(staging_.path() / "object") {}

  const fs::path& localPath() const override { return path_; }

  uint64_t finish() override try {
    const Descriptor file = Descriptor::openForReading(path_);
    const uint64_t size = fs::file_size(path_);
    if (size == 0) {
      bucket_->put(url_, {});
      return 0;
    }
    // Mapped, so that parts go out at once and take none of the queries' memory.
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_SHARED, file.get(), 0);
    if (bytes == MAP_FAILED)
      throw errors::failedWrite(url_, std::generic_category().message(errno));
    const absl::Cleanup unmap = [&] { munmap(bytes, size); };
    bucket_->put(url_, {static_cast<const char*>(bytes), size});
    fs::remove(path_);
    return size;
  } catch (const fs::filesystem_error& error) {
    throw errors::failedWrite(url_, error);
  }

 private:
  BucketPtr bucket_;
  std::string url_;
  StagingFolder staging_;
  fs::path path_;
};

/// Gives entries their whole paths, and leaves out that of the folder itself.
std::vector<FileStatus> placedIn(const std::string& folder, std::vector<FileStatus> entries) {
  std::erase_if(entries, [](const FileStatus& entry) { return entry.path.empty(); });
  for (FileStatus& entry : entries) entry.path = joinPath(folder, entry.path);
  std::ranges::sort(entries, {}, &FileStatus::path);
  return entries;
}

class ObjectFileSystem final : public FileSystem {
 public:
  explicit ObjectFileSystem(BucketPtr bucket) : bucket_(std::move(bucket)) {}

  FilePlace locate(const std::string& path) const override { return {bucket_, path}; }

  std::optional<FileStatus> status(const std::string& path) const override {
    if (const auto object = canBeFile(path) ? bucket_->head(path) : std::nullopt) {
      return FileStatus{path, object->size, object->modifiedMillis, false, object->tag};
    }
    // A shallow listing would show the empty folders that some stores keep for a while.
    const std::vector<FileStatus> inner = bucket_->list(path, {.isDeep = true, .limit = 1});
    if (inner.empty() && !isRoot(path)) return std::nullopt;
    return FileStatus{.path = path,
                      .modifiedMillis = inner.empty() ? 0 : inner.front().modifiedMillis,
                      .isFolder = true};
  }

  std::optional<std::string> read(const std::string& path) const override {
    if (!canBeFile(path)) throw errors::failedReadFile(path, "it is a folder");
    return bucket_->getStart(path, std::nullopt).transform([](ObjectStart object) {
      return std::move(object.bytes);
    });
  }

  std::vector<FileStatus> list(const std::string& folder, std::string_view from) const override {
    std::vector<FileStatus> entries = bucket_->list(folder, {.from = from});
    std::erase_if(entries, [&](const FileStatus& entry) { return entry.path < from; });
    return placedIn(folder, std::move(entries));
  }

  std::vector<FileStatus> listAll(const std::string& folder) const override {
    std::vector<FileStatus> entries = bucket_->list(folder, {.isDeep = true});
    std::set<std::string> folders;
    for (const FileStatus& entry : entries) {
      std::string inner = entry.isFolder ? entry.path + "/" : entry.path;
      while (inner.contains('/')) {
        inner.resize(inner.rfind('/'));
        if (!folders.insert(inner).second) break;
      }
    }
    std::erase_if(entries, [](const FileStatus& entry) { return entry.isFolder; });
    for (const std::string& inner : folders) entries.push_back({.path = inner, .isFolder = true});
    return placedIn(folder, std::move(entries));
  }

  void write(const std::string& path, std::string_view bytes) const override {
    bucket_->put(path, bytes);
  }

  bool writeIfAbsent(const std::string& path, std::string_view bytes) const override {
    return bucket_->putIfAbsent(path, bytes);
  }

  std::unique_ptr<PendingFile> create(const std::string& path) const override {
    return std::make_unique<PendingObject>(bucket_, path);
  }

  void makeFolder(const std::string& path) const override {
    if (isRoot(path)) {
      status(path);  // It raises if there is no such bucket.
    } else {
      bucket_->put(joinPath(path, ""), {});
    }
  }

  void remove(const std::string& path) const override {
    if (!isRoot(path)) bucket_->remove(path);
  }

  void removeTree(const std::string& folder) const override {
    if (isRoot(folder)) throw errors::failedWrite(folder, "a whole bucket is never removed");
    const std::vector<FileStatus> entries = bucket_->list(folder, {.isDeep = true});
    ioThreads().parallelFor(entries.size(), [&](size_t i) {
      if (!entries[i].isFolder) bucket_->remove(joinPath(folder, entries[i].path));
    });
    // Some stores have real folders, which must be empty by then.
    for (const FileStatus& entry : entries | std::views::reverse) {
      if (entry.isFolder && !entry.path.empty())
        bucket_->remove(joinPath(folder, entry.path) + "/");
    }
    bucket_->remove(joinPath(folder, ""));
    if (entries.empty()) remove(folder);
  }

 private:
  static bool isRoot(const std::string& path) { return ObjectUrl(path).key.empty(); }
  static bool canBeFile(const std::string& path) { return !path.ends_with('/') && !isRoot(path); }

  BucketPtr bucket_;
};

}  // namespace

FileSystemPtr makeObjectFileSystem(BucketPtr bucket) {
  return std::make_shared<ObjectFileSystem>(std::move(bucket));
}

}  // namespace cerium
