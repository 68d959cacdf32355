#pragma once

#include <cstdint>
#include <ctime>
#include <string>

namespace cerium {

inline int64_t toNanos(const timespec& time) {
  return (time.tv_sec * 1'000'000'000) + time.tv_nsec;
}

/// One state of a file. What was learned from a file holds only while its version stays the same.
struct FileVersion {
  std::string path;
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modifiedNanos = 0;
  /// Moves even if a copy preserves the time of modification.
  int64_t changedNanos = 0;

  bool operator==(const FileVersion&) const = default;
  /// Differs between any two versions.
  std::string key() const;
};

/// A file that is open for reading. It is read, not mapped, so that one that shrinks meanwhile
/// gives an error and not a signal.
class InputFile {
 public:
  explicit InputFile(std::string path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// As it was when it was opened.
  const FileVersion& version() const { return version_; }

  /// Reads exactly `size` bytes, or raises.
  void read(uint64_t offset, size_t size, void* out) const;

 private:
  int descriptor_;
  FileVersion version_;
};

}  // namespace cerium
