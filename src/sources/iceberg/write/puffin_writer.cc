#include "sources/iceberg/write/puffin_writer.h"

#include <zlib.h>

#include <bit>

namespace cerium::iceberg {
namespace {

constexpr std::string_view kPuffinMagic = "PFA1";
constexpr std::string_view kBitmapMagic = "\xD1\xD3\x39\x64";
/// That of the metadata column `_pos`.
constexpr int32_t kRowPositionId = 2147483645;
/// A blob's snapshot and sequence number are not known before the commit.
constexpr int64_t kInherited = -1;

void appendLittleEndian(std::string& bytes, uint32_t word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof(word));
}

void appendBigEndian(std::string& bytes, uint32_t word) {
  appendLittleEndian(bytes, std::byteswap(word));
}

}  // namespace

PuffinWriter::PuffinWriter() : bytes_(kPuffinMagic) {}

ContentFile PuffinWriter::addDeletionVector(const ContentFile& dataFile, const RowPositions& rows) {
  const int64_t offset = std::ssize(bytes_);
  const std::string body = std::string(kBitmapMagic) + rows.serialize();
  appendBigEndian(bytes_, body.size());
  bytes_ += body;
  appendBigEndian(bytes_, crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  const int64_t length = std::ssize(bytes_) - offset;

  const Json properties = {{"referenced-data-file", dataFile.path},
                           {"cardinality", std::to_string(rows.size())}};
  blobs_.push_back({{"type", "deletion-vector-v1"},
                    {"fields", Json::array({kRowPositionId})},
                    {"snapshot-id", kInherited},
                    {"sequence-number", kInherited},
                    {"offset", offset},
                    {"length", length},
                    {"properties", properties}});
  return {.content = FileContent::kPositionDeletes,
          .format = "PUFFIN",
          .specId = dataFile.specId,
          .partition = dataFile.partition,
          .recordCount = static_cast<int64_t>(rows.size()),
          .referencedDataFile = dataFile.path,
          .contentOffset = offset,
          .contentSizeInBytes = length};
}

std::string PuffinWriter::finish() && {
  const std::string footer =
      toJsonText({{"blobs", blobs_}, {"properties", {{"created-by", "Cerium"}}}});
  constexpr uint32_t kNoFlags = 0;
  bytes_.append(kPuffinMagic).append(footer);
  appendLittleEndian(bytes_, footer.size());
  appendLittleEndian(bytes_, kNoFlags);
  return std::move(bytes_.append(kPuffinMagic));
}

}  // namespace cerium::iceberg
