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
  std::vector<Removal> removals;
  for (const PlannedFile& file : files) {
    const auto found = rows.byFile().find(file.data.file->path);
    if (found != rows.byFile().end()) removals.emplace_back(&file, &found->second);
  }
  require(removals.size() >= rows.byFile().size(), "a removed row is outside the write's filters");
  if (conf_.isMergeOnRead) {
    mergeOnRead(removals);
  } else {
    copyOnWrite(removals);
  }
}

void RowLevelOperation::copyOnWrite(std::span<const Removal> removals) {
  std::vector<PlannedFile> files;
  std::vector<const RowPositions*> removedRows;
  for (const auto& [file, rows] : removals) {
    update_.removedDataFiles.insert(file->data.file->path);
    if (std::cmp_equal(rows->size(), file->data.file->recordCount)) continue;
    files.push_back(*file);
    removedRows.push_back(rows);
  }
  // All the other rows are copied, and not only those that pass the filters.
  FileScanTasks tasks = table_.toScanTasks(files, {.memory = request_.memory});
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i] = withoutRows(std::move(tasks[i]), *removedRows[i]);
  }
  writer_.copy(std::move(tasks));
}

void RowLevelOperation::mergeOnRead(std::span<const Removal> removals) {
  // By the file that they will be in, and then by the path of the data file.
  std::map<std::string, std::map<std::string, PositionDeletes>> groups;
  for (const auto& [file, rows] : removals) {
    const ContentFilePtr& data = file->data.file;
    update_.referencedDataFiles.insert(data->path);
    PositionDeletes deletes{data, *rows};
    if (!conf_.deletesByPartition) deletes.rows.addAll(takeOverDeletes(*file));
    groups[conf_.deletesByPartition ? partitionKeyOf(*data) : data->path][data->path] =
        std::move(deletes);
  }
  for (auto& [key, group] : groups) {
    std::vector<PositionDeletes> sorted;
    for (auto& [path, deletes] : group) sorted.push_back(std::move(deletes));
    const ContentFiles written = writer_.writeDeletes(sorted);
    update_.addedFiles.insert(update_.addedFiles.end(), written.begin(), written.end());
  }
}

/// The files of deletes that serve only this data file give way, so that a reader opens just one.
RowPositions RowLevelOperation::takeOverDeletes(const PlannedFile& file) {
  ManifestEntries own;
  for (const ManifestEntry& deletes : file.deletes) {
    if (deletes.file->onlyDataFile() != file.data.file->path) continue;
    own.push_back(deletes);
    update_.removedDeleteFiles.insert(deletes.file->path);
  }
  return table_.readPositionDeletes(file.data.file->path, own);
}

}  // namespace cerium::iceberg
