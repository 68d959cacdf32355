#include "sources/descriptor.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace cerium {

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)), path_(std::move(path)) {
  if (number_ < 0) fail();
}

Descriptor Descriptor::openFolder(const std::filesystem::path& path) {
  return {path, O_RDONLY | O_DIRECTORY};
}

Descriptor Descriptor::openForReading(const std::filesystem::path& path) {
  return {path, O_RDONLY};
}

Descriptor Descriptor::create(const std::filesystem::path& path) {
  return {path, O_WRONLY | O_CREAT | O_EXCL};
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

void Descriptor::fail() const {
  const std::error_code code(errno, std::generic_category());
  throw std::filesystem::filesystem_error("", path_, code);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) bytes.remove_prefix(count);
  }
}

void Descriptor::sync() const {
  if (fsync(number_) != 0) fail();
}

bool Descriptor::lock(int operation) const {
  while (flock(number_, operation) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

void Descriptor::lockShared() const { lock(LOCK_SH); }

void Descriptor::lockExclusive() const {
  if (!lock(LOCK_EX)) fail();
}

bool Descriptor::tryLockExclusive() const { return lock(LOCK_EX | LOCK_NB); }

}  // namespace cerium
