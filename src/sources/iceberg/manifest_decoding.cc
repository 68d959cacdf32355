#include "sources/iceberg/manifest_decoding.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/manifest_fields.h"

namespace cerium::iceberg {
namespace {

/// Reads a record that must have values for some fields.
void readRecord(Datum& record, std::initializer_list<int32_t> required,
                absl::FunctionRef<void(int32_t, Datum&)> read) {
  size_t numRequired = 0;
  record.forEachField([&](int32_t id, Datum& value) {
    if (std::ranges::contains(required, id)) ++numRequired;
    read(id, value);
  });
  if (numRequired != required.size()) {
    throw Damage(fmt::format("a record `{}` lacks a required field", record.type().name()));
  }
}

template <class Enum>
Enum readEnum(Datum& value, Enum last) {
  const int32_t number = value.asInt();
  checkSound(number >= 0 && number <= std::to_underlying(last), "a status or a content is unknown");
  return static_cast<Enum>(number);
}

PartitionFieldSummary decodeSummary(Datum& record) {
  PartitionFieldSummary summary;
  record.forEachField([&](int32_t id, Datum& value) {
    if (id == ids::kContainsNull) summary.containsNull = value.asBoolean();
    if (id == ids::kContainsNan) summary.containsNan = value.asBoolean();
    if (id == ids::kLowerBound) summary.lowerBound = value.asBytes();
    if (id == ids::kUpperBound) summary.upperBound = value.asBytes();
  });
  return summary;
}

Partition decodePartition(Datum& record, const std::vector<NestedField>& type) {
  Partition partition;
  partition.reserve(type.size());
  for (const NestedField& field : type) {
    // To take a missing one for NULL would give wrong rows.
    if (!std::ranges::contains(record.type().fields, field.id, &avro::AvroField::fieldId)) {
      throw Damage(fmt::format("it lacks the partition field `{}`", field.name));
    }
    partition.push_back(Value::null(valueType(field.type)));
  }
  record.forEachField([&](int32_t id, Datum& value) {
    const auto field = std::ranges::find(type, id, &NestedField::id);
    if (field != type.end()) partition[field - type.begin()] = value.asValue(field->type);
  });
  return partition;
}

FieldMetrics& metricsFor(std::vector<FieldMetrics>& metrics, int32_t fieldId) {
  const auto place = std::ranges::lower_bound(metrics, fieldId, {}, &FieldMetrics::fieldId);
  if (place != metrics.end() && place->fieldId == fieldId) return *place;
  return *metrics.insert(place, {fieldId});
}

/// Avro's own maps have only strings for keys, so these are lists of pairs.
template <class T>
void decodeMetric(Datum& pairs, int32_t keyId, std::optional<T> FieldMetrics::* metric,
                  ContentFile& file) {
  pairs.forEachItem([&](Datum& pair) {
    std::optional<int32_t> key;
    std::optional<T> value;
    pair.forEachField([&](int32_t id, Datum& part) {
      if (id == keyId) key = part.asInt();
      if (id != keyId + 1) return;
      if constexpr (std::is_same_v<T, int64_t>) {
        value = part.asLong();
      } else {
        value = part.asBytes();
      }
    });
    if (key) metricsFor(file.metrics, *key).*metric = std::move(value);
  });
}

void decodeMetrics(int32_t id, Datum& value, ContentFile& file) {
  switch (id) {
    case ids::kColumnSizes:
      return decodeMetric(value, ids::kColumnSizesKey, &FieldMetrics::columnSize, file);
    case ids::kValueCounts:
      return decodeMetric(value, ids::kValueCountsKey, &FieldMetrics::valueCount, file);
    case ids::kNullValueCounts:
      return decodeMetric(value, ids::kNullValueCountsKey, &FieldMetrics::nullCount, file);
    case ids::kNanValueCounts:
      return decodeMetric(value, ids::kNanValueCountsKey, &FieldMetrics::nanCount, file);
    case ids::kLowerBounds:
      return decodeMetric(value, ids::kLowerBoundsKey, &FieldMetrics::lowerBound, file);
    case ids::kUpperBounds:
      return decodeMetric(value, ids::kUpperBoundsKey, &FieldMetrics::upperBound, file);
    default:
      return;
  }
}

void decodeContentFile(Datum& record, const std::vector<NestedField>& partitionType,
                       ContentFile& file) {
  const auto read = [&](int32_t id, Datum& value) {
    if (id == ids::kContent) file.content = readEnum(value, FileContent::kEqualityDeletes);
    if (id == ids::kFilePath) file.path = value.asBytes();
    if (id == ids::kFileFormat) file.format = absl::AsciiStrToUpper(value.asBytes());
    if (id == ids::kPartition) file.partition = decodePartition(value, partitionType);
    if (id == ids::kRecordCount) file.recordCount = value.asLong();
    if (id == ids::kFileSize) file.fileSizeInBytes = value.asLong();
    if (id == ids::kKeyMetadata) file.keyMetadata = value.asBytes();
    if (id == ids::kSortOrderId) file.sortOrderId = value.asInt();
    if (id == ids::kFirstRowId) file.firstRowId = value.asLong();
    if (id == ids::kReferencedDataFile) file.referencedDataFile = value.asBytes();
    if (id == ids::kContentOffset) file.contentOffset = value.asLong();
    if (id == ids::kContentSize) file.contentSizeInBytes = value.asLong();
    if (id == ids::kSplitOffsets) {
      value.forEachItem([&](Datum& offset) { file.splitOffsets.push_back(offset.asLong()); });
    }
    if (id == ids::kEqualityIds) {
      value.forEachItem([&](Datum& field) { file.equalityIds.push_back(field.asInt()); });
    }
    decodeMetrics(id, value, file);
  };
  readRecord(record, {ids::kFilePath, ids::kFileFormat, ids::kRecordCount, ids::kFileSize}, read);
  checkSound(file.partition.size() == partitionType.size(), "a file has no partition");
  file.metrics.shrink_to_fit();
}

}  // namespace

ManifestFile decodeManifestFile(Datum& record) {
  ManifestFile manifest{.sequenceNumber = 0, .minSequenceNumber = 0};
  const auto read = [&](int32_t id, Datum& value) {
    if (id == ids::kManifestPath) manifest.path = value.asBytes();
    if (id == ids::kManifestLength) manifest.length = value.asLong();
    if (id == ids::kPartitionSpecId) manifest.specId = value.asInt();
    if (id == ids::kManifestContent) manifest.content = readEnum(value, ManifestContent::kDeletes);
    if (id == ids::kManifestSequenceNumber) manifest.sequenceNumber = value.asLong();
    if (id == ids::kMinSequenceNumber) manifest.minSequenceNumber = value.asLong();
    if (id == ids::kAddedSnapshotId) manifest.addedSnapshotId = value.asLong();
    if (id == ids::kAddedFilesCount) manifest.addedFilesCount = value.asInt();
    if (id == ids::kExistingFilesCount) manifest.existingFilesCount = value.asInt();
    if (id == ids::kDeletedFilesCount) manifest.deletedFilesCount = value.asInt();
    if (id == ids::kAddedRowsCount) manifest.addedRowsCount = value.asLong();
    if (id == ids::kExistingRowsCount) manifest.existingRowsCount = value.asLong();
    if (id == ids::kDeletedRowsCount) manifest.deletedRowsCount = value.asLong();
    if (id == ids::kManifestKeyMetadata) manifest.keyMetadata = value.asBytes();
    if (id == ids::kManifestFirstRowId) manifest.firstRowId = value.asLong();
    if (id == ids::kPartitions) {
      manifest.partitions.emplace();
      value.forEachItem([&](Datum& each) { manifest.partitions->push_back(decodeSummary(each)); });
    }
  };
  readRecord(record, {ids::kManifestPath, ids::kManifestLength, ids::kPartitionSpecId}, read);
  return manifest;
}

ManifestEntry decodeManifestEntry(Datum& record, const std::vector<NestedField>& partitionType,
                                  ContentFile& file) {
  ManifestEntry entry;
  readRecord(record, {ids::kStatus, ids::kDataFile}, [&](int32_t id, Datum& value) {
    if (id == ids::kStatus) entry.status = readEnum(value, EntryStatus::kDeleted);
    if (id == ids::kSnapshotId) entry.snapshotId = value.asLong();
    if (id == ids::kSequenceNumber) entry.dataSequenceNumber = value.asLong();
    if (id == ids::kFileSequenceNumber) entry.fileSequenceNumber = value.asLong();
    if (id == ids::kDataFile) decodeContentFile(value, partitionType, file);
  });
  return entry;
}

}  // namespace cerium::iceberg
