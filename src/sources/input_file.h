#pragma once

#include <cstdint>
#include <ctime>
#include <memory>
#include <string>
#include <vector>

#include "base/memory.h"
#include "sources/file_listing.h"

namespace cerium {

class RemoteFile;

inline int64_t toNanos(const timespec& time) {
  return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

/// One state of a file. What was learned from a file holds only while its version stays the same.
struct FileVersion {
  /// A local path, or the URL of an object.
  std::string path;
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modifiedNanos = 0;
  /// Moves even if a copy preserves the time of modification.
  int64_t changedNanos = 0;
  /// An object's ETag.
  std::string tag;
  /// Set only for an object. The credentials that it has are no part of the version.
  std::shared_ptr<const FileSystem> fileSystem;

  /// Differs between any two versions.
  std::string key() const;
};

struct ByteRange {
  uint64_t offset = 0;
  uint64_t size = 0;

  uint64_t end() const { return offset + size; }
  bool operator==(const ByteRange&) const = default;
};

/// A file that is open for reading. It is read, not mapped, so that one that shrinks meanwhile
/// gives an error and not a signal.
class InputFile {
 public:
  /// A local one.
  explicit InputFile(std::string path);
  explicit InputFile(const DataFile& file);
  /// Opens it again. This or a later read raises if it has changed.
  explicit InputFile(const FileVersion& version);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// As it was when it was opened.
  const FileVersion& version() const { return version_; }
  bool isRemote() const { return remote_ != nullptr; }

  /// Reads exactly `size` bytes, or raises.
  void read(uint64_t offset, size_t size, void* out) const;
  /// Says what is to be read next, in place of what was said before. An object's bytes are then
  /// fetched ahead, as far as the memory allows. For a local file it does nothing.
  void prefetch(std::vector<ByteRange> ranges, const MemoryTrackerPtr& memory) const;

 private:
  void openLocal(std::string path);

  int descriptor_ = -1;
  std::unique_ptr<RemoteFile> remote_;
  FileVersion version_;
};

/// Whether it lies in an object store.
bool isRemote(const DataFile& file);

}  // namespace cerium
