#include "sources/iceberg/delete_loader.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>
#include <ranges>

#include "sources/iceberg/deletion_vector.h"
#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/spark_schema.h"
#include "vector/copy.h"

namespace cerium::iceberg {
namespace {

constexpr std::string_view kDeleteFile = "file of deletes";

void checkPlainFile(const ContentFile& file) {
  if (file.keyMetadata && !file.keyMetadata->empty()) throw errors::encryptedIcebergFile(file.path);
}

const FileSchemaPtr& positionDeleteSchema() {
  static const FileSchemaPtr kSchema =
      toFileSchema({{kDeleteFilePathId, "file_path", {TypeId::kString}},
                    {kDeletePositionId, "pos", {TypeId::kLong}}});
  return kSchema;
}

/// Adds the path's last field, within its structs.
void addKeyField(std::vector<NestedField>& fields, std::span<const NestedField* const> path) {
  if (path.empty()) return;
  auto field = std::ranges::find(fields, path.front()->id, &NestedField::id);
  if (field == fields.end()) {
    // A dropped column and a later one may have the same name.
    const bool isNameTaken = findByName(fields, path.front()->name) != nullptr;
    field = fields.insert(field, *path.front());
    if (isNameTaken) field->name += fmt::format("_{}", field->id);
    if (path.size() > 1) field->type.fields.clear();
  }
  addKeyField(field->type.fields, path.subspan(1));
}

/// Deletes go on applying by a column that was dropped since.
FileSchemaPtr keySchemaOf(const TableMetadata& table, const ContentFile& file) {
  std::vector<NestedField> keys;
  for (const int32_t id : file.equalityIds) {
    FieldPath path = table.schema().pathTo(id);
    for (const Schema& older : table.schemas | std::views::reverse) {
      if (path.empty()) path = older.pathTo(id);
    }
    if (path.empty() || !std::all_of(path.begin(), path.end() - 1, [](const NestedField* outer) {
          return outer->type.is(TypeId::kStruct);
        })) {
      throw errors::damagedIcebergFile(kDeleteFile, file.path,
                                       fmt::format("the table has no field {} for a key", id));
    }
    addKeyField(keys, path);
  }
  return toFileSchema(keys, nameMappingOf(table.properties));
}

}  // namespace

FileScanTask newScanTask(const FileIO& io, const ContentFile& file) {
  checkPlainFile(file);
  std::string format = absl::AsciiStrToLower(file.format);
  if (format != "parquet" && format != "orc" && format != "avro") {
    throw errors::unsupportedIcebergFeature(
        fmt::format("the format {}, of {}", file.format, file.path));
  }
  return {
      .file = {file.path, static_cast<uint64_t>(file.fileSizeInBytes), io.fileSystem(file.path)},
      .format = std::move(format),
      // Early imports of Avro files gave -1.
      .numRows = file.recordCount < 0 ? std::nullopt : std::optional(file.recordCount)};
}

struct DeleteLoader::Environment {
  FileIO io;
  TableContext context;
  MemoryTrackerPtr memory;
};

/// A file of position deletes, or a Puffin file of deletion vectors. Any thread may use it.
class DeleteLoader::PositionFile {
 public:
  explicit PositionFile(std::shared_ptr<const Environment> environment)
      : environment_(std::move(environment)), reservation_(environment_->memory) {}

  void addRowsOf(const std::string& dataFile, const ContentFile& file, RowPositions& rows) {
    const std::scoped_lock lock(mutex_);
    if (!isLoaded_) file.isDeletionVector() ? loadVectors(file) : loadPositions(file);
    isLoaded_ = true;
    if (file.isDeletionVector()) return rows.addAll(readDeletionVector(puffinFile_, file));
    const auto found = byDataFile_.find(dataFile);
    if (found != byDataFile_.end()) rows.addAll(found->second);
  }

 private:
  void loadVectors(const ContentFile& file) {
    checkPlainFile(file);
    std::optional<std::string> bytes = environment_->io.fileSystem(file.path)->read(file.path);
    if (!bytes) throw errors::missingIcebergFile("file of deletion vectors", file.path);
    reservation_.resize(bytes->size());
    puffinFile_ = std::move(*bytes);
  }

  /// It reads on this thread alone, since the workers may be waiting for it.
  void loadPositions(const ContentFile& file) {
    const FileSchemaPtr& schema = positionDeleteSchema();
    const std::unique_ptr<Scan> scan =
        newTableScan(schema, {newScanTask(environment_->io, file)},
                     {.output = toAttributes(schema->schema), .memory = environment_->memory},
                     {.conf = environment_->context.conf});
    const std::unique_ptr<MorselReader> reader = scan->newReader();
    for (size_t morsel = 0; morsel < scan->numMorsels(); ++morsel) {
      reader->open(morsel);
      while (const std::optional<Batch> batch = reader->next()) addPositions(*batch, file);
    }
  }

  void addPositions(const Batch& batch, const ContentFile& file) {
    const VectorPtr paths = flatten(batch.columns[0], Selection::all(batch.numRows));
    const VectorPtr positions = flatten(batch.columns[1], Selection::all(batch.numRows));
    const auto* path = paths->values<String>();
    const auto* position = positions->values<int64_t>();
    RowPositions* rows = nullptr;
    for (Row row = 0; row < batch.numRows; ++row) {
      if (paths->isNull(row) || positions->isNull(row) || position[row] < 0) {
        throw errors::damagedIcebergFile(kDeleteFile, file.path,
                                         "a row lacks its file or position");
      }
      if (row == 0 || path[row] != path[row - 1]) rows = &byDataFile_[path[row].view()];
      rows->add(position[row]);
    }
  }

  std::shared_ptr<const Environment> environment_;
  std::mutex mutex_;
  bool isLoaded_ = false;
  Reservation reservation_;
  std::string puffinFile_;
  absl::flat_hash_map<std::string, RowPositions> byDataFile_;
};

DeleteLoader::DeleteLoader(const TableMetadata& table, FileIO io, TableContext context,
                           MemoryTrackerPtr memory)
    : table_(table),
      environment_(
          std::make_shared<Environment>(std::move(io), std::move(context), std::move(memory))) {}

void DeleteLoader::addDeletes(FileScanTask& task, std::span<const ManifestEntry> deletes) {
  std::vector<std::pair<ContentFilePtr, std::shared_ptr<PositionFile>>> positions;
  for (const ManifestEntry& entry : deletes) {
    if (entry.file->content == FileContent::kEqualityDeletes) {
      task.equalityDeletes.push_back(equalityDeletesOf(*entry.file));
      continue;
    }
    std::shared_ptr<PositionFile>& shared = positionFiles_[entry.file->path];
    if (!shared) shared = std::make_shared<PositionFile>(environment_);
    positions.emplace_back(entry.file, shared);
    // Several files may name one row, so only one file's count is certain.
    if (entry.file->onlyDataFile()) {
      task.numDeletedRows = std::max(task.numDeletedRows, entry.file->recordCount);
    }
  }
  if (positions.empty()) return;
  task.deletedRows = [positions = std::move(positions), dataFile = task.file.path] {
    RowPositions rows;
    for (const auto& [file, shared] : positions) shared->addRowsOf(dataFile, *file, rows);
    return rows;
  };
}

std::shared_ptr<const EqualityDeletes> DeleteLoader::equalityDeletesOf(const ContentFile& file) {
  std::shared_ptr<const EqualityDeletes>& shared = equalityFiles_[file.path];
  if (shared) return shared;
  FileSchemaPtr& keys = keySchemas_[file.equalityIds];
  if (!keys) keys = keySchemaOf(table_, file);
  FileScanTask task = newScanTask(environment_->io, file);
  shared = std::make_shared<EqualityDeletes>(std::move(task.file), std::move(task.format), keys);
  return shared;
}

}  // namespace cerium::iceberg
