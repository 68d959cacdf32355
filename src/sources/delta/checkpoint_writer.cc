#include <fmt/format.h>

#include <filesystem>

#include "sources/delta/action_rows.h"
#include "sources/delta/checkpoints.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/partition_values.h"
#include "sources/delta/statistics.h"
#include "sources/delta/table_features.h"
#include "sources/table/data_writer.h"
#include "sources/table/uuid.h"
#include "vector/vector_builder.h"

namespace cerium::delta {
namespace {

/// Makes a checkpoint's rows, with the parsed forms that the table's properties ask for.
class CheckpointRows {
 public:
  CheckpointRows(const TableDefinition& table, const SqlConf& conf)
      : partitions_(table, conf), schema_(checkpointSchema()) {
    const Properties& configuration = table.configuration();
    const bool writesJson = configs::kWriteStatsAsJson.from(configuration);
    // Spark looks at the parsed statistics only if this field is absent.
    if (!writesJson) omitField(AddFile(), "stats");
    omitField(RemoveFile(), "stats");
    omitField(RemoveFile(), "tags");
    if (configs::kWriteStatsAsStruct.isSetIn(configuration)
            ? configs::kWriteStatsAsStruct.from(configuration)
            : !writesJson) {
      addParsedFields(table);
    }
    if (!isFeatureSupported(table.protocol, "v2Checkpoint")) {
      schema_.resize(Action(CheckpointMetadata()).index());
    }
    for (const StructField& column : schema_) columns_.emplace_back(column.type);
  }

  const Schema& schema() const { return schema_; }
  Row size() const { return columns_.front().size(); }

  void append(const Action& action) {
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (i != action.index()) columns_[i].appendNulls(1);
    }
    columns_[action.index()].appendValue(valueOf(action));
  }

  Batch take() {
    Batch batch{.numRows = size()};
    for (VectorBuilder& column : columns_) batch.columns.push_back(column.finish());
    return batch;
  }

 private:
  void omitField(const Action& kind, std::string_view name) {
    DataType& type = schema_[kind.index()].type;
    Schema fields = type.fields();
    const auto field = std::ranges::find(fields, name, &StructField::name);
    omittedFields_.emplace_back(kind.index(), field - fields.begin());
    fields.erase(field);
    type = DataType::structOf(std::move(fields));
  }

  void addParsedFields(const TableDefinition& table) {
    Schema fields = schema_.front().type.fields();
    statsType_ = statsSchemaOf(table);
    fields.push_back({std::string(kParsedStatsField), *statsType_});
    Schema partition;
    for (const size_t column : table.partitionColumns) {
      partition.push_back({table.physicalName(table.schema[column]), table.schema[column].type});
    }
    if (!partition.empty()) {
      partitionType_ = DataType::structOf(std::move(partition));
      fields.push_back({"partitionValues_parsed", *partitionType_});
    }
    schema_.front().type = DataType::structOf(std::move(fields));
  }

  Value valueOf(Action action) const {
    auto* file = std::get_if<AddFile>(&action);
    if (file) file->dataChange = false;
    std::vector<Value> members = toColumnValue(action).asNested();
    for (const auto& [column, field] : omittedFields_) {
      if (column == action.index()) members.erase(members.begin() + field);
    }
    if (file && statsType_) members.push_back(parseStats(file->stats.value_or(""), *statsType_));
    if (file && partitionType_) {
      members.push_back(Value::ofNested(*partitionType_, partitions_.parse(file->partitionValues)));
    }
    return Value::ofNested(schema_[action.index()].type, std::move(members));
  }

  PartitionValues partitions_;
  Schema schema_;
  /// Columns, and places among their fields, in the order in which those went.
  std::vector<std::pair<size_t, ptrdiff_t>> omittedFields_;
  std::optional<DataType> statsType_;
  std::optional<DataType> partitionType_;
  std::vector<VectorBuilder> columns_;
};

/// All of the state, but for the tombstones and transactions that have expired.
void forEachKeptAction(const Snapshot& snapshot, absl::FunctionRef<void(const Action&)> visit) {
  const Properties& configuration = snapshot.metadata().configuration;
  if (isFeatureSupported(snapshot.protocol(), "v2Checkpoint")) {
    visit(CheckpointMetadata{snapshot.version()});
  }
  visit(snapshot.protocol());
  visit(snapshot.metadata());
  for (const auto& [appId, transaction] : snapshot.state().transactions) {
    if (!hasExpired(transaction, configuration)) visit(transaction);
  }
  for (const auto& [name, domain] : snapshot.state().domains) visit(domain);
  for (const AddFilePtr& file : snapshot.allFiles()) visit(*file);
  const int64_t oldest = currentTimeMillis() - configs::kTombstoneRetention.from(configuration);
  for (const RemoveFilePtr& tombstone : snapshot.tombstones()) {
    if (tombstone->deletionTimestamp.value_or(0) <= oldest) continue;
    RemoveFile kept = *tombstone;
    kept.dataChange = false;
    visit(kept);
  }
}

struct EncodedCheckpoint {
  std::string bytes;
  int64_t numActions = 0;
};

/// It passes through a local file, since the log must never show a part of one.
EncodedCheckpoint encodeCheckpoint(const DeltaLog& log, const Snapshot& snapshot) {
  std::string draft = std::filesystem::temp_directory_path() /
                      fmt::format("cerium-checkpoint-{}", Uuid::random().toString());
  const FileSystemPtr disk = FileSystem::of(draft, log.context().conf);
  CheckpointRows rows(*snapshot.definition(), log.context().conf);
  DataWriter writer(
      {.schema = std::make_shared<const FileSchema>(FileSchema::byName(rows.schema())),
       .newPath = [&](auto, auto) { return draft; },
       .fileSystem = disk,
       .formatOptions = {{"compression", "snappy"}, {"maxRecordsPerFile", "0"}},
       .targetFileSize = UINT64_MAX},
      log.context());
  forEachKeptAction(snapshot, [&](const Action& action) {
    if (rows.size() == kVectorSize) writer.write(rows.take());
    rows.append(action);
  });
  writer.write(rows.take());
  const std::vector<WrittenFile> files = writer.finish();
  require(files.size() == 1, "A checkpoint is one file");
  return {disk->read(draft).value(), files.front().numRows};
}

}  // namespace

void writeCheckpoint(const DeltaLog& log, const Snapshot& snapshot) {
  const EncodedCheckpoint checkpoint = encodeCheckpoint(log, snapshot);
  const std::string name = versionPrefix(snapshot.version()) + ".checkpoint.parquet";
  if (!log.fileSystem()->writeIfAbsent(joinPath(log.logPath(), name), checkpoint.bytes)) return;
  log.fileSystem()->write(
      joinPath(log.logPath(), kLastCheckpointName),
      fmt::format(R"({{"version":{},"size":{},"sizeInBytes":{},"numOfAddFiles":{}}})"
                  "\n",
                  snapshot.version(), checkpoint.numActions, checkpoint.bytes.size(),
                  snapshot.allFiles().size()));
}

}  // namespace cerium::delta
