#include "sources/iceberg/position_delete_file.h"

#include "sources/iceberg/deletion_vector.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/spark_schema.h"
#include "sources/io/file_system.h"
#include "vector/copy.h"

namespace cerium::iceberg {

PositionDeleteFile::PositionDeleteFile(FileScanTask task, SqlConf conf, MemoryTrackerPtr memory)
    : task_(std::move(task)),
      // It reads on one thread alone, since the workers may be waiting for it.
      context_{.conf = std::move(conf), .threads = nullptr},
      memory_(std::move(memory)),
      reservation_(memory_) {}

void PositionDeleteFile::addRowsOf(const std::string& dataFile, const ContentFile& entry,
                                   RowPositions& rows) {
  const std::scoped_lock lock(mutex_);
  if (!isLoaded_) entry.isDeletionVector() ? loadVectors() : loadPositions();
  isLoaded_ = true;
  if (entry.isDeletionVector()) return rows.addAll(readDeletionVector(puffinFile_, entry));
  const auto found = byDataFile_.find(dataFile);
  if (found != byDataFile_.end()) rows.addAll(found->second);
}

void PositionDeleteFile::loadVectors() {
  std::optional<std::string> bytes = task_.file.fileSystem->read(task_.file.path);
  if (!bytes) throw errors::missingIcebergFile("file of deletion vectors", task_.file.path);
  reservation_.resize(bytes->size());
  puffinFile_ = std::move(*bytes);
}

void PositionDeleteFile::loadPositions() {
  static const FileSchemaPtr kSchema =
      toFileSchema({{kDeleteFilePathId, "file_path", {TypeId::kString}},
                    {kDeletePositionId, "pos", {TypeId::kLong}}});
  readTasks(kSchema, {task_}, {.output = toAttributes(kSchema->schema), .memory = memory_},
            context_, [&](const Batch& batch) { addPositions(batch); });
}

void PositionDeleteFile::addPositions(const Batch& batch) {
  const VectorPtr paths = flatten(batch.columns[0], Selection::all(batch.numRows));
  const VectorPtr positions = flatten(batch.columns[1], Selection::all(batch.numRows));
  const auto* path = paths->values<String>();
  const auto* position = positions->values<int64_t>();
  RowPositions* rows = nullptr;
  for (Row row = 0; row < batch.numRows; ++row) {
    if (paths->isNull(row) || positions->isNull(row) || position[row] < 0) {
      throw errors::damagedIcebergFile("file of deletes", task_.file.path,
                                       "a row lacks its file or its position");
    }
    if (row == 0 || path[row] != path[row - 1]) rows = &byDataFile_[path[row].view()];
    rows->add(position[row]);
  }
}

}  // namespace cerium::iceberg
