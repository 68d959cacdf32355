#include "sources/io/file_system.h"

#include <fmt/format.h>

#include <mutex>

#include "sources/io/local_file_system.h"
#include "sources/io/object_file_system.h"
#include "sources/io/object_url.h"
#include "sources/path_mapping.h"
#include "sources/s3/s3_bucket.h"

namespace cerium {
namespace {

using Path = const std::string&;

/// Hands each path to the disks or to its bucket, for a table's files may lie in several places.
class RoutingFileSystem final : public FileSystem {
 public:
  RoutingFileSystem(const SqlConf& conf, std::map<std::string, std::string> properties)
      : conf_(conf), properties_(std::move(properties)), local_(makeLocalFileSystem(conf)) {}

  FilePlace locate(Path path) const override { return route(path)->locate(path); }
  std::optional<FileStatus> status(Path path) const override { return route(path)->status(path); }
  std::optional<std::string> read(Path path) const override { return route(path)->read(path); }
  std::vector<FileStatus> list(Path folder, std::string_view from) const override {
    return route(folder)->list(folder, from);
  }
  std::vector<FileStatus> listAll(Path folder) const override {
    return route(folder)->listAll(folder);
  }
  void write(Path path, std::string_view bytes) const override { route(path)->write(path, bytes); }
  bool writeIfAbsent(Path path, std::string_view bytes) const override {
    return route(path)->writeIfAbsent(path, bytes);
  }
  std::unique_ptr<PendingFile> create(Path path) const override {
    return route(path)->create(path);
  }
  void makeFolder(Path path) const override { route(path)->makeFolder(path); }
  void remove(Path path) const override { route(path)->remove(path); }
  void removeTree(Path folder) const override { route(folder)->removeTree(folder); }

 private:
  FileSystemPtr route(Path path) const {
    if (!isObjectUrl(path) || isMappedPath(path, conf_)) return local_;
    const std::string name = ObjectUrl(path).bucket;
    const std::scoped_lock lock(mutex_);
    std::weak_ptr<const Bucket>& known = buckets_[name];
    BucketPtr bucket = known.lock();
    if (!bucket) known = bucket = s3::openBucket(s3::S3Options::of(name, conf_, properties_));
    return makeObjectFileSystem(std::move(bucket));
  }

  SqlConf conf_;
  std::map<std::string, std::string> properties_;
  FileSystemPtr local_;
  mutable std::mutex mutex_;
  /// Weak, since caches keep file systems for long, and a bucket keeps its connections open.
  mutable std::map<std::string, std::weak_ptr<const Bucket>> buckets_;
};

}  // namespace

FileSystemPtr FileSystem::of(std::string_view path, const SqlConf& conf,
                             const std::map<std::string, std::string>& properties) {
  resolvePath(path, conf);  // It refuses any other scheme.
  return std::make_shared<RoutingFileSystem>(conf, properties);
}

std::vector<FileStatus> FileSystem::listFiles(const std::string& folder) const {
  std::vector<FileStatus> entries = listAll(folder);
  std::erase_if(entries, [](const FileStatus& entry) { return entry.isFolder; });
  return entries;
}

std::string joinPath(std::string_view folder, std::string_view name) {
  return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

}  // namespace cerium
