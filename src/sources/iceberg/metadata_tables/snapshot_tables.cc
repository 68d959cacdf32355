// The metadata tables that the metadata file alone gives.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "sources/iceberg/metadata_tables/metadata_rows.h"
#include "types/calendar.h"

namespace cerium::iceberg {
namespace {

Value summaryOf(const Snapshot& snapshot, const DataType& type) {
  if (!snapshot.operation && snapshot.summary.empty()) return {};
  std::vector<Value> entries;
  for (const auto& [key, value] : snapshot.summary) {
    entries.push_back(Value::ofString(key));
    entries.push_back(Value::ofString(value));
  }
  return Value::ofNested(type, std::move(entries));
}

struct HistoryRow {
  SnapshotLogEntry entry;
  std::optional<int64_t> parentId;
  bool isCurrentAncestor;
};

std::vector<HistoryRow> historyOf(const TableMetadata& table) {
  absl::flat_hash_map<int64_t, std::optional<int64_t>> parents;
  for (const SnapshotPtr& each : table.snapshots) parents[each->snapshotId] = each->parentId;
  absl::flat_hash_set<int64_t> ancestors;
  for (const SnapshotPtr& each : table.ancestorsOf(table.currentSnapshot())) {
    ancestors.insert(each->snapshotId);
  }
  std::vector<HistoryRow> rows;
  for (const SnapshotLogEntry& entry : table.snapshotLog) {
    rows.push_back({entry, parents[entry.snapshotId], ancestors.contains(entry.snapshotId)});
  }
  return rows;
}

struct MetadataLogRow {
  MetadataLogEntry entry;
  /// Null if there was none yet, or if it has expired.
  SnapshotPtr latest;
};

std::vector<MetadataLogRow> metadataLogOf(const TableMetadata& table) {
  std::vector<MetadataLogEntry> entries = table.metadataLog;
  entries.push_back({table.lastUpdatedMillis, table.metadataFileLocation});
  std::vector<MetadataLogRow> rows;
  for (const MetadataLogEntry& entry : entries) {
    const std::optional<int64_t> id = table.snapshotIdAsOf(entry.timestampMillis);
    rows.push_back({entry, id ? table.findSnapshot(*id) : nullptr});
  }
  return rows;
}

}  // namespace

Value timestampOfMillis(int64_t millis) {
  return Value::ofInteger(kTimestampType, static_cast<int64_t>(Int128{millis} * kMicrosPerMilli));
}

MetadataRows snapshotsTable(const IcebergTable& table) {
  using Item = SnapshotPtr;
  const DataType summaryType = DataType::map(kStringType, kStringType, false);
  ColumnsOf<Item> columns;
  columns.required("committed_at", kTimestampType,
                   [](const Item& s) { return timestampOfMillis(s->timestampMillis); });
  columns.required("snapshot_id", kLongType,
                   [](const Item& s) { return Value::ofLong(s->snapshotId); });
  columns.optional("parent_id", kLongType, [](const Item& s) { return boxed(s->parentId); });
  columns.optional("operation", kStringType,
                   [](const Item& s) { return boxed(s->operation, kStringType); });
  columns.optional("manifest_list", kStringType, [](const Item& s) {
    return s->manifestList.empty() ? Value() : Value::ofString(s->manifestList);
  });
  columns.optional("summary", summaryType,
                   [=](const Item& s) { return summaryOf(*s, summaryType); });
  return columns.over([&table] { return table.metadata()->snapshots; });
}

MetadataRows historyTable(const IcebergTable& table) {
  using Item = HistoryRow;
  ColumnsOf<Item> columns;
  columns.required("made_current_at", kTimestampType,
                   [](const Item& row) { return timestampOfMillis(row.entry.timestampMillis); });
  columns.required("snapshot_id", kLongType,
                   [](const Item& row) { return Value::ofLong(row.entry.snapshotId); });
  columns.optional("parent_id", kLongType, [](const Item& row) { return boxed(row.parentId); });
  columns.required("is_current_ancestor", kBooleanType,
                   [](const Item& row) { return Value::ofBoolean(row.isCurrentAncestor); });
  return columns.over([&table] { return historyOf(*table.metadata()); });
}

MetadataRows refsTable(const IcebergTable& table) {
  using Item = std::pair<std::string, SnapshotRef>;
  ColumnsOf<Item> columns;
  columns.required("name", kStringType, [](const Item& ref) { return Value::ofString(ref.first); });
  columns.required("type", kStringType, [](const Item& ref) {
    return Value::ofString(ref.second.isBranch ? "BRANCH" : "TAG");
  });
  columns.required("snapshot_id", kLongType,
                   [](const Item& ref) { return Value::ofLong(ref.second.snapshotId); });
  columns.optional("max_reference_age_in_ms", kLongType,
                   [](const Item& ref) { return boxed(ref.second.maxRefAgeMs); });
  columns.optional("min_snapshots_to_keep", kIntegerType,
                   [](const Item& ref) { return boxed(ref.second.minSnapshotsToKeep); });
  columns.optional("max_snapshot_age_in_ms", kLongType,
                   [](const Item& ref) { return boxed(ref.second.maxSnapshotAgeMs); });
  return columns.over(
      [&refs = table.metadata()->refs] { return std::vector<Item>(refs.begin(), refs.end()); });
}

MetadataRows metadataLogEntriesTable(const IcebergTable& table) {
  using Item = MetadataLogRow;
  ColumnsOf<Item> columns;
  columns.required("timestamp", kTimestampType,
                   [](const Item& row) { return timestampOfMillis(row.entry.timestampMillis); });
  columns.required("file", kStringType,
                   [](const Item& row) { return Value::ofString(row.entry.file); });
  columns.optional("latest_snapshot_id", kLongType, [](const Item& row) {
    return row.latest ? Value::ofLong(row.latest->snapshotId) : Value();
  });
  columns.optional("latest_schema_id", kIntegerType, [](const Item& row) {
    return row.latest ? boxed(row.latest->schemaId) : Value();
  });
  columns.optional("latest_sequence_number", kLongType, [](const Item& row) {
    return row.latest ? Value::ofLong(row.latest->sequenceNumber) : Value();
  });
  return columns.over([&table] { return metadataLogOf(*table.metadata()); });
}

}  // namespace cerium::iceberg
