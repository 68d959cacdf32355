#include "sources/delta/delta_table.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "sources/delta/clustering.h"
#include "sources/delta/constraints.h"
#include "sources/delta/delta_file_index.h"
#include "sources/delta/delta_write.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/log_errors.h"
#include "sources/delta/scan_tasks.h"
#include "sources/delta/table_features.h"
#include "sources/metadata_column.h"
#include "types/quoting.h"

namespace cerium::delta {

DeltaTableV2::DeltaTableV2(std::string name, DeltaLogPtr log, SnapshotPtr snapshot,
                           bool isTimeTravel)
    : SnapshotTable(log->context()),
      name_(std::move(name)),
      log_(std::move(log)),
      snapshot_(std::move(snapshot)),
      isTimeTravel_(isTimeTravel) {}

DeltaTableV2::DeltaTableV2(std::string name, DeltaLogPtr log, SnapshotPtr snapshot,
                           StagedChange change)
    : DeltaTableV2(std::move(name), std::move(log), std::move(snapshot)) {
  staged_ = std::move(change);
}

const TableDefinitionPtr& DeltaTableV2::definition() const {
  return staged_ ? staged_->definition : snapshot_->definition();
}

std::string DeltaTableV2::name() const {
  return name_.empty() ? "delta." + quoteIdentifier(location()) : name_;
}

CatalogColumns DeltaTableV2::columns() const {
  CatalogColumns columns;
  for (const FieldTree& column : FieldTree::of(definition()->schema).children) {
    columns.push_back(column.toColumn());
  }
  return columns;
}

Transforms DeltaTableV2::partitioning() const {
  Transforms transforms;
  for (const StructField& column : partitionSchema())
    transforms.push_back({"identity", {column.name}});
  return transforms;
}

std::map<std::string, DomainMetadata> DeltaTableV2::domains() const {
  std::map<std::string, DomainMetadata> domains;
  if (snapshot_) domains = snapshot_->state().domains;
  if (!staged_) return domains;
  for (const DomainMetadata& domain : staged_->domains) domains[domain.domain] = domain;
  return domains;
}

std::vector<NameParts> DeltaTableV2::clusteringColumns() const {
  return clusteringColumnsOf(*definition(), domains());
}

Properties DeltaTableV2::properties() const {
  const TableDefinition& table = *definition();
  Properties properties = protocolProperties(table.protocol);
  properties.insert_range(table.configuration());
  if (table.metadata.description) properties["comment"] = *table.metadata.description;
  if (isFeatureSupported(table.protocol, "clustering")) {
    properties[std::string(kClusteringProperty)] = pathsToJson(clusteringColumns());
  }
  return properties;
}

Schema DeltaTableV2::metadataColumns() const {
  return {{placeColumns().fileMetadata, fileMetadataType(/*hasRowIndex=*/true), false}};
}

PlaceColumns DeltaTableV2::placeColumns() const {
  std::string name = "_metadata";
  while (std::ranges::contains(schema(), name, &StructField::name)) name.insert(0, "_");
  return {.fileMetadata = std::move(name)};
}

std::vector<CheckConstraint> DeltaTableV2::constraints() const {
  return constraintsOf(definition()->configuration(), FieldTree::of(definition()->schema));
}

std::vector<std::string> DeltaTableV2::inputFiles() const {
  std::vector<std::string> uris;
  for (const FileScanTask& task : planFiles({})) {
    const std::string_view path = withoutFileScheme(task.file.path);
    uris.push_back((path.starts_with('/') ? "file://" : "") + quoteForUri(path));
  }
  return uris;
}

bool DeltaTableV2::supports(TableCapability /*capability*/) const { return true; }

FileScanTasks DeltaTableV2::planFiles(const ScanRequest& request) const {
  if (schema().empty()) throw errors::readTableWithoutColumns(name());
  if (!snapshot_ || (staged_ && staged_->kind == StagedChange::Kind::kReplace)) return {};
  const auto select = [&](const DeltaFileIndex& index) {
    return index.matchingFiles(FileFilter(request), context().conf);
  };
  const AddFiles& all = snapshot_->allFiles();
  const AddFiles files =
      staged_ ? select(DeltaFileIndex(definition(), all)) : select(snapshot_->fileIndex());
  request.counters->filesSkipped += all.size() - files.size();
  return toScanTasks(*log_, *definition(), files);
}

std::string DeltaTableV2::snapshotKey() const {
  if (staged_) return {};
  const LogSegment& segment = snapshot_->logSegment();
  const FileStatus& last =
      segment.deltas.empty() ? segment.checkpoint->files.back() : segment.deltas.back();
  return fmt::format("{} {} {} {}", snapshot_->metadata().id, withoutFileScheme(last.path),
                     last.version, last.modifiedMillis);
}

TablePtr DeltaTableV2::latest(const TableContext& context) const {
  const auto log = std::make_shared<const DeltaLog>(location(), context, log_->options());
  if (staged_) return std::make_shared<const DeltaTableV2>(name_, log, snapshot_, *staged_);
  SnapshotPtr snapshot = isTimeTravel_ ? snapshot_ : log->update();
  if (!snapshot) throw errors::tableNotFound(location());
  return std::make_shared<const DeltaTableV2>(name_, log, std::move(snapshot), isTimeTravel_);
}

void DeltaTableV2::checkIsLatest() const {
  if (isTimeTravel_) throw errors::writeToOldVersion(name());
}

TablePtr DeltaTableV2::stage(const TableChanges& changes) const {
  checkIsLatest();
  return std::make_shared<const DeltaTableV2>(name_, log_, snapshot_,
                                              stageAlteration(*this, changes));
}

void DeltaTableV2::commitStagedChanges() const {
  if (!staged_ || staged_->operation.name.empty()) return;
  OptimisticTransaction transaction(log_, snapshot_);
  transaction.commit(staged_->applyTo(transaction), staged_->operation);
}

std::unique_ptr<Write> DeltaTableV2::newWrite(WriteInfo info) const {
  checkIsLatest();
  return makeDeltaWrite(*this, std::move(info));
}

bool DeltaTableV2::operator==(const Table& other) const {
  const auto* table = dynamic_cast<const DeltaTableV2*>(&other);
  if (table == nullptr || staged_ || table->staged_) return table == this;
  return hasSameSource(other) && snapshotKey() == table->snapshotKey();
}

uint64_t DeltaTableV2::hash() const {
  return combineHashes(hashBytes(withoutFileScheme(log_->dataPath())),
                       snapshot_ ? snapshot_->version() : -1);
}

bool DeltaTableV2::hasSameSource(const Table& other) const {
  const auto* table = dynamic_cast<const DeltaTableV2*>(&other);
  return table != nullptr && isTimeTravel_ == table->isTimeTravel_ &&
         withoutFileScheme(log_->dataPath()) == withoutFileScheme(table->log_->dataPath()) &&
         (!isTimeTravel_ || snapshotKey() == table->snapshotKey());
}

}  // namespace cerium::delta
