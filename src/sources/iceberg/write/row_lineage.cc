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

Batch withInheritedLineage(Batch rows) {
  rows.columns.insert(rows.columns.end(), 2,
                      Vector::makeConstant(Value::null(kLongType), rows.numRows));
  return rows;
}

void readWithLineage(const IcebergTable& table, const ManifestEntry& dataFile, FileScanTask task,
                     const MemoryTrackerPtr& memory,
                     absl::FunctionRef<void(const Batch&)> consume) {
  const FileSchemaPtr schema = toFileSchema(withLineageColumns(table.icebergSchema().columns),
                                            nameMappingOf(table.metadata()->properties));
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
