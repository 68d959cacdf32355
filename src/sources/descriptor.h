#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

namespace cerium {

/// An open file or folder. A failure throws std::filesystem::filesystem_error.
class Descriptor {
 public:
  static Descriptor openFolder(const std::filesystem::path& path);
  static Descriptor openForReading(const std::filesystem::path& path);
  /// For writing. The file must be new.
  static Descriptor create(const std::filesystem::path& path);

  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)), path_(std::move(other.path_)) {}
  ~Descriptor();

  int get() const { return number_; }

  void write(std::string_view bytes) const;
  /// Returns once the content, or a folder's entries, would outlast a loss of power.
  void sync() const;

  // A lock holds against other descriptors, in any process, until this one is closed.

  /// Does nothing on a file system that has no locks, since nobody can hold the other kind there.
  void lockShared() const;
  void lockExclusive() const;
  bool tryLockExclusive() const;

 private:
  Descriptor(std::filesystem::path path, int flags);

  [[noreturn]] void fail() const;
  /// Returns whether it succeeded.
  bool lock(int operation) const;

  int number_ = -1;
  std::filesystem::path path_;
};

}  // namespace cerium
