#include "sources/input_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sources/source_errors.h"

namespace cerium {
namespace {

Error systemFailure(const std::string& path, int code) {
  if (code == ENOENT) return errors::fileNotExist(path);
  return errors::failedReadFile(path, std::generic_category().message(code));
}

}  // namespace

std::string FileVersion::key() const {
  return fmt::format("{} {} {} {} {}", size, inode, modifiedNanos, changedNanos, path);
}

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
InputFile::InputFile(std::string path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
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

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(uint64_t offset, size_t size, void* out) const {
  for (size_t done = 0; done < size;) {
    const ssize_t count = pread(descriptor_, static_cast<char*>(out) + done, size - done,
                                static_cast<off_t>(offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw systemFailure(version_.path, errno);
    if (count == 0) throw errors::failedReadFile(version_.path, "it ends too early");
    done += count;
  }
}

}  // namespace cerium
