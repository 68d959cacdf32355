#include "sources/iceberg/iceberg_table.h"

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "base/hash.h"
#include "sources/iceberg/file_constants.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/past_metadata.h"
#include "sources/iceberg/scan_task_factory.h"
#include "sources/iceberg/spark_properties.h"
#include "sources/iceberg/spark_schema.h"

namespace cerium::iceberg {
namespace {

NameParts columnsNamedBy(const ScanRequest& request) {
  NameParts names;
  const auto add = [&](const AttributeReference& column) { names.push_back(column.name); };
  for (const AttributePtr& column : request.output) add(*column);
  for (const ExprPtr& filter : request.filters) filter->forEach<AttributeReference>(add);
  for (const ScanRequest::RuntimeFilter& filter : request.runtimeFilters) add(*filter.column);
  return names;
}

/// The metadata columns that Spark has and Cerium refuses.
cerium::Schema unsupportedMetadataColumns(const TableMetadata& table) {
  cerium::Schema columns = {{"_deleted", kBooleanType, false}};
  if (table.formatVersion >= 3) {
    columns.push_back({"_row_id", kLongType});
    columns.push_back({"_last_updated_sequence_number", kLongType});
  }
  return columns;
}

/// A session that audits its writes reads their branch, once there is one.
SnapshotPtr snapshotToRead(const TableMetadata& table, const SnapshotSelector& selector,
                           const SqlConf& conf) {
  const auto wap = table.properties.find("write.wap.enabled");
  if (selector == SnapshotSelector{} && wap != table.properties.end() &&
      absl::EqualsIgnoreCase(wap->second, "true")) {
    const std::string branch = conf.getString("spark.wap.branch").value_or(kMainBranch);
    if (SnapshotPtr audited = table.snapshotOf(branch)) return audited;
  }
  return selector.snapshot(table);
}

}  // namespace

IcebergTable::IcebergTable(std::string name, TableMetadataPtr metadata, FileIO io,
                           SnapshotSelector selector, TableContext context)
    : SnapshotTable(std::move(context)),
      name_(std::move(name)),
      metadata_(std::move(metadata)),
      io_(std::move(io)),
      selector_(std::move(selector)),
      snapshot_(snapshotToRead(*metadata_, selector_, this->context().conf)),
      fileSchema_(toFileSchema(icebergSchema().columns, nameMappingOf(metadata_->properties))) {
  metadata_ = metadataToRead(metadata_, icebergSchema());
}

std::vector<PlannedFile> IcebergTable::planDataFiles(const ScanRequest& request) const {
  ManifestGroup manifests(io_, *metadata_, request.threads ? request.threads : context().threads);
  if (selector_.startSnapshotId) {
    for (const SnapshotPtr& append : selector_.appends(*metadata_)) manifests.addAppendsOf(*append);
  } else if (snapshot_) {
    manifests.addSnapshot(*snapshot_);
  }
  const FileEvaluator filters(*metadata_, icebergSchema(), request.filters, request.runtimeFilters);
  return manifests.planFiles(filters, *request.counters);
}

FileScanTasks IcebergTable::toScanTasks(std::span<const PlannedFile> files,
                                        const ScanRequest& request) const {
  const NameParts names = columnsNamedBy(request);
  for (const StructField& column : unsupportedMetadataColumns(*metadata_)) {
    if (std::ranges::contains(names, column.name) &&
        !findByName(icebergSchema().columns, column.name)) {
      throw errors::unsupportedIcebergFeature(fmt::format("the metadata column `{}`", column.name));
    }
  }
  const FileConstants constants(*metadata_, icebergSchema(), names);
  ScanTaskFactory factory(*metadata_, icebergSchema(), io_, request.memory);
  FileScanTasks tasks;
  tasks.reserve(files.size());
  for (const PlannedFile& file : files) {
    FileScanTask& task = tasks.emplace_back(factory.newTask(*file.data.file));
    task.constants = std::make_shared<std::map<std::string, Value>>(constants.of(*file.data.file));
    factory.addDeletes(task, file.deletes);
  }
  return tasks;
}

RowPositions IcebergTable::readPositionDeletes(const std::string& dataFile,
                                               std::span<const ManifestEntry> deletes) const {
  FileScanTask task{.file = {dataFile}};
  ScanTaskFactory(*metadata_, icebergSchema(), io_, nullptr).addDeletes(task, deletes);
  return task.deletedRows ? task.deletedRows() : RowPositions();
}

FileScanTasks IcebergTable::planFiles(const ScanRequest& request) const {
  return toScanTasks(planDataFiles(request), request);
}

CatalogColumns IcebergTable::columns() const { return toCatalogColumns(icebergSchema()); }

Transforms IcebergTable::partitioning() const {
  return metadata_->spec().toSparkTransforms(icebergSchema());
}

cerium::Schema IcebergTable::partitionSchema() const {
  cerium::Schema sources;
  for (const cerium::Transform& transform : partitioning()) {
    const std::string& name = transform.column.front();
    if (transform.column.size() > 1 || std::ranges::contains(sources, name, &StructField::name))
      continue;
    sources.push_back(*std::ranges::find(schema(), name, &StructField::name));
  }
  return sources;
}

Properties IcebergTable::properties() const { return sparkPropertiesOf(*metadata_); }

cerium::Schema IcebergTable::metadataColumns() const {
  cerium::Schema columns = {{kSpecIdColumn, kIntegerType},
                            {kPartitionColumn, UnifiedPartition(*metadata_).type()},
                            {kFileColumn, kStringType, false},
                            {kPositionColumn, kLongType, false}};
  columns.append_range(unsupportedMetadataColumns(*metadata_));
  return columns;
}

PlaceColumns IcebergTable::placeColumns() const {
  return {.file = kFileColumn, .position = kPositionColumn};
}

std::string IcebergTable::snapshotKey() const {
  if (!snapshot_ || selector_.startSnapshotId) return {};
  return fmt::format("{} {} {}", metadata_->uuid, snapshot_->snapshotId, snapshot_->manifestList);
}

std::optional<double> IcebergTable::rowCount() const {
  if (!snapshot_) return 0;
  const std::optional<int64_t> total = snapshot_->summaryCount("total-records");
  if (!total || selector_.startSnapshotId) return SnapshotTable::rowCount();
  // The deletes of files that were rewritten may linger, and so count for more than they delete.
  const auto numRows = static_cast<double>(*total);
  const auto numDeleted =
      static_cast<double>(snapshot_->summaryCount("total-position-deletes").value_or(0));
  return std::max(0.0, numDeleted < numRows ? numRows - numDeleted : numRows);
}

double IcebergTable::sizeInBytes() const {
  if (!snapshot_) return 0;
  const std::optional<int64_t> total = snapshot_->summaryCount("total-files-size");
  if (!total || selector_.startSnapshotId) return SnapshotTable::sizeInBytes();
  return std::max(0.0, static_cast<double>(*total));
}

bool IcebergTable::operator==(const Table& other) const {
  if (!hasSameSource(other)) return false;
  const auto& table = static_cast<const IcebergTable&>(other);
  if (snapshotKey() != table.snapshotKey()) return false;
  const TableMetadataPtr& theirs = table.metadata_;
  // Only the same object can stand for a state that is not committed.
  return metadata_ == theirs || (!metadata_->metadataFileLocation.empty() &&
                                 metadata_->metadataFileLocation == theirs->metadataFileLocation &&
                                 metadata_->uuid == theirs->uuid &&
                                 metadata_->lastUpdatedMillis == theirs->lastUpdatedMillis);
}

uint64_t IcebergTable::hash() const {
  return combineHashes(hashBytes(metadata_->location), snapshot_ ? snapshot_->snapshotId : 0);
}

bool IcebergTable::hasSameSource(const Table& other) const {
  const auto* table = dynamic_cast<const IcebergTable*>(&other);
  return table != nullptr && name_ == table->name_ && location() == table->location() &&
         selector_ == table->selector_;
}

}  // namespace cerium::iceberg
