#include "sources/iceberg/deletion_vector.h"

#include <zlib.h>

#include "sources/iceberg/iceberg_errors.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kVectorMagic = "\xD1\xD3\x39\x64";
constexpr size_t kWordSize = sizeof(uint32_t);

uint32_t bigEndianWord(std::string_view bytes) {
  uint32_t word = 0;
  bytes.copy(reinterpret_cast<char*>(&word), kWordSize);
  return std::byteswap(word);
}

/// A blob is its body's length, the body, and the body's checksum.
std::string_view bodyOfBlob(std::string_view file, uint64_t offset, uint64_t size) {
  checkSound(offset <= file.size() && size <= file.size() - offset && size >= 2 * kWordSize,
             "a vector does not lie within it");
  const std::string_view blob = file.substr(offset, size);
  const std::string_view body = blob.substr(kWordSize, size - (2 * kWordSize));
  checkSound(bigEndianWord(blob) == body.size() && body.starts_with(kVectorMagic),
             "no vector is where its manifest says");
  checkSound(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()) ==
                 bigEndianWord(blob.substr(size - kWordSize)),
             "a vector's checksum is wrong");
  return body;
}

}  // namespace

RowPositions readDeletionVector(std::string_view puffinFile, const ContentFile& vector) try {
  const std::string_view body =
      bodyOfBlob(puffinFile, *vector.contentOffset, *vector.contentSizeInBytes);
  std::optional<RowPositions> rows = RowPositions::parse(body.substr(kVectorMagic.size()));
  checkSound(rows.has_value(), "a vector's bitmap is malformed");
  checkSound(std::cmp_equal(rows->size(), vector.recordCount),
             "a vector does not have as many rows as its manifest says");
  return std::move(*rows);
} catch (const Damage& damage) {
  throw errors::damagedIcebergFile("file of deletion vectors", vector.path, damage.what());
}

}  // namespace cerium::iceberg
