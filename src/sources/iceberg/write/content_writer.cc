#include "sources/iceberg/write/content_writer.h"

#include <fmt/format.h>

#include "sources/iceberg/spark_schema.h"
#include "sources/table/uuid.h"

namespace cerium::iceberg {
namespace {

const std::vector<NestedField>& positionDeleteColumns() {
  static const std::vector<NestedField> kColumns{
      {.id = kDeleteFilePathId, .name = "file_path", .type = {TypeId::kString}, .required = true},
      {.id = kDeletePositionId, .name = "pos", .type = {TypeId::kLong}, .required = true}};
  return kColumns;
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
  const VectorPtr paths = Vector::makeConstant(Value::ofString(deletes.dataFile->path), capacity);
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
  spec_.checkWritable(schema);
  DataWriter::Options options = optionsFor(conf.dataFiles);
  options.schema = table.fileSchema();
  if (!spec_.fields.empty()) {
    options.partitionsOf = [this, &schema](const Batch& rows) {
      return spec_.partitionsOf(schema, rows, memory_);
    };
  }
  options.newPath = [this](std::span<const Value> partition, std::string_view /*extension*/) {
    return newPath(spec_.specId, partition, "");
  };
  data_ = std::make_unique<DataWriter>(std::move(options), table.context());
}

DataWriter::Options ContentWriter::optionsFor(const FileWriteConf& conf) const {
  return {.fileSystem = table_.io().fileSystem(locations_.dataFolder()),
          .formatOptions = conf.formatOptions,
          .targetFileSize = conf.targetFileSize,
          .keepsNullability = true,
          .memory = memory_};
}

std::string ContentWriter::newPath(int32_t specId, std::span<const Value> partition,
                                   std::string_view suffix) {
  return locations_.newDataLocation(
      partitionPath(*table_.metadata(), specId, partition),
      fmt::format("00000-0-{}-{:05}{}.parquet", operationId_, ++numFiles_, suffix));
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

ContentFiles ContentWriter::writeDeletes(std::span<const PositionDeletes> deletes) {
  const ContentFilePtr first = deletes.front().dataFile;
  DataWriter::Options options = optionsFor(conf_.deleteFiles);
  options.schema = toFileSchema(positionDeleteColumns());
  options.newPath = [this, first](std::span<const Value> /*partition*/,
                                  std::string_view /*extension*/) {
    return newPath(first->specId, first->partition, "-deletes");
  };
  DataWriter& writer =
      *deletes_.emplace_back(std::make_unique<DataWriter>(std::move(options), table_.context()));
  for (const PositionDeletes& ofFile : deletes) writePositions(writer, ofFile);

  ContentFiles files;
  for (WrittenFile& written : writer.finish()) {
    ContentFile file = describe(written, first->specId);
    file.content = FileContent::kPositionDeletes;
    file.partition = first->partition;
    file.metrics =
        MetricsConfig::forPositionDeletes().metricsOf(positionDeleteColumns(), written.metrics);
    if (deletes.size() == 1) file.referencedDataFile = first->path;
    files.push_back(std::make_shared<const ContentFile>(std::move(file)));
  }
  return files;
}

void ContentWriter::keep() {
  data_->keep();
  for (const auto& writer : deletes_) writer->keep();
}

}  // namespace cerium::iceberg
