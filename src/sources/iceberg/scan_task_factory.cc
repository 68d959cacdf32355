#include "sources/iceberg/scan_task_factory.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <ranges>

#include "sources/iceberg/iceberg_errors.h"
#include "sources/iceberg/position_delete_file.h"
#include "sources/iceberg/spark_schema.h"

namespace cerium::iceberg {
namespace {

/// `s3://bucket`, `file:` or nothing.
std::string_view storeOf(std::string_view path) {
  const size_t slash = path.find('/');
  const bool hasAuthority = slash != std::string_view::npos && path.substr(slash).starts_with("//");
  return path.substr(0, hasAuthority ? path.find('/', slash + 2) : slash);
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
FileSchemaPtr keySchemaOf(const TableMetadata& table, const Schema& schema,
                          const ContentFile& file) {
  std::vector<NestedField> keys;
  for (const int32_t id : file.equalityIds) {
    FieldPath path = schema.pathTo(id);
    for (const Schema& older : table.schemas | std::views::reverse) {
      if (path.empty()) path = older.pathTo(id);
    }
    if (path.empty() || !std::all_of(path.begin(), path.end() - 1, [](const NestedField* outer) {
          return outer->type.is(TypeId::kStruct);
        })) {
      throw errors::damagedIcebergFile("file of deletes", file.path,
                                       fmt::format("the table has no field {} for a key", id));
    }
    addKeyField(keys, path);
  }
  return toFileSchema(keys, nameMappingOf(table.properties));
}

}  // namespace

DataFile ScanTaskFactory::dataFileOf(const ContentFile& file) {
  if (file.keyMetadata && !file.keyMetadata->empty()) throw errors::encryptedIcebergFile(file.path);
  FileSystemPtr& fileSystem = fileSystems_[storeOf(file.path)];
  if (!fileSystem) fileSystem = io_.fileSystem(file.path);
  return {file.path, static_cast<uint64_t>(file.fileSizeInBytes), fileSystem};
}

FileScanTask ScanTaskFactory::newTask(const ContentFile& file) {
  std::string format = absl::AsciiStrToLower(file.format);
  if (format != "parquet" && format != "orc" && format != "avro") {
    throw errors::unsupportedIcebergFeature(
        fmt::format("the format {}, of {}", file.format, file.path));
  }
  return {.file = dataFileOf(file),
          .format = std::move(format),
          // Early imports of Avro files gave -1.
          .numRows = file.recordCount < 0 ? std::nullopt : std::optional(file.recordCount)};
}

void ScanTaskFactory::addDeletes(FileScanTask& task, std::span<const ManifestEntry> deletes) {
  std::vector<std::pair<ContentFilePtr, std::shared_ptr<PositionDeleteFile>>> positions;
  for (const ManifestEntry& entry : deletes) {
    if (entry.file->content == FileContent::kEqualityDeletes) {
      task.equalityDeletes.push_back(equalityDeletesOf(*entry.file));
      continue;
    }
    positions.emplace_back(entry.file, positionDeletesOf(*entry.file));
    // Several files may name one row, so only one file's count is certain.
    if (entry.file->onlyDataFile()) {
      task.numDeletedRows = std::max(task.numDeletedRows, entry.file->recordCount);
    }
  }
  if (positions.empty()) return;
  task.deletedRows = [positions = std::move(positions), dataFile = task.file.path] {
    RowPositions rows;
    for (const auto& [entry, file] : positions) file->addRowsOf(dataFile, *entry, rows);
    return rows;
  };
}

std::shared_ptr<PositionDeleteFile> ScanTaskFactory::positionDeletesOf(const ContentFile& file) {
  std::shared_ptr<PositionDeleteFile>& shared = positionFiles_[file.path];
  if (shared) return shared;
  FileScanTask task = file.isDeletionVector() ? FileScanTask{dataFileOf(file)} : newTask(file);
  shared = std::make_shared<PositionDeleteFile>(std::move(task), io_.conf, memory_);
  return shared;
}

std::shared_ptr<const EqualityDeletes> ScanTaskFactory::equalityDeletesOf(const ContentFile& file) {
  std::shared_ptr<const EqualityDeletes>& shared = equalityFiles_[file.path];
  if (shared) return shared;
  FileSchemaPtr& keys = keySchemas_[file.equalityIds];
  if (!keys) keys = keySchemaOf(table_, schema_, file);
  FileScanTask task = newTask(file);
  shared = std::make_shared<EqualityDeletes>(std::move(task.file), std::move(task.format), keys);
  return shared;
}

}  // namespace cerium::iceberg
