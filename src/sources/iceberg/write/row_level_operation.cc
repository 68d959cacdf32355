#include "sources/iceberg/write/row_level_operation.h"

namespace cerium::iceberg {

RowLevelOperation::RowLevelOperation(const IcebergTable& table, const SparkWriteConf& conf,
                                     const WriteInfo& info, ContentWriter& writer,
                                     SnapshotUpdate& update)
    : table_(table),
      conf_(conf),
      request_{.filters = info.filters, .memory = info.memory, .threads = table.context().threads},
      writer_(writer),
      update_(update) {}

void RowLevelOperation::remove(const RemovedRows& rows) {
  if (!rows.byFile().empty()) removeFrom(table_.planDataFiles(request_), rows);
}

int64_t RowLevelOperation::deleteWhere() {
  const UpdateScope scope(*table_.metadata(), update_);
  std::vector<PlannedFile> inPart;
  PathSet whole;
  int64_t count = 0;
  for (PlannedFile& planned : table_.planDataFiles(request_)) {
    const ContentFile& file = *planned.data.file;
    if (scope.allRowsMatch(file)) {
      whole.insert(file.path);
      count += file.recordCount;
    } else {
      inPart.push_back(std::move(planned));
    }
  }
  if (inPart.empty()) {
    update_.removesByFilter = true;
    return count;
  }
  update_.removedDataFiles = std::move(whole);
  RemovedRows rows;
  count += rows.addMatching(table_.fileSchema(), table_.toScanTasks(inPart, request_),
                            request_.filters, request_.memory, table_.context());
  removeFrom(inPart, rows);
  return count;
}

void RowLevelOperation::removeFrom(std::span<const PlannedFile> files, const RemovedRows& rows) {
  Deletes deletes;
  for (const PlannedFile& file : files) {
    const auto found = rows.byFile().find(file.data.file->path);
    if (found != rows.byFile().end()) deletes.emplace_back(&file, found->second);
  }
  require(deletes.size() >= rows.byFile().size(), "a removed row is outside the write's filters");
  if (deletes.empty()) return;
  if (conf_.removal == RowRemoval::kCopyOnWrite) {
    copyOnWrite(std::move(deletes));
  } else {
    mergeOnRead(std::move(deletes));
  }
}

void RowLevelOperation::copyOnWrite(Deletes deletes) {
  for (const PositionDeletes& each : deletes) update_.removedDataFiles.insert(each.dataFile().path);
  std::erase_if(deletes, [](const PositionDeletes& each) {
    return std::cmp_equal(each.rows.size(), each.dataFile().recordCount);
  });
  writer_.copyWithout(deletes);
}

void RowLevelOperation::mergeOnRead(Deletes deletes) {
  const bool byPartition = conf_.removal == RowRemoval::kDeletesByPartition;
  std::ranges::sort(deletes, {}, [](const PositionDeletes& each) -> const std::string& {
    return each.dataFile().path;
  });
  // Each group becomes a file.
  std::map<std::string, Deletes> groups;
  for (PositionDeletes& each : deletes) {
    const ContentFile& data = each.dataFile();
    // A manifest may list one file twice.
    if (!update_.referencedDataFiles.insert(data.path).second) continue;
    if (!byPartition) takeOverDeletes(each);
    const std::string key = conf_.removal == RowRemoval::kDeletionVectors ? ""
                            : byPartition                                 ? partitionKeyOf(data)
                                                                          : data.path;
    groups[key].push_back(std::move(each));
  }
  for (const auto& [key, group] : groups) {
    update_.addedFiles.append_range(conf_.removal == RowRemoval::kDeletionVectors
                                        ? writer_.writeDeletionVectors(group)
                                        : writer_.writePositionDeletes(group));
  }
}

/// The deletes that serve only this data file give way, so that a reader opens just one file. A
/// vector hides all other position deletes, and so has to include them.
void RowLevelOperation::takeOverDeletes(PositionDeletes& deletes) {
  const std::string& path = deletes.dataFile().path;
  ManifestEntries included;
  for (const ManifestEntry& entry : deletes.file->deletes) {
    if (entry.file->content != FileContent::kPositionDeletes) continue;
    const bool isOwn = entry.file->onlyDataFile() == path;
    if (isOwn) update_.removedDeleteFiles.insert(deleteFileKeyOf(*entry.file));
    if (isOwn || conf_.removal == RowRemoval::kDeletionVectors) included.push_back(entry);
  }
  deletes.rows.addAll(table_.readPositionDeletes(path, included));
}

}  // namespace cerium::iceberg
