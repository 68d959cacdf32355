#include "sources/io/remote_file.h"

#include <algorithm>

#include "sources/io/io_threads.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

/// Reading so many bytes in vain takes far less time than another request.
constexpr uint64_t kMaxGap = 256 << 10;
constexpr uint64_t kPartSize = 4 << 20;
constexpr uint64_t kLeastWindow = 64 << 10;
constexpr uint64_t kMaxWindow = 1 << 20;
constexpr uint64_t kReadAheadPerRange = 16 << 20;
constexpr uint64_t kReadAheadPerFile = 128 << 20;

std::atomic<size_t> readAheadLimit = size_t{1} << 30;
std::atomic<size_t> readAheadBytes = 0;

std::vector<ByteRange> splitIntoParts(ByteRange range) {
  const uint64_t count = std::max<uint64_t>(1, (range.size + (kPartSize / 2)) / kPartSize);
  const uint64_t size = range.size / count;
  std::vector<ByteRange> parts;
  for (uint64_t i = 0; i < count; ++i) parts.push_back({range.offset + (i * size), size});
  parts.back().size = range.end() - parts.back().offset;
  return parts;
}

size_t copyFrom(std::string_view bytes, uint64_t skipped, std::span<char> out) {
  return bytes.copy(out.data(), out.size(), skipped);
}

}  // namespace

struct RemoteFile::Object {
  BucketPtr bucket;
  std::string url;
  std::string tag;
  uint64_t size;

  void get(uint64_t offset, std::span<char> out) const { bucket->getRange(url, tag, offset, out); }
};

/// The request for a part. A reader that needs it before an I/O thread is free makes it itself.
class RemoteFile::Fetch {
 public:
  Fetch(std::shared_ptr<const Object> object, ByteRange range, MemoryTrackerPtr memory)
      : object_(std::move(object)), offset_(range.offset), bytes_(range.size, std::move(memory)) {
    readAheadBytes += bytes_.size();
  }
  Fetch(const Fetch&) = delete;
  Fetch& operator=(const Fetch&) = delete;
  ~Fetch() { readAheadBytes -= bytes_.size(); }

  void run() {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(hasRun_, true)) return;
    try {
      object_->get(offset_, {bytes_.data<char>(), bytes_.size()});
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  std::string_view await() {
    run();
    if (failure_) std::rethrow_exception(failure_);
    return {bytes_.data<char>(), bytes_.size()};
  }

 private:
  std::shared_ptr<const Object> object_;
  uint64_t offset_;
  Buffer bytes_;
  std::mutex mutex_;
  bool hasRun_ = false;
  std::exception_ptr failure_;
};

RemoteFile::RemoteFile(BucketPtr bucket, const FileVersion& version, std::string start)
    : object_(std::make_shared<Object>(std::move(bucket), version.path, version.tag, version.size)),
      window_(std::move(start)) {}

RemoteFile::~RemoteFile() = default;

void RemoteFile::read(uint64_t offset, std::span<char> out) {
  if (out.empty()) return;
  if (offset > object_->size || out.size() > object_->size - offset) {
    throw errors::failedReadFile(object_->url, "it ends too early");
  }
  const std::scoped_lock lock(mutex_);
  while (!out.empty()) {
    size_t count = readFromWindow(offset, out);
    if (count == 0) count = readFromPart(offset, out);
    if (count == 0) count = readFromStore(offset, out);
    offset += count;
    out = out.subspan(count);
  }
}

size_t RemoteFile::readFromWindow(uint64_t offset, std::span<char> out) const {
  if (offset < windowOffset_ || offset - windowOffset_ >= window_.size()) return 0;
  return copyFrom(window_, offset - windowOffset_, out);
}

size_t RemoteFile::readFromPart(uint64_t offset, std::span<char> out) {
  const auto part = std::ranges::upper_bound(parts_, offset, {},
                                             [](const Part& each) { return each.range.end(); });
  if (part == parts_.end() || offset < part->range.offset) return 0;
  if (part != parts_.begin()) part[-1].isPassed = true;
  if (!part->fetch) startParts();
  const size_t count =
      part->fetch ? copyFrom(part->fetch->await(), offset - part->range.offset, out) : 0;
  if (offset + out.size() >= part->range.end()) {
    part->isPassed = true;
    startParts();
  }
  return count;
}

size_t RemoteFile::readFromStore(uint64_t offset, std::span<char> out) {
  // The window grows for as long as the reader goes on from it.
  const bool goesOn = offset >= windowOffset_ && offset - windowOffset_ < 2 * window_.size();
  const uint64_t size =
      std::min(std::clamp<uint64_t>(goesOn ? 2 * window_.size() : 0, kLeastWindow, kMaxWindow),
               object_->size);
  if (out.size() >= size) {
    const std::vector<ByteRange> parts = splitIntoParts({0, out.size()});
    ioThreads().parallelFor(parts.size(), [&](size_t i) {
      object_->get(offset + parts[i].offset, out.subspan(parts[i].offset, parts[i].size));
    });
    return out.size();
  }
  // A footer is read from its end, so a window there reaches backwards.
  const uint64_t start = std::min(offset, object_->size - size);
  std::string bytes(size, '\0');
  object_->get(start, bytes);
  window_ = std::move(bytes);
  windowOffset_ = start;
  return readFromWindow(offset, out);
}

void RemoteFile::prefetch(std::vector<ByteRange> ranges, MemoryTrackerPtr memory) {
  const std::scoped_lock lock(mutex_);
  for (ByteRange& range : ranges) {
    range.offset = std::min(range.offset, object_->size);
    range.size = std::min(range.size, object_->size - range.offset);
  }
  std::erase_if(ranges, [&](const ByteRange& range) {
    return range.offset >= windowOffset_ && range.end() <= windowOffset_ + window_.size();
  });
  parts_.clear();
  numStarted_ = 0;
  room_ = std::min(kReadAheadPerFile, kReadAheadPerRange * ranges.size());
  memory_ = std::move(memory);
  for (const ByteRange& range : coalesceRanges(std::move(ranges), kMaxGap)) {
    for (const ByteRange& part : splitIntoParts(range)) parts_.push_back({part});
  }
  startParts();
}

void RemoteFile::startParts() {
  while (numStarted_ < parts_.size()) {
    if (parts_[numStarted_].isPassed || tryStart(parts_[numStarted_])) {
      ++numStarted_;
    } else if (!releasePassedPart()) {
      return;
    }
  }
}

bool RemoteFile::tryStart(Part& part) {
  if (part.range.size > room_ || readAheadBytes + part.range.size > readAheadLimit) return false;
  try {
    part.fetch = std::make_shared<Fetch>(object_, part.range, memory_);
  } catch (const Error&) {
    return false;  // Without the memory, the reader gets its bytes as it asks for them.
  }
  room_ -= part.range.size;
  ioThreads().submit([wanted = std::weak_ptr(part.fetch)] {
    if (const std::shared_ptr<Fetch> fetch = wanted.lock()) fetch->run();
  });
  return true;
}

bool RemoteFile::releasePassedPart() {
  const auto part =
      std::ranges::find_if(parts_, [](const Part& each) { return each.fetch && each.isPassed; });
  if (part == parts_.end()) return false;
  part->fetch = nullptr;
  room_ += part->range.size;
  return true;
}

std::vector<ByteRange> coalesceRanges(std::vector<ByteRange> ranges, uint64_t maxGap) {
  std::ranges::sort(ranges, {}, &ByteRange::offset);
  std::vector<ByteRange> joined;
  for (const ByteRange& range : ranges) {
    if (range.size == 0) continue;
    if (joined.empty() || range.offset > joined.back().end() + maxGap) {
      joined.push_back(range);
    } else {
      joined.back().size = std::max(joined.back().end(), range.end()) - joined.back().offset;
    }
  }
  return joined;
}

void limitReadAhead(size_t bytes) { readAheadLimit = bytes; }

}  // namespace cerium
