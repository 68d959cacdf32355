#pragma once

// A snapshot's manifest list names manifests, and they name files of data or of deletes.

#include "sources/iceberg/partition_spec.h"

namespace cerium::iceberg {

enum class FileContent : uint8_t { kData, kPositionDeletes, kEqualityDeletes };

/// The ids of the columns of a file of position deletes.
inline constexpr int32_t kDeleteFilePathId = 2147483546;
inline constexpr int32_t kDeletePositionId = 2147483545;

/// What a manifest says of one field of a file.
struct FieldMetrics {
  int32_t fieldId = 0;
  std::optional<int64_t> columnSize;
  /// With the NULLs and the NaNs.
  std::optional<int64_t> valueCount;
  std::optional<int64_t> nullCount;
  std::optional<int64_t> nanCount;
  /// As `toBytes` gives them.
  std::optional<std::string> lowerBound;
  std::optional<std::string> upperBound;
};

struct ContentFile {
  FileContent content = FileContent::kData;
  std::string path;
  /// In upper case: `PARQUET`, `ORC`, `AVRO`, or `PUFFIN` for a deletion vector.
  std::string format = "PARQUET";
  int32_t specId = 0;
  /// Of the types that TableMetadata::partitionType gives now.
  Partition partition;
  int64_t recordCount = 0;
  int64_t fileSizeInBytes = 0;
  /// In the order of their ids.
  std::vector<FieldMetrics> metrics;
  std::optional<std::string> keyMetadata;
  std::vector<int64_t> splitOffsets;
  std::vector<int32_t> equalityIds;
  std::optional<int32_t> sortOrderId;
  std::optional<int64_t> firstRowId;
  std::optional<std::string> referencedDataFile;
  /// Where a deletion vector lies in its file.
  std::optional<int64_t> contentOffset;
  std::optional<int64_t> contentSizeInBytes;

  /// Null if there are none.
  const FieldMetrics* metricsOf(int32_t fieldId) const;
  /// Whether a metric that no field has is an empty map, and not null.
  bool listsEmptyMetrics() const {
    return content != FileContent::kPositionDeletes && format != "AVRO";
  }
  bool isDeletionVector() const { return format == "PUFFIN"; }
  /// Of position deletes: the one data file that they are for, if the manifest shows it.
  std::optional<std::string_view> onlyDataFile() const;
};

using ContentFilePtr = std::shared_ptr<const ContentFile>;

/// The same text for files of the same partition of the same spec, and for no others.
std::string partitionKeyOf(const ContentFile& file);

enum class EntryStatus : uint8_t { kExisting, kAdded, kDeleted };

struct ManifestEntry {
  EntryStatus status = EntryStatus::kAdded;
  // An added entry that is written without these inherits them from the manifest list. One that was
  // read has the first two.
  std::optional<int64_t> snapshotId;
  std::optional<int64_t> dataSequenceNumber;
  std::optional<int64_t> fileSequenceNumber;
  ContentFilePtr file;

  bool isLive() const { return status != EntryStatus::kDeleted; }
};

using ManifestEntries = std::vector<ManifestEntry>;

enum class ManifestContent : uint8_t { kData, kDeletes };

/// Of the values of one partition field in a manifest.
struct PartitionFieldSummary {
  bool containsNull = true;
  std::optional<bool> containsNan;
  std::optional<std::string> lowerBound;
  std::optional<std::string> upperBound;
};

/// That of a manifest which no manifest list names yet.
inline constexpr int64_t kUnassignedSequenceNumber = -1;

/// An entry of a manifest list. Format version 1 may lack the counts.
struct ManifestFile {
  std::string path;
  int64_t length = 0;
  int32_t specId = 0;
  ManifestContent content = ManifestContent::kData;
  int64_t sequenceNumber = kUnassignedSequenceNumber;
  int64_t minSequenceNumber = kUnassignedSequenceNumber;
  int64_t addedSnapshotId = 0;
  std::optional<int32_t> addedFilesCount;
  std::optional<int32_t> existingFilesCount;
  std::optional<int32_t> deletedFilesCount;
  std::optional<int64_t> addedRowsCount;
  std::optional<int64_t> existingRowsCount;
  std::optional<int64_t> deletedRowsCount;
  std::optional<std::vector<PartitionFieldSummary>> partitions;
  std::optional<std::string> keyMetadata;
  std::optional<int64_t> firstRowId;

  bool hasCounts() const {
    return addedFilesCount && existingFilesCount && deletedFilesCount && addedRowsCount &&
           existingRowsCount && deletedRowsCount;
  }
  bool mayHaveLiveFiles() const { return addedFilesCount != 0 || existingFilesCount != 0; }
};

using ManifestFiles = std::vector<ManifestFile>;

}  // namespace cerium::iceberg
