#pragma once

// Where files are: on this machine's disks, or in an object store.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/sql_conf.h"

namespace cerium {

struct FileStatus {
  /// Spelt as the path that it was asked for by.
  std::string path;
  uint64_t size = 0;
  int64_t modifiedMillis = 0;
  bool isFolder = false;
  /// Differs whenever the path of a file gets another content.
  std::string version;
};

/// A new file, which is written on a local disk. Destroying it before `finish` leaves nothing.
class PendingFile {
 public:
  virtual ~PendingFile() = default;

  /// Nothing is there yet.
  virtual const std::filesystem::path& localPath() const = 0;
  /// Makes it last at its real path, and returns its size.
  virtual uint64_t finish() = 0;
};

class Bucket;

/// Where a path leads.
struct FilePlace {
  /// Null for a local file.
  std::shared_ptr<const Bucket> bucket;
  /// An absolute local path, or the object's URL.
  std::string path;
};

class FileSystem;
using FileSystemPtr = std::shared_ptr<const FileSystem>;

/// A path is absolute: `/a/b`, `file:/a/b`, `file:///a/b`, `s3://bucket/b` or `s3a://bucket/b`. No
/// character in it is escaped, as in Hadoop. A failure raises an Error that names the path and the
/// cause. Writing makes the folders that it needs. Any thread may use it.
class FileSystem {
 public:
  /// The one that serves a path. `properties` come before the settings: `fs.s3a.*`, as a reader's
  /// options have them, or `s3.*` and `client.region`, as Iceberg's catalogs do.
  static FileSystemPtr of(std::string_view path, const SqlConf& conf,
                          const std::map<std::string, std::string>& properties = {});

  virtual ~FileSystem() = default;

  virtual FilePlace locate(const std::string& path) const = 0;

  // These give nothing if nothing is there.

  virtual std::optional<FileStatus> status(const std::string& path) const = 0;
  virtual std::optional<std::string> read(const std::string& path) const = 0;
  /// What is directly in a folder, in sorted order, from the name `from` on.
  virtual std::vector<FileStatus> list(const std::string& folder,
                                       std::string_view from = {}) const = 0;
  /// The files and folders at any depth, hidden ones too, in sorted order.
  virtual std::vector<FileStatus> listAll(const std::string& folder) const = 0;
  /// The files among those.
  std::vector<FileStatus> listFiles(const std::string& folder) const;

  /// A reader sees the old content or the new, whole.
  virtual void write(const std::string& path, std::string_view bytes) const = 0;
  /// As `write`, but only if nothing is there. Of several writers, in any processes, exactly one
  /// gets true. If it raises, the file may have been written all the same.
  virtual bool writeIfAbsent(const std::string& path, std::string_view bytes) const = 0;
  /// For a file of any size, under a name that nobody else uses.
  virtual std::unique_ptr<PendingFile> create(const std::string& path) const = 0;
  virtual void makeFolder(const std::string& path) const = 0;

  // These do nothing if nothing is there.

  /// With a slash at its end, a folder that is empty.
  virtual void remove(const std::string& path) const = 0;
  virtual void removeTree(const std::string& folder) const = 0;
};

/// Both, with one slash between them.
std::string joinPath(std::string_view folder, std::string_view name);

}  // namespace cerium
