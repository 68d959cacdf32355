#pragma once

// What a file's footer says, in the compact form in which it is cached.

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"
#include "sources/file_listing.h"
#include "sources/input_file.h"
#include "sources/parquet/codec.h"
#include "types/data_type.h"
#include "vector/selection.h"

namespace cerium {
class ThreadPool;
}

namespace cerium::parquet {

/// A file starts and ends with it.
inline constexpr std::string_view kMagic = "PAR1";

/// Numbered as in the format.
enum class PhysicalType : uint8_t {
  kBoolean,
  kInt32,
  kInt64,
  kInt96,
  kFloat,
  kDouble,
  kByteArray,
  kFixedLengthByteArray,
};

/// The annotations that matter beyond the SQL type that they give. UNKNOWN is that of a column
/// which holds only NULLs.
enum class Annotation : uint8_t { kNone, kDecimal, kTime, kUuid, kFloat16, kUnknown, kOther };

enum class TimeUnit : uint8_t { kMillis, kMicros, kNanos };

/// A column of primitive values, which has a chunk in each row group.
struct LeafColumn {
  PhysicalType physicalType{};
  /// The bytes of one PLAIN value, with booleans a byte each. Zero for BYTE_ARRAY.
  uint32_t width = 0;
  /// The definition level of a value that is not NULL, and the number of lists that it lies in.
  uint8_t maxDefinition = 0;
  uint8_t maxRepetition = 0;
  /// Whether it lies in a struct or a list.
  bool isNested = false;
  bool isUnsigned = false;
  Annotation annotation = Annotation::kNone;
  /// Of a timestamp or a time of day.
  TimeUnit timeUnit = TimeUnit::kMicros;
  /// Whether the writer chose minimums and maximums in the order that the type defines.
  bool hasOrderedBounds = false;
};

/// A column, or a part of a nested one.
struct FileField {
  std::string name;
  DataType type;
  /// As a message shows it: `INT64 (Timestamp(...))`.
  std::string parquetType;
  /// Why it has no SQL type. That matters only to a query that needs one.
  std::optional<Error> typeError;
  /// Its first leaf, which is its only one unless it is nested.
  size_t leaf = 0;
  /// It is not NULL from this definition level on. From the next, a list or a map is not empty.
  uint8_t definition = 0;
  bool isGroup = false;
  /// One for each of the type's fields. The first `typeError` among them is its own too.
  std::vector<FileField> children;
  std::optional<int32_t> id;
};

/// An array, a map or a struct of these parts.
DataType nestedTypeOf(TypeKind kind, Schema parts);

/// What is known of the values in a chunk or a page. Bounds are PLAIN values, without a length.
struct EncodedStatistics {
  std::optional<std::pair<std::string, std::string>> bounds;
  std::optional<int64_t> nullCount;
};

struct FileRange {
  uint64_t offset = 0;
  uint64_t size = 0;

  uint64_t end() const { return offset + size; }
  bool liesWithin(uint64_t fileSize) const {
    return offset <= fileSize && size <= fileSize - offset;
  }
};

struct ColumnChunk {
  FileRange pages;
  /// Empty if the file has no page index.
  FileRange columnIndex;
  FileRange offsetIndex;
  Codec codec = Codec::kNone;
  /// Each value, each NULL and each empty list is one. Outside lists, they are the rows.
  Row numEntries = 0;
  EncodedStatistics statistics;
};

struct RowGroup {
  Row numRows = 0;
  /// One for each leaf.
  std::vector<ColumnChunk> chunks;
  /// The place of its first row in the file.
  int64_t firstRow = 0;
};

struct Footer {
  FileVersion file;
  std::vector<FileField> fields;
  std::vector<LeafColumn> leaves;
  std::vector<RowGroup> rowGroups;
  /// What Spark notes about the file's calendar, by the keys of rebase.h.
  std::map<std::string_view, std::string> calendarNotes;
  bool hasSparkSchema = false;
  /// The fields of that schema, if any has metadata.
  Schema sparkFields;
  /// Whether any field has an id.
  bool hasFieldIds = false;
  /// Whether parquet-mr or Spark's rules wrote it, whose INT96 values are instants.
  bool hasUtcInt96 = false;

  size_t byteSize() const {
    return sizeof(Footer) + (leaves.size() * (sizeof(FileField) + sizeof(LeafColumn))) +
           (rowGroups.size() * leaves.size() * sizeof(ColumnChunk));
  }
};

using FooterPtr = std::shared_ptr<const Footer>;

/// The footer of the file as it is now, from a cache if the file has not changed. `damaged`
/// makes the error for one that cannot be parsed.
FooterPtr readFooter(const InputFile& file,
                     Error (*damaged)(std::string_view path, std::string_view reason));

/// Null for a file that cannot be read. Without `threads`, the caller reads them all.
std::vector<FooterPtr> tryReadFooters(std::span<const DataFile* const> files, ThreadPool* threads);

}  // namespace cerium::parquet
