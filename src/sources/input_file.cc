#include "sources/input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sources/io/remote_file.h"
#include "sources/io/store_errors.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

Error systemFailure(const std::string& path, int code) {
  if (code == ENOENT) return errors::fileNotExist(path);
  return errors::failedReadFile(path, std::generic_category().message(code));
}

auto stampOf(const FileVersion& version) {
  return std::tuple(version.size, version.inode, version.modifiedNanos, version.changedNanos);
}

/// A small object comes whole with the request that finds its version.
std::optional<ObjectStart> openObject(const Bucket& bucket, const DataFile& file) {
  constexpr uint64_t kSmallObject = 256 << 10;
  if (file.size > 0 && file.size <= kSmallObject) return bucket.getStart(file.path, kSmallObject);
  return bucket.head(file.path).transform(
      [](ObjectStatus status) { return ObjectStart{std::move(status)}; });
}

}  // namespace

std::string FileVersion::key() const {
  if (fileSystem) {
    return fmt::format("{} {} {:?} {:?} {}", size, modifiedNanos, tag,
                       fileSystem->locate(path).bucket->endpoint(), path);
  }
  return fmt::format("{} {} {} {} {}", size, inode, modifiedNanos, changedNanos, path);
}

InputFile::InputFile(std::string path) { openLocal(std::move(path)); }

InputFile::InputFile(const DataFile& file) {
  FilePlace place =
      file.fileSystem ? file.fileSystem->locate(file.path) : FilePlace{.path = file.path};
  if (!place.bucket) {
    openLocal(std::move(place.path));
    return;
  }
  std::optional<ObjectStart> object = openObject(*place.bucket, file);
  if (!object) throw errors::fileNotExist(file.path);
  version_ = {.path = file.path,
              .size = object->status.size,
              .modifiedNanos = object->status.modifiedMillis * 1'000'000,
              .tag = std::move(object->status.tag),
              .fileSystem = file.fileSystem};
  remote_ =
      std::make_unique<RemoteFile>(std::move(place.bucket), version_, std::move(object->bytes));
}

InputFile::InputFile(const FileVersion& version) {
  if (version.fileSystem) {
    version_ = version;
    remote_ =
        std::make_unique<RemoteFile>(version.fileSystem->locate(version.path).bucket, version);
    return;
  }
  openLocal(version.path);
  if (stampOf(version_) == stampOf(version)) return;
  close(descriptor_);
  throw errors::fileChanged(version.path);
}

InputFile::~InputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
void InputFile::openLocal(std::string path) {
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) {
    const int code = errno;
    if (descriptor_ >= 0) close(descriptor_);
    throw systemFailure(path, code);
  }
  version_ = {.path = std::move(path),
              .size = static_cast<uint64_t>(status.st_size),
              .inode = status.st_ino,
              .modifiedNanos = toNanos(status.st_mtim),
              .changedNanos = toNanos(status.st_ctim)};
}

void InputFile::prefetch(std::vector<ByteRange> ranges, const MemoryTrackerPtr& memory) const {
  if (remote_) remote_->prefetch(std::move(ranges), memory);
}

void InputFile::read(uint64_t offset, size_t size, void* out) const {
  if (remote_) {
    remote_->read(offset, {static_cast<char*>(out), size});
    return;
  }
  for (size_t done = 0; done < size;) {
    const ssize_t count = pread(descriptor_, static_cast<char*>(out) + done, size - done,
                                static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw systemFailure(version_.path, errno);
    if (count == 0) throw errors::failedReadFile(version_.path, "it ends too early");
    done += count;
  }
}

bool isRemote(const DataFile& file) {
  return file.fileSystem && !isLocalPath(file.path) && file.fileSystem->locate(file.path).bucket;
}

}  // namespace cerium
