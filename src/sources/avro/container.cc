#include "sources/avro/container.h"

#include <fmt/format.h>

#include "sources/avro/binary_encoding.h"
#include "sources/source_errors.h"

namespace cerium::avro {
namespace {

constexpr uint64_t kReadAhead = 128 << 10;
constexpr uint64_t kMaxLongBytes = 10;

}  // namespace

std::string encodeHeader(const Metadata& metadata, std::string_view sync) {
  std::string header(kMagic);
  appendLong(header, std::ssize(metadata));
  for (const auto& [key, value] : metadata) {
    appendBytes(header, key);
    appendBytes(header, value);
  }
  appendLong(header, 0);
  header += sync;
  return header;
}

void appendBlock(std::string& out, int64_t numRecords, std::string_view compressed,
                 std::string_view sync) {
  appendLong(out, numRecords);
  appendBytes(out, compressed);
  out += sync;
}

ContainerReader::ContainerReader(const DataFile& file, MemoryTrackerPtr memory)
    : file_(file), window_(std::move(memory)) {
  if (size() == 0) return;
  uint64_t offset = 0;
  if (size() < kMagic.size() || take(offset, kMagic.size()) != kMagic) {
    throw errors::failedReadFile(path(), "it is not an Avro file");
  }
  try {
    readHeader();
  } catch (const Problem& problem) {
    throw errors::failedReadFile(path(), fmt::format("in its header, {}", problem.what()));
  }
}

void ContainerReader::readHeader() {
  uint64_t offset = kMagic.size();
  const auto takeString = [&] {
    const int64_t length = takeLong(offset);
    return std::string(take(offset, length));
  };
  for (int64_t count = takeLong(offset); count != 0; count = takeLong(offset)) {
    if (count < 0) takeLong(offset);
    for (; count != 0; count += count < 0 ? 1 : -1) {
      std::string key = takeString();
      metadata_.insert_or_assign(std::move(key), takeString());
    }
  }
  sync_ = take(offset, kSyncSize);
  headerSize_ = offset;

  const std::optional<std::string> json = metadata(kSchemaKey);
  check(json.has_value(), "there is no schema");
  schema_.emplace(*json);
  const std::string codec = metadata(kCodecKey).value_or("null");
  codec_ = findBlockCodec(codec);
  if (codec_ == nullptr) throw Problem(fmt::format("the codec `{}` is unknown", codec));
}

std::optional<std::string> ContainerReader::metadata(std::string_view key) const {
  const auto found = metadata_.find(key);
  if (found == metadata_.end()) return std::nullopt;
  return found->second;
}

uint64_t ContainerReader::findBlock(uint64_t start, uint64_t end) {
  if (start <= headerSize_ - kSyncSize) return headerSize_;
  while (start < end && start + kSyncSize <= size()) {
    uint64_t offset = start;
    const size_t found = take(offset, std::min(kReadAhead, size() - start)).find(sync_);
    if (found != std::string_view::npos) return start + found + kSyncSize;
    start = offset - (kSyncSize - 1);
  }
  return size();
}

ContainerReader::Block ContainerReader::readBlock(uint64_t offset) {
  const int64_t numRecords = takeLong(offset);
  const int64_t length = takeLong(offset);
  check(numRecords >= 0 && length >= 0 && length <= INT32_MAX, "a count or a size is out of range");
  // The marker is checked first, so that a damaged size is not read and held.
  if (std::cmp_greater(length, kReadAhead)) {
    uint64_t markerOffset = offset + length;
    check(take(markerOffset, kSyncSize) == sync_, "the sync marker is not at its end");
  }
  const std::string_view bytes = take(offset, length + kSyncSize);
  check(bytes.ends_with(sync_), "the sync marker is not at its end");
  return {static_cast<uint64_t>(numRecords), bytes.substr(0, length), offset};
}

std::string_view ContainerReader::take(uint64_t& offset, uint64_t count) {
  check(offset <= size() && count <= size() - offset, "the file ends too early");
  if (offset < windowStart_ || offset + count > windowStart_ + window_.size()) {
    window_.resize(std::min(std::max(count, kReadAhead), size() - offset));
    windowStart_ = offset;
    file_.read(offset, window_.size(), window_.data());
  }
  return {window_.data() + (std::exchange(offset, offset + count) - windowStart_), count};
}

int64_t ContainerReader::takeLong(uint64_t& offset) {
  Input in(take(offset, std::clamp<uint64_t>(size() - offset, 1, kMaxLongBytes)));
  const int64_t value = in.readLong();
  offset -= in.remaining();
  return value;
}

}  // namespace cerium::avro
