#pragma once

#include <limits>
#include <span>

#include "sources/io/file_system.h"

namespace cerium {

struct ObjectStatus {
  uint64_t size = 0;
  int64_t modifiedMillis = 0;
  /// Differs between any two contents.
  std::string tag;
};

struct ObjectStart {
  ObjectStatus status;
  std::string bytes;
};

/// A bucket of an object store, with the credentials for it. Objects are named by their URLs, and
/// one that ends in a slash marks a folder. Each call retries what may pass. Any thread may use it.
class Bucket {
 public:
  struct Listing {
    /// Otherwise each folder within is one entry.
    bool isDeep = false;
    /// Names that sort before it may be left out.
    std::string_view from;
    /// It may stop once it has so many.
    size_t limit = std::numeric_limits<size_t>::max();
  };

  virtual ~Bucket() = default;

  /// Tells apart stores whose buckets have the same names.
  virtual const std::string& endpoint() const = 0;

  // These give nothing if there is no such object.

  virtual std::optional<ObjectStatus> head(const std::string& url) const = 0;
  /// Up to `limit` bytes, or without one all.
  virtual std::optional<ObjectStart> getStart(const std::string& url,
                                              std::optional<uint64_t> limit) const = 0;

  /// Raises FAILED_READ_FILE unless the object still has this tag.
  virtual void getRange(const std::string& url, const std::string& tag, uint64_t offset,
                        std::span<char> out) const = 0;
  /// The paths are relative to the folder, whose own marker has an empty one.
  virtual std::vector<FileStatus> list(const std::string& folder, const Listing& listing) const = 0;

  /// Of any size.
  virtual void put(const std::string& url, std::string_view bytes) const = 0;
  /// As FileSystem::writeIfAbsent.
  virtual bool putIfAbsent(const std::string& url, std::string_view bytes) const = 0;
  virtual void remove(const std::string& url) const = 0;
};

using BucketPtr = std::shared_ptr<const Bucket>;

}  // namespace cerium
