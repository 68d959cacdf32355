#pragma once

#include <mutex>

#include "base/memory.h"
#include "sources/input_file.h"
#include "sources/io/bucket.h"

namespace cerium {

/// One version of an object, read in few and large requests, for each costs tens of milliseconds.
///
/// Ranges that a reader announces are joined where they lie close, and are fetched in parts on the
/// I/O threads. Any other small read takes a window of the bytes that follow it.
class RemoteFile {
 public:
  /// `start` is the first bytes of the object, if they are at hand.
  RemoteFile(BucketPtr bucket, const FileVersion& version, std::string start = {});
  RemoteFile(const RemoteFile&) = delete;
  RemoteFile& operator=(const RemoteFile&) = delete;
  ~RemoteFile();

  // As those of InputFile.

  void read(uint64_t offset, std::span<char> out);
  void prefetch(std::vector<ByteRange> ranges, MemoryTrackerPtr memory);

 private:
  struct Object;
  class Fetch;

  struct Part {
    ByteRange range;
    /// Null before it starts, and once it has made room for others.
    std::shared_ptr<Fetch> fetch;
    /// Whether a read has got to its end, or to the next part.
    bool isPassed = false;
  };

  // These read from `offset` on as far as they can at once, and return how far that is.

  size_t readFromWindow(uint64_t offset, std::span<char> out) const;
  size_t readFromPart(uint64_t offset, std::span<char> out);
  size_t readFromStore(uint64_t offset, std::span<char> out);

  void startParts();
  bool tryStart(Part& part);
  bool releasePassedPart();

  std::shared_ptr<const Object> object_;
  std::mutex mutex_;

  std::string window_;
  uint64_t windowOffset_ = 0;

  /// In the order of their offsets. They start in that order, as far as there is room.
  std::vector<Part> parts_;
  size_t numStarted_ = 0;
  uint64_t room_ = 0;
  MemoryTrackerPtr memory_;
};

/// In sorted order. Those that overlap, or have at most `maxGap` bytes between them, become one.
std::vector<ByteRange> coalesceRanges(std::vector<ByteRange> ranges, uint64_t maxGap);

/// The most that all files together hold ahead of their readers. Queries do not need those bytes,
/// so they must not crowd out what queries do need.
void limitReadAhead(size_t bytes);

}  // namespace cerium
