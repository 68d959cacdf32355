#include "sources/iceberg/manifest_encoding.h"

#include "sources/iceberg/manifest_fields.h"

namespace cerium::iceberg {
namespace {

/// Format version 1 needs one, and nothing reads it.
constexpr int64_t kDefaultBlockSize = 64 << 20;

using Element = std::optional<size_t>;

/// A blank one stands in while the schema is written.
template <class Range>
const auto& elementOrBlank(const Range& elements, Element place) {
  static const std::ranges::range_value_t<Range> kBlank{};
  return place ? elements[*place] : kBlank;
}

template <class T>
void encodeMetric(RecordWriter& out, int32_t id, std::string_view name, int32_t keyId,
                  const ContentFile& file, std::optional<T> FieldMetrics::* metric) {
  std::vector<std::pair<int32_t, T>> pairs;
  for (const FieldMetrics& metrics : file.metrics) {
    if (metrics.*metric) pairs.emplace_back(metrics.fieldId, *(metrics.*metric));
  }
  const auto count =
      pairs.empty() && !file.listsEmptyMetrics() ? std::nullopt : std::optional(pairs.size());
  out.records(id, name, std::nullopt, count, [&](RecordWriter& pair, Element place) {
    const auto& [key, value] = elementOrBlank(pairs, place);
    pair.required(keyId, "key", Value::ofInt(key));
    pair.required(keyId + 1, "value", boxed(std::optional(value)));
  });
}

void encodeMetrics(RecordWriter& out, const ContentFile& file) {
  using Metrics = FieldMetrics;
  encodeMetric(out, ids::kColumnSizes, "column_sizes", ids::kColumnSizesKey, file,
               &Metrics::columnSize);
  encodeMetric(out, ids::kValueCounts, "value_counts", ids::kValueCountsKey, file,
               &Metrics::valueCount);
  encodeMetric(out, ids::kNullValueCounts, "null_value_counts", ids::kNullValueCountsKey, file,
               &Metrics::nullCount);
  encodeMetric(out, ids::kNanValueCounts, "nan_value_counts", ids::kNanValueCountsKey, file,
               &Metrics::nanCount);
  encodeMetric(out, ids::kLowerBounds, "lower_bounds", ids::kLowerBoundsKey, file,
               &Metrics::lowerBound);
  encodeMetric(out, ids::kUpperBounds, "upper_bounds", ids::kUpperBoundsKey, file,
               &Metrics::upperBound);
}

void encodeContentFile(RecordWriter& out, int version,
                       const std::vector<NestedField>& partitionType, const ContentFile& file) {
  if (version > 1)
    out.required(ids::kContent, "content", Value::ofInt(std::to_underlying(file.content)));
  out.required(ids::kFilePath, "file_path", Value::ofString(file.path));
  out.required(ids::kFileFormat, "file_format", Value::ofString(file.format));
  out.record(ids::kPartition, "partition", [&](RecordWriter& partition) {
    for (size_t i = 0; i < partitionType.size(); ++i) {
      partition.optional(partitionType[i], file.partition[i]);
    }
  });
  out.required(ids::kRecordCount, "record_count", Value::ofLong(file.recordCount));
  out.required(ids::kFileSize, "file_size_in_bytes", Value::ofLong(file.fileSizeInBytes));
  if (version == 1)
    out.required(ids::kBlockSize, "block_size_in_bytes", Value::ofLong(kDefaultBlockSize));
  encodeMetrics(out, file);
  out.optional(ids::kKeyMetadata, "key_metadata", boxed(file.keyMetadata));
  out.list<int64_t>(ids::kSplitOffsets, "split_offsets", ids::kSplitOffsetsElement,
                    file.splitOffsets);
  if (version > 1)
    out.list<int32_t>(ids::kEqualityIds, "equality_ids", ids::kEqualityIdsElement,
                      file.equalityIds);
  out.optional(ids::kSortOrderId, "sort_order_id", boxed(file.sortOrderId));
  if (version > 2) out.optional(ids::kFirstRowId, "first_row_id", boxed(file.firstRowId));
  if (version > 1)
    out.optional(ids::kReferencedDataFile, "referenced_data_file",
                 boxed(file.referencedDataFile, kStringType));
  if (version > 2) {
    out.optional(ids::kContentOffset, "content_offset", boxed(file.contentOffset));
    out.optional(ids::kContentSize, "content_size_in_bytes", boxed(file.contentSizeInBytes));
  }
}

void encodeSummaries(RecordWriter& out, const ManifestFile& manifest) {
  const auto summaries = manifest.partitions.value_or(std::vector<PartitionFieldSummary>());
  out.records(ids::kPartitions, "partitions", ids::kPartitionsElement,
              manifest.partitions ? std::optional(summaries.size()) : std::nullopt,
              [&](RecordWriter& each, Element place) {
                const PartitionFieldSummary& summary = elementOrBlank(summaries, place);
                each.required(ids::kContainsNull, "contains_null",
                              Value::ofBoolean(summary.containsNull));
                each.optional(ids::kContainsNan, "contains_nan", boxed(summary.containsNan));
                each.optional(ids::kLowerBound, "lower_bound", boxed(summary.lowerBound));
                each.optional(ids::kUpperBound, "upper_bound", boxed(summary.upperBound));
              });
}

}  // namespace

void encodeManifestFile(RecordWriter& out, int version, int64_t sequenceNumber,
                        const ManifestFile& manifest) {
  const auto assigned = [&](int64_t number) {
    return Value::ofLong(number == kUnassignedSequenceNumber ? sequenceNumber : number);
  };
  const auto count = [&](int32_t id, std::string_view name, const Value& value) {
    version == 1 ? out.optional(id, name, value) : out.required(id, name, value);
  };
  out.required(ids::kManifestPath, "manifest_path", Value::ofString(manifest.path));
  out.required(ids::kManifestLength, "manifest_length", Value::ofLong(manifest.length));
  out.required(ids::kPartitionSpecId, "partition_spec_id", Value::ofInt(manifest.specId));
  if (version > 1) {
    out.required(ids::kManifestContent, "content",
                 Value::ofInt(std::to_underlying(manifest.content)));
    out.required(ids::kManifestSequenceNumber, "sequence_number",
                 assigned(manifest.sequenceNumber));
    out.required(ids::kMinSequenceNumber, "min_sequence_number",
                 assigned(manifest.minSequenceNumber));
  }
  out.required(ids::kAddedSnapshotId, "added_snapshot_id", Value::ofLong(manifest.addedSnapshotId));
  count(ids::kAddedFilesCount, "added_files_count", boxed(manifest.addedFilesCount));
  count(ids::kExistingFilesCount, "existing_files_count", boxed(manifest.existingFilesCount));
  count(ids::kDeletedFilesCount, "deleted_files_count", boxed(manifest.deletedFilesCount));
  count(ids::kAddedRowsCount, "added_rows_count", boxed(manifest.addedRowsCount));
  count(ids::kExistingRowsCount, "existing_rows_count", boxed(manifest.existingRowsCount));
  count(ids::kDeletedRowsCount, "deleted_rows_count", boxed(manifest.deletedRowsCount));
  encodeSummaries(out, manifest);
  out.optional(ids::kManifestKeyMetadata, "key_metadata", boxed(manifest.keyMetadata));
  if (version > 2)
    out.optional(ids::kManifestFirstRowId, "first_row_id", boxed(manifest.firstRowId));
}

void encodeManifestEntry(RecordWriter& out, int version,
                         const std::vector<NestedField>& partitionType, int64_t snapshotId,
                         const ManifestEntry& entry) {
  require(version == 1 || entry.status == EntryStatus::kAdded || entry.dataSequenceNumber,
          "Only an added entry can inherit its sequence number");
  out.required(ids::kStatus, "status", Value::ofInt(std::to_underlying(entry.status)));
  const Value snapshot = Value::ofLong(entry.snapshotId.value_or(snapshotId));
  if (version == 1) {
    out.required(ids::kSnapshotId, "snapshot_id", snapshot);
  } else {
    out.optional(ids::kSnapshotId, "snapshot_id", snapshot);
    out.optional(ids::kSequenceNumber, "sequence_number", boxed(entry.dataSequenceNumber));
    out.optional(ids::kFileSequenceNumber, "file_sequence_number", boxed(entry.fileSequenceNumber));
  }
  out.record(ids::kDataFile, "data_file", [&](RecordWriter& file) {
    encodeContentFile(file, version, partitionType, *entry.file);
  });
}

}  // namespace cerium::iceberg
