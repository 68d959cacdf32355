// The metadata tables that manifests' entries give.

#include <absl/container/flat_hash_map.h>

#include "sources/iceberg/file_constants.h"
#include "sources/iceberg/metadata_tables/metadata_rows.h"
#include "sources/iceberg/spark_schema.h"

namespace cerium::iceberg {
namespace {

using Contents = std::vector<ManifestContent>;

ManifestEntries liveEntriesOf(const IcebergTable& table, const Contents& contents) {
  ManifestGroup manifests(table.io(), *table.metadata(), table.context().threads);
  if (table.snapshot()) manifests.addSnapshot(*table.snapshot());
  ManifestEntries entries;
  for (const ManifestContent content : contents)
    entries.append_range(manifests.liveEntries(content));
  return entries;
}

template <class T>
void addMetricColumn(ColumnsOf<ManifestEntry>& columns, std::string name,
                     std::optional<T> FieldMetrics::* metric) {
  const DataType type = DataType::map(kIntegerType, boxed(std::optional<T>()).type(), false);
  columns.optional(std::move(name), type, [type, metric](const ManifestEntry& entry) {
    std::vector<Value> pairs;
    for (const FieldMetrics& metrics : entry.file->metrics) {
      if (metrics.*metric)
        pairs.append_range(std::array{Value::ofInt(metrics.fieldId), boxed(metrics.*metric)});
    }
    if (pairs.empty() && !entry.file->listsEmptyMetrics()) return Value();
    return Value::ofNested(type, std::move(pairs));
  });
}

template <class T>
void addListColumn(ColumnsOf<ManifestEntry>& columns, std::string name,
                   std::vector<T> ContentFile::* list) {
  const DataType type = DataType::array(boxed(std::optional<T>()).type(), false);
  columns.optional(std::move(name), type, [type, list](const ManifestEntry& entry) {
    std::vector<Value> elements;
    for (const T element : (*entry.file).*list) elements.push_back(boxed(std::optional(element)));
    return elements.empty() ? Value() : Value::ofNested(type, std::move(elements));
  });
}

Value readableMetricsOf(const ContentFile& file, const NestedField& field, const DataType& type) {
  const FieldMetrics* found = file.metricsOf(field.id);
  const FieldMetrics metrics = found ? *found : FieldMetrics{};
  const auto bound = [&](const std::optional<std::string>& bytes) {
    const std::optional<Value> value = bytes ? fromBytes(field.type, *bytes) : std::nullopt;
    return toSparkValue(field.type, value.value_or(Value::null(valueType(field.type))));
  };
  return Value::ofNested(
      type, {boxed(metrics.columnSize), boxed(metrics.valueCount), boxed(metrics.nullCount),
             boxed(metrics.nanCount), bound(metrics.lowerBound), bound(metrics.upperBound)});
}

/// It has a struct for each primitive, in the order of their names.
void addReadableMetrics(ColumnsOf<ManifestEntry>& columns, const Schema& schema) {
  std::map<std::string, const NestedField*> primitives;
  forEachField(schema.columns, [&](const NestedField& field) {
    if (field.type.isNested() || field.type.is(TypeId::kVariant)) return;
    primitives[schema.findColumnName(field.id)] = &field;
  });
  cerium::Schema fields;
  for (const auto& [name, field] : primitives) {
    const DataType bound = toSparkType(*field);
    fields.push_back({name, DataType::structOf({{"column_size", kLongType},
                                                {"value_count", kLongType},
                                                {"null_value_count", kLongType},
                                                {"nan_value_count", kLongType},
                                                {"lower_bound", bound},
                                                {"upper_bound", bound}})});
  }
  const DataType type = DataType::structOf(std::move(fields));
  columns.optional("readable_metrics", type, [type, primitives](const ManifestEntry& entry) {
    std::vector<Value> values;
    for (const StructField& field : type.fields()) {
      values.push_back(readableMetricsOf(*entry.file, *primitives.at(field.name), field.type));
    }
    return Value::ofNested(type, std::move(values));
  });
}

MetadataRows contentFilesTable(const IcebergTable& table, Contents contents) {
  using Item = ManifestEntry;
  ColumnsOf<Item> columns;
  columns.optional("content", kIntegerType,
                   [](const Item& e) { return Value::ofInt(std::to_underlying(e.file->content)); });
  columns.required("file_path", kStringType,
                   [](const Item& e) { return Value::ofString(e.file->path); });
  columns.required("file_format", kStringType,
                   [](const Item& e) { return Value::ofString(e.file->format); });
  columns.optional("spec_id", kIntegerType,
                   [](const Item& e) { return Value::ofInt(e.file->specId); });
  if (const UnifiedPartition partition(*table.metadata()); !partition.type().fields().empty()) {
    columns.required("partition", partition.type(),
                     [partition](const Item& e) { return partition.of(*e.file); });
  }
  columns.required("record_count", kLongType,
                   [](const Item& e) { return Value::ofLong(e.file->recordCount); });
  columns.required("file_size_in_bytes", kLongType,
                   [](const Item& e) { return Value::ofLong(e.file->fileSizeInBytes); });
  addMetricColumn(columns, "column_sizes", &FieldMetrics::columnSize);
  addMetricColumn(columns, "value_counts", &FieldMetrics::valueCount);
  addMetricColumn(columns, "null_value_counts", &FieldMetrics::nullCount);
  addMetricColumn(columns, "nan_value_counts", &FieldMetrics::nanCount);
  addMetricColumn(columns, "lower_bounds", &FieldMetrics::lowerBound);
  addMetricColumn(columns, "upper_bounds", &FieldMetrics::upperBound);
  columns.optional("key_metadata", kBinaryType,
                   [](const Item& e) { return boxed(e.file->keyMetadata); });
  addListColumn(columns, "split_offsets", &ContentFile::splitOffsets);
  addListColumn(columns, "equality_ids", &ContentFile::equalityIds);
  columns.optional("sort_order_id", kIntegerType,
                   [](const Item& e) { return boxed(e.file->sortOrderId); });
  columns.optional("first_row_id", kLongType,
                   [](const Item& e) { return boxed(e.file->firstRowId); });
  columns.optional("referenced_data_file", kStringType,
                   [](const Item& e) { return boxed(e.file->referencedDataFile, kStringType); });
  columns.optional("content_offset", kLongType,
                   [](const Item& e) { return boxed(e.file->contentOffset); });
  columns.optional("content_size_in_bytes", kLongType,
                   [](const Item& e) { return boxed(e.file->contentSizeInBytes); });
  addReadableMetrics(columns, table.metadata()->schema());
  return columns.over(
      [&table, contents = std::move(contents)] { return liveEntriesOf(table, contents); });
}

struct PartitionRow {
  struct Totals {
    int64_t numRecords = 0;
    int32_t numFiles = 0;
    int64_t numBytes = 0;
  };

  Value partition;
  int32_t specId = 0;
  /// By FileContent.
  std::array<Totals, 3> totals;
  /// The newest that added one of its files, unless all have expired.
  SnapshotPtr lastUpdate;

  const Totals& of(FileContent content) const { return totals[std::to_underlying(content)]; }

  void add(const ContentFile& file, const SnapshotPtr& snapshot) {
    Totals& sums = totals[std::to_underlying(file.content)];
    sums.numRecords += file.recordCount;
    sums.numFiles += 1;
    sums.numBytes += file.fileSizeInBytes;
    if (snapshot && (!lastUpdate || snapshot->timestampMillis > lastUpdate->timestampMillis)) {
      lastUpdate = snapshot;
      specId = file.specId;
    }
  }
};

std::vector<PartitionRow> partitionRowsOf(const IcebergTable& table) {
  const UnifiedPartition unified(*table.metadata());
  absl::flat_hash_map<int64_t, SnapshotPtr> snapshots;
  for (const SnapshotPtr& each : table.metadata()->snapshots) snapshots[each->snapshotId] = each;
  using Hash = decltype([](const Value& value) { return value.hash(); });
  absl::flat_hash_map<Value, size_t, Hash> places;
  std::vector<PartitionRow> rows;
  for (const ManifestEntry& entry :
       liveEntriesOf(table, {ManifestContent::kData, ManifestContent::kDeletes})) {
    const auto [place, isNew] = places.emplace(unified.of(*entry.file), rows.size());
    if (isNew) rows.push_back({place->first, entry.file->specId});
    rows[place->second].add(*entry.file, snapshots[*entry.snapshotId]);
  }
  return rows;
}

}  // namespace

MetadataRows filesTable(const IcebergTable& table) {
  return contentFilesTable(table, {ManifestContent::kData, ManifestContent::kDeletes});
}

MetadataRows dataFilesTable(const IcebergTable& table) {
  return contentFilesTable(table, {ManifestContent::kData});
}

MetadataRows deleteFilesTable(const IcebergTable& table) {
  return contentFilesTable(table, {ManifestContent::kDeletes});
}

MetadataRows partitionsTable(const IcebergTable& table) {
  using Item = PartitionRow;
  ColumnsOf<Item> columns;
  if (const DataType type = UnifiedPartition(*table.metadata()).type(); !type.fields().empty()) {
    columns.required("partition", type, [](const Item& row) { return row.partition; });
    columns.required("spec_id", kIntegerType,
                     [](const Item& row) { return Value::ofInt(row.specId); });
  }
  const auto addCounts = [&](const std::string& prefix, FileContent content) {
    columns.required(prefix + "record_count", kLongType, [content](const Item& row) {
      return Value::ofLong(row.of(content).numRecords);
    });
    columns.required(prefix + "file_count", kIntegerType,
                     [content](const Item& row) { return Value::ofInt(row.of(content).numFiles); });
  };
  addCounts("", FileContent::kData);
  columns.required("total_data_file_size_in_bytes", kLongType, [](const Item& row) {
    return Value::ofLong(row.of(FileContent::kData).numBytes);
  });
  addCounts("position_delete_", FileContent::kPositionDeletes);
  addCounts("equality_delete_", FileContent::kEqualityDeletes);
  columns.optional("last_updated_at", kTimestampType, [](const Item& row) {
    return row.lastUpdate ? timestampOfMillis(row.lastUpdate->timestampMillis) : Value();
  });
  columns.optional("last_updated_snapshot_id", kLongType, [](const Item& row) {
    return row.lastUpdate ? Value::ofLong(row.lastUpdate->snapshotId) : Value();
  });
  return columns.over([&table] { return partitionRowsOf(table); });
}

}  // namespace cerium::iceberg
