#include "sources/delta/deletion_vectors.h"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>
#include <cstring>
#include <mutex>

#include "base/log.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/z85.h"
#include "sources/source_errors.h"
#include "sources/table/uuid.h"

namespace cerium::delta {
namespace {

constexpr char kVectorFileVersion = 1;
/// A vector starts with one of these, in little-endian order.
constexpr uint32_t kPortableMagic = 1681511377;
constexpr uint32_t kNativeMagic = 1681511376;
constexpr size_t kWordSize = sizeof(uint32_t);

/// Nothing if the bytes are too few.
std::optional<uint32_t> takeWord(std::string_view& bytes, std::endian order) {
  if (bytes.size() < kWordSize) return std::nullopt;
  uint32_t word = 0;
  std::memcpy(&word, bytes.data(), kWordSize);
  bytes.remove_prefix(kWordSize);
  return order == std::endian::native ? word : std::byteswap(word);
}

void appendWord(std::string& bytes, uint32_t word, std::endian order) {
  if (order != std::endian::native) word = std::byteswap(word);
  bytes.append(reinterpret_cast<const char*>(&word), kWordSize);
}

uint32_t checksumOf(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string vectorFileName(const Uuid& id) {
  return fmt::format("deletion_vector_{}.bin", id.toString());
}

/// The older form: a count, and then a size and a 32-bit bitmap for each range of 2^32 rows.
std::optional<RowPositions> parseNativeBitmaps(std::string_view bytes, std::endian order) {
  const std::optional<uint32_t> count = takeWord(bytes, order);
  if (!count) return std::nullopt;
  RowPositions rows;
  for (uint32_t high = 0; high < *count; ++high) {
    const std::optional<uint32_t> size = takeWord(bytes, order);
    if (!size || *size > bytes.size() || !rows.addBitmap(high, bytes.substr(0, *size))) {
      return std::nullopt;
    }
    bytes.remove_prefix(*size);
  }
  return rows;
}

std::optional<RowPositions> parseBitmap(std::string_view bytes) {
  const std::optional<uint32_t> magic = takeWord(bytes, std::endian::little);
  if (magic == kPortableMagic) return RowPositions::parse(bytes);
  if (magic == kNativeMagic) return parseNativeBitmaps(bytes, std::endian::little);
  // As in the protocol's own example.
  if (magic == std::byteswap(kNativeMagic)) return parseNativeBitmaps(bytes, std::endian::big);
  return std::nullopt;
}

RowPositions decodeVector(std::string_view bytes, const DeletionVectorDescriptor& vector,
                          std::string_view place) {
  std::optional<RowPositions> rows = parseBitmap(bytes);
  if (!rows) throw errors::damagedLogFile(place, "its deletion vector is not a valid bitmap");
  if (std::cmp_not_equal(rows->size(), vector.cardinality)) {
    throw errors::damagedDeletionVector(
        "DELTA_DELETION_VECTOR_CARDINALITY_MISMATCH", place,
        fmt::format("it has {} rows, and the log says {}", rows->size(), vector.cardinality));
  }
  return *std::move(rows);
}

/// A vector lies between its size and its checksum.
std::string_view unframeVector(std::string_view file, const DeletionVectorDescriptor& vector,
                               std::string_view path) {
  const size_t offset = vector.offset.value_or(0);
  if (offset > 0 && !file.empty() && file.front() != kVectorFileVersion) {
    throw errors::damagedLogFile(
        path, fmt::format("Cerium lacks version {} of the format of deletion vectors",
                          static_cast<uint8_t>(file.front())));
  }
  std::string_view rest = file.substr(std::min(offset, file.size()));
  const std::optional<uint32_t> size = takeWord(rest, std::endian::big);
  if (!size || std::cmp_not_equal(*size, vector.sizeInBytes) || rest.size() < *size + kWordSize) {
    throw errors::damagedDeletionVector("DELTA_DELETION_VECTOR_SIZE_MISMATCH", path,
                                        "it has another size than the log says");
  }
  const std::string_view bytes = rest.substr(0, *size);
  rest.remove_prefix(*size);
  if (takeWord(rest, std::endian::big) != checksumOf(bytes)) {
    throw errors::damagedDeletionVector("DELTA_DELETION_VECTOR_CHECKSUM_MISMATCH", path,
                                        "its checksum does not match");
  }
  return bytes;
}

}  // namespace

std::optional<std::string> deletionVectorPath(const DeltaLog& log,
                                              const DeletionVectorDescriptor& vector) {
  if (vector.storageType == "i") return std::nullopt;
  const std::string_view text = vector.pathOrInlineDv;
  if (vector.storageType == "p") return log.absolutePath(text);
  constexpr size_t kEncodedIdSize = 20;
  const size_t prefixSize = text.size() - std::min(text.size(), kEncodedIdSize);
  const std::optional<Uuid> id = decodeZ85(text.substr(prefixSize)).and_then(Uuid::fromBytes);
  if (vector.storageType != "u" || !id) {
    throw errors::damagedLogFile(log.logPath(),
                                 fmt::format("'{}' names no deletion vector", uniqueIdOf(vector)));
  }
  return joinPath(joinPath(log.dataPath(), text.substr(0, prefixSize)), vectorFileName(*id));
}

/// Holds many vectors. It is read once, and kept for as long as one of them is still to be read.
class DeletionVectorStore::File {
 public:
  explicit File(DataFile file) : file_(std::move(file)) {}

  RowPositions read(const DeletionVectorDescriptor& vector) {
    {
      const std::scoped_lock lock(mutex_);
      if (!bytes_) bytes_ = file_.fileSystem->read(file_.path);
      if (!bytes_) throw errors::fileNotExist(file_.path);
    }
    return decodeVector(unframeVector(*bytes_, vector, file_.path), vector, file_.path);
  }

 private:
  DataFile file_;
  std::mutex mutex_;
  std::optional<std::string> bytes_;
};

std::function<RowPositions()> DeletionVectorStore::loaderOf(const AddFile& file) {
  const DeletionVectorDescriptor& vector = file.deletionVector.value();
  const std::optional<std::string> path = deletionVectorPath(log_, vector);
  if (!path) {
    return [vector, place = log_.absolutePath(file.path)] {
      const std::string bytes = decodeZ85(vector.pathOrInlineDv).value_or("");
      return decodeVector(std::string_view(bytes).substr(0, vector.sizeInBytes), vector, place);
    };
  }
  std::shared_ptr<File>& source = files_[*path];
  if (!source) source = std::make_shared<File>(log_.dataFile(*path, 0));
  return [vector, source] { return source->read(vector); };
}

DeletionVectorWriter::DeletionVectorWriter(const DeltaLog& log) : fileSystem_(log.fileSystem()) {
  const Uuid id = Uuid::random();
  encodedId_ = encodeZ85(id.view());
  path_ = joinPath(log.dataPath(), vectorFileName(id));
}

DeletionVectorDescriptor DeletionVectorWriter::add(const RowPositions& rows) {
  std::string bitmap;
  appendWord(bitmap, kPortableMagic, std::endian::little);
  bitmap += rows.serialize();
  if (bytes_.empty()) bytes_ += kVectorFileVersion;
  const size_t offset = bytes_.size();
  if (offset + bitmap.size() > INT32_MAX) {
    throw errors::notImplemented("more than 2 GiB of deletion vectors in one commit");
  }
  appendWord(bytes_, bitmap.size(), std::endian::big);
  bytes_ += bitmap;
  appendWord(bytes_, checksumOf(bitmap), std::endian::big);
  return {"u", encodedId_, static_cast<int32_t>(offset), static_cast<int32_t>(bitmap.size()),
          static_cast<int64_t>(rows.size())};
}

void DeletionVectorWriter::finish() {
  if (!bytes_.empty()) fileSystem_->write(path_, bytes_);
}

void DeletionVectorWriter::discard() const try {
  if (!bytes_.empty()) fileSystem_->remove(path_);
} catch (const Error& error) {
  logWarning(error.message());
}

}  // namespace cerium::delta
