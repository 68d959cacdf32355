#include "sources/iceberg/write/content_writer.h"

#include <fmt/format.h>

#include "sources/iceberg/spark_schema.h"
#include "sources/iceberg/write/file_cleanup.h"
#include "sources/iceberg/write/puffin_writer.h"
#include "sources/iceberg/write/row_lineage.h"
#include "sources/iceberg/write/schema_update.h"
#include "sources/table/removed_rows.h"
#include "sources/table/uuid.h"

namespace cerium::iceberg {
namespace {

const std::vector<NestedField>& positionDeleteColumns() {
  static const std::vector<NestedField> kColumns{
      {.id = kDeleteFilePathId, .name = "file_path", .type = {TypeId::kString}, .required = true},
      {.id = kDeletePositionId, .name = "pos", .type = {TypeId::kLong}, .required = true}};
  return kColumns;
}

/// Iceberg 1.11 for Java puts a length before such a value in a manifest, and Avro does not. So
/// whichever is written, some readers lose the table.
void refuseFixedPartitions(const TableMetadata& table, const PartitionSpec& spec) {
  for (const NestedField& field : table.partitionType(spec)) {
    const auto source = std::ranges::find(spec.fields, field.id, &PartitionField::fieldId);
    if (!field.type.is(TypeId::kFixed) || source->transform.is(Transform::Kind::kVoid)) continue;
    throw errors::notImplemented(fmt::format(
        "writing an Iceberg table whose partition field {} has the type fixed", field.name));
  }
}

ContentFile describe(WrittenFile& written, int32_t specId) {
  return {.path = std::move(written.path),
          .specId = specId,
          .partition = std::move(written.partition),
          .recordCount = written.numRows,
          .fileSizeInBytes = static_cast<int64_t>(written.size),
          .splitOffsets = std::move(written.splitOffsets)};
}

void writePositions(DataWriter& writer, const PositionDeletes& deletes) {
  const Row capacity = std::min<uint64_t>(deletes.rows.size(), kVectorSize);
  const VectorPtr paths = Vector::makeConstant(Value::ofString(deletes.dataFile().path), capacity);
  MutableVectorPtr positions;
  Row count = 0;
  const auto flush = [&] {
    positions->truncate(count);
    writer.write({{paths, std::move(positions)}, std::exchange(count, 0)});
  };
  deletes.rows.forEach([&](uint64_t position) {
    if (count == 0) positions = Vector::makeFlat(kLongType, capacity);
    positions->mutableValues<int64_t>()[count++] = static_cast<int64_t>(position);
    if (count == capacity) flush();
  });
  if (count > 0) flush();
}

}  // namespace

ContentWriter::ContentWriter(const IcebergTable& table, const SparkWriteConf& conf,
                             MemoryTrackerPtr memory)
    : table_(table),
      conf_(conf),
      spec_(*table.metadata()->findSpec(conf.outputSpecId)),
      memory_(std::move(memory)),
      locations_(*table.metadata()),
      metrics_(MetricsConfig::forTable(*table.metadata())),
      operationId_(Uuid::random().toString()) {
  const Schema& schema = table.icebergSchema();
  checkTypes(schema, table.metadata()->formatVersion);
  spec_.checkWritable(schema);
  refuseFixedPartitions(*table.metadata(), spec_);
  DataWriter::Options options = optionsFor(conf.dataFiles);
  // The name mapping is only for files that have no ids.
  options.schema =
      toFileSchema(conf.carriesLineage ? withLineageColumns(schema.columns) : schema.columns);
  if (!spec_.fields.empty()) {
    options.partitionsOf = [this, &schema](const Batch& rows) {
      return spec_.partitionsOf(schema, rows, memory_);
    };
  }
  options.newPath = [this](std::span<const Value> partition, std::string_view /*extension*/) {
    return newPath(partitionPath(*table_.metadata(), spec_.specId, partition), ".parquet");
  };
  data_ = std::make_unique<DataWriter>(std::move(options), table.context());
}

ContentWriter::~ContentWriter() {
  for (const std::string& path : uncommittedPuffinFiles_) removeQuietly(table_.io(), path);
}

DataWriter::Options ContentWriter::optionsFor(const FileWriteConf& conf) const {
  return {.fileSystem = table_.io().fileSystem(locations_.dataFolder()),
          .formatOptions = conf.formatOptions,
          .targetFileSize = conf.targetFileSize,
          .keepsNullability = true,
          .memory = memory_};
}

std::string ContentWriter::newPath(const std::string& partitionPath, std::string_view suffix) {
  return locations_.newDataLocation(
      partitionPath, fmt::format("00000-0-{}-{:05}{}", operationId_, ++numFiles_, suffix));
}

void ContentWriter::write(const Batch& rows, const VectorPtr& rowIds) {
  data_->write(conf_.carriesLineage ? withLineageOfChange(rows, rowIds) : rows);
}

void ContentWriter::copyWithout(std::span<const PositionDeletes> deletes) {
  std::vector<PlannedFile> files;
  for (const PositionDeletes& ofFile : deletes) files.push_back(*ofFile.file);
  const ScanRequest request{.output = toAttributes(table_.schema()), .memory = memory_};
  FileScanTasks tasks = table_.toScanTasks(files, request);
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i] = withoutRows(std::move(tasks[i]), deletes[i].rows);
  }
  const auto copy = [&](const Batch& rows) { data_->write(rows); };
  if (!conf_.carriesLineage) {
    return readTasks(table_.fileSchema(), std::move(tasks), request, table_.context(), copy);
  }
  for (size_t i = 0; i < tasks.size(); ++i) {
    readWithLineage(table_, files[i].data, std::move(tasks[i]), memory_, copy);
  }
}

ContentFiles ContentWriter::finishData() {
  ContentFiles files;
  for (WrittenFile& written : data_->finish()) {
    ContentFile file = describe(written, spec_.specId);
    file.metrics = metrics_.metricsOf(table_.icebergSchema().columns, written.metrics);
    // Rows stay in the order that they came in, whatever order the table would like.
    file.sortOrderId = 0;
    files.push_back(std::make_shared<const ContentFile>(std::move(file)));
  }
  return files;
}

ContentFiles ContentWriter::writePositionDeletes(std::span<const PositionDeletes> deletes) {
  const ContentFile& first = deletes.front().dataFile();
  DataWriter::Options options = optionsFor(conf_.deleteFiles);
  options.schema = toFileSchema(positionDeleteColumns());
  options.newPath = [this,
                     folder = partitionPath(*table_.metadata(), first.specId, first.partition)](
                        std::span<const Value> /*partition*/, std::string_view /*extension*/) {
    return newPath(folder, "-deletes.parquet");
  };
  DataWriter& writer =
      *deletes_.emplace_back(std::make_unique<DataWriter>(std::move(options), table_.context()));
  for (const PositionDeletes& ofFile : deletes) writePositions(writer, ofFile);

  ContentFiles files;
  for (WrittenFile& written : writer.finish()) {
    ContentFile file = describe(written, first.specId);
    file.content = FileContent::kPositionDeletes;
    file.partition = first.partition;
    file.metrics =
        MetricsConfig::forPositionDeletes().metricsOf(positionDeleteColumns(), written.metrics);
    if (deletes.size() == 1) file.referencedDataFile = first.path;
    files.push_back(std::make_shared<const ContentFile>(std::move(file)));
  }
  return files;
}

ContentFiles ContentWriter::writeDeletionVectors(std::span<const PositionDeletes> deletes) {
  PuffinWriter puffin;
  std::vector<ContentFile> vectors;
  for (const PositionDeletes& ofFile : deletes) {
    vectors.push_back(puffin.addDeletionVector(ofFile.dataFile(), ofFile.rows));
  }
  const std::string bytes = std::move(puffin).finish();
  const std::string& path = uncommittedPuffinFiles_.emplace_back(newPath("", "-deletes.puffin"));
  table_.io().fileSystem(path)->write(path, bytes);

  ContentFiles files;
  for (ContentFile& vector : vectors) {
    vector.path = path;
    vector.fileSizeInBytes = std::ssize(bytes);
    files.push_back(std::make_shared<const ContentFile>(std::move(vector)));
  }
  return files;
}

void ContentWriter::keep() {
  data_->keep();
  for (const auto& writer : deletes_) writer->keep();
  uncommittedPuffinFiles_.clear();
}

}  // namespace cerium::iceberg
