#pragma once

// Avro's files: a header, and then blocks of records. The header and each block end in the same 16
// bytes, the sync marker, by which a reader finds a block from any offset.

#include <map>

#include "sources/avro/avro_schema.h"
#include "sources/avro/block_codec.h"
#include "sources/input_file.h"

namespace cerium::avro {

inline constexpr std::string_view kMagic = "Obj\x01";
inline constexpr size_t kSyncSize = 16;
inline constexpr std::string_view kSchemaKey = "avro.schema";
inline constexpr std::string_view kCodecKey = "avro.codec";

using Metadata = std::map<std::string, std::string, std::less<>>;

std::string encodeHeader(const Metadata& metadata, std::string_view sync);
void appendBlock(std::string& out, int64_t numRecords, std::string_view compressed,
                 std::string_view sync);

/// Reads one file, on one thread. Offsets are those at which blocks start.
class ContainerReader {
 public:
  struct Block {
    uint64_t numRecords;
    /// Still compressed. They last until the next read.
    std::string_view bytes;
    uint64_t nextOffset;
  };

  /// Reads the header, or raises FAILED_READ_FILE.
  ContainerReader(const DataFile& file, MemoryTrackerPtr memory);

  const std::string& path() const { return file_.version().path; }
  uint64_t size() const { return file_.version().size; }
  const InputFile& input() const { return file_; }

  // These need a file that is not empty.

  const AvroSchema& schema() const { return *schema_; }
  const BlockCodec& codec() const { return *codec_; }
  std::optional<std::string> metadata(std::string_view key) const;

  /// The first block whose sync marker before it starts at or after `start`. If there is none
  /// before `end`, the end of the file.
  uint64_t findBlock(uint64_t start, uint64_t end);
  /// Throws a Problem if it is damaged.
  Block readBlock(uint64_t offset);

 private:
  void readHeader();
  /// These move `offset` past what they read.
  std::string_view take(uint64_t& offset, uint64_t count);
  int64_t takeLong(uint64_t& offset);

  InputFile file_;
  /// The bytes that were read last, from `windowStart_` on.
  TrackedArray<char> window_;
  uint64_t windowStart_ = 0;

  Metadata metadata_;
  std::optional<AvroSchema> schema_;
  const BlockCodec* codec_ = nullptr;
  std::string sync_;
  uint64_t headerSize_ = 0;
};

}  // namespace cerium::avro
