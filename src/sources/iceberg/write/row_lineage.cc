#include "sources/iceberg/write/row_lineage.h"

#include "sources/iceberg/spark_schema.h"
#include "vector/copy.h"

namespace cerium::iceberg {
namespace {

constexpr int32_t kRowIdId = 2147483540;
constexpr int32_t kLastUpdatedId = 2147483539;

/// The stored values, and for each NULL the inherited one.
VectorPtr inherit(const VectorPtr& stored, Row numRows, absl::FunctionRef<int64_t(Row)> inherited) {
  const VectorPtr flat = flatten(stored, Selection::all(numRows));
  const MutableVectorPtr result = Vector::makeFlat(kLongType, numRows);
  for (Row row = 0; row < numRows; ++row) {
    result->mutableValues<int64_t>()[row] =
        flat->isNull(row) ? inherited(row) : flat->values<int64_t>()[row];
  }
  return result;
}

FileSchemaPtr schemaWithLineage(const IcebergTable& table) {
  return toFileSchema(withLineageColumns(table.icebergSchema().columns),
                      nameMappingOf(table.metadata()->properties));
}

}  // namespace

std::vector<NestedField> withLineageColumns(std::vector<NestedField> columns) {
  for (const auto& [id, name] : {std::pair{kRowIdId, "_row_id"},
                                 std::pair{kLastUpdatedId, "_last_updated_sequence_number"}}) {
    if (std::ranges::contains(columns, name, &NestedField::name)) {
      throw errors::notImplemented(
          std::string(
              "rewriting the rows of an Iceberg table of format version 3 that has a column ") +
          name);
    }
    columns.push_back({.id = id, .name = name, .type = {TypeId::kLong}});
  }
  return columns;
}

Batch withLineageOfChange(Batch rows, VectorPtr rowIds) {
  const VectorPtr inherited = Vector::makeConstant(Value::null(kLongType), rows.numRows);
  if (!rowIds) rowIds = inherited;
  rows.columns.push_back(std::move(rowIds));
  rows.columns.push_back(inherited);
  return rows;
}

void readWithLineage(const IcebergTable& table, const ManifestEntry& dataFile, FileScanTask task,
                     const MemoryTrackerPtr& memory,
                     absl::FunctionRef<void(const Batch&)> consume) {
  const FileSchemaPtr schema = schemaWithLineage(table);
  cerium::Schema output = schema->schema;
  output.push_back({std::string(kRowIdPosition), kLongType, false});
  const std::optional<int64_t> firstRowId = dataFile.file->firstRowId;
  readTasks(schema, {std::move(task)}, {.output = toAttributes(output), .memory = memory},
            table.context(), [&](Batch rows) {
              const Row count = rows.numRows;
              const VectorPtr positions = flatten(rows.columns.back(), Selection::all(count));
              rows.columns.pop_back();
              // The rows of a table that was just upgraded have no lineage yet.
              if (!firstRowId) return consume(rows);
              VectorPtr& ids = rows.columns[rows.columns.size() - 2];
              ids = inherit(ids, count, [&](Row row) {
                return *firstRowId + positions->values<int64_t>()[row];
              });
              VectorPtr& updated = rows.columns.back();
              updated = inherit(updated, count, [&](Row) { return *dataFile.dataSequenceNumber; });
              consume(rows);
            });
}

void readRowIds(const IcebergTable& table, const ManifestEntry& dataFile,
                const MemoryTrackerPtr& memory,
                absl::FunctionRef<void(std::span<const int64_t>)> consume) {
  const FileSchemaPtr schema = schemaWithLineage(table);
  const StructField& stored = schema->schema[schema->schema.size() - 2];
  const ScanRequest request{.output = toAttributes(cerium::Schema{stored}), .memory = memory};
  const PlannedFile whole{.data = dataFile};
  TableContext context = table.context();
  context.threads = nullptr;
  int64_t next = *dataFile.file->firstRowId;
  readTasks(schema, table.toScanTasks({&whole, 1}, {.memory = memory}), request, context,
            [&](const Batch& rows) {
              const VectorPtr ids =
                  inherit(rows.columns[0], rows.numRows, [&](Row row) { return next + row; });
              next += rows.numRows;
              consume({ids->values<int64_t>(), rows.numRows});
            });
}

void assignRowIds(const TableMetadata& table, Snapshot& snapshot, ManifestFiles& manifests) {
  const int64_t first = table.nextRowId.value_or(0);
  int64_t next = first;
  for (ManifestFile& manifest : manifests) {
    if (manifest.content != ManifestContent::kData || manifest.firstRowId) continue;
    manifest.firstRowId = next;
    next += *manifest.addedRowsCount + *manifest.existingRowsCount;
  }
  snapshot.firstRowId = first;
  snapshot.addedRows = next - first;
}

}  // namespace cerium::iceberg
