#include "sources/indexed_relation.h"

#include <mutex>

#include "sources/bucketing.h"
#include "sources/constant_column_statistics.h"
#include "sources/file_table_defaults.h"
#include "sources/location.h"
#include "sources/metadata_column.h"
#include "sources/source_errors.h"

namespace cerium {
namespace {

/// For equal schemas.
bool haveSameMetadata(const Schema& left, const Schema& right) {
  return std::ranges::equal(left, right, [](const StructField& one, const StructField& other) {
    return one.metadata == other.metadata &&
           haveSameMetadata(one.type.fields(), other.type.fields());
  });
}

ConstantColumnStatistics partitionStatistics(const FileIndex& index, size_t column,
                                             const FileStatistics& statistics) {
  std::vector<ConstantColumnStatistics::Run> runs;
  for (const Partition& partition : index.partitions) {
    double numRows = 0;
    for (size_t i = 0; i < partition.numFiles; ++i) {
      numRows += statistics.rowCountOf(partition.firstFile + i);
    }
    runs.push_back({&partition.values[column], numRows});
  }
  return {index.partitionSchema[column].type, std::move(runs), statistics.sampleSize()};
}

class IndexedRelation final : public FileRelation {
 public:
  IndexedRelation(RelationSource source, Schema schema, const SqlConf& conf, ThreadPool& threads)
      : source_(std::move(source)),
        index_(source_.index),
        conf_(conf),
        format_(lookUpFormat(source_.format, source_.options, conf)),
        schema_(std::move(schema)),
        partitionColumns_(index_->partitionSchema.size()) {
    format_->checkReadSchema(source_.dataSchema);
    statistics_ = format_->statistics(index_, source_.dataSchema, threads);
    for (const DataFile& file : index_->files) numBytes_ += static_cast<double>(file.size);
  }

  const RelationSource& source() const { return source_; }

  std::string formatName() const override { return format_->name(); }
  const std::vector<std::string>& rootPaths() const override { return source_.roots; }
  const Schema& schema() const override { return schema_; }
  Schema partitionSchema() const override { return index_->partitionSchema; }
  std::optional<DataType> metadataType() const override {
    return fileMetadataType(format_->hasRowIndexes());
  }
  std::optional<BucketSpec> bucketSpec() const override { return source_.bucketSpec; }
  bool supportsNestedPruning() const override {
    return format_->supportsNestedPruning() && !hasNestedDefaults(*index_);
  }

  std::unique_ptr<Scan> newScan(ScanRequest request) const override {
    const SqlConf& conf = request.conf ? *request.conf : conf_;
    const std::optional<int> numPartitions = request.numBucketPartitions;
    SelectedFiles files = selectPartitions(index_, request);
    selectByMetadata(files, request);
    selectBuckets(files, request);
    const std::optional<MetadataRequest> metadata = takeMetadataColumn(request, schema_);

    std::unique_ptr<FileScan> scan =
        newScanWithDefaults(*lookUpFormat(source_.format, source_.options, conf), source_.options,
                            source_.dataSchema, std::move(files), std::move(request),
                            std::make_shared<ReadWarnings>(ReadWarnings::policyOf(conf)), conf);
    if (metadata) scan = withMetadataColumn(std::move(scan), *metadata);
    scan = SkippedFiles(source_.options, conf).applyTo(std::move(scan));
    return numPartitions ? inBuckets(std::move(scan), *numPartitions) : std::move(scan);
  }

  std::optional<double> rowCount() const override { return statistics_->rowCount(); }
  double sizeInBytes() const override { return numBytes_; }
  ColumnStat columnStat(size_t column) const override {
    if (column >= schema_.size()) return {};
    const ConstantColumnStatistics* partition = asPartitionColumn(column);
    return partition ? partition->stat() : statistics_->columnStat(column);
  }
  VectorPtr sample(size_t column) const override {
    if (column >= schema_.size()) return nullptr;
    const ConstantColumnStatistics* partition = asPartitionColumn(column);
    return partition ? partition->sample() : statistics_->sample(column);
  }

  bool operator==(const FileRelation& other) const override {
    const auto* that = dynamic_cast<const IndexedRelation*>(&other);
    return this == that ||
           (that != nullptr && (index_ == that->index_ || *index_ == *that->index_) &&
            readsLike(*that));
  }
  uint64_t hash() const override { return index_->fingerprint; }
  bool hasSameSource(const FileRelation& other) const override {
    const auto* that = dynamic_cast<const IndexedRelation*>(&other);
    return that != nullptr && source_.roots == that->source_.roots &&
           source_.options == that->source_.options && readsLike(*that);
  }

 private:
  bool readsLike(const IndexedRelation& that) const {
    return schema_ == that.schema_ && source_.bucketSpec == that.source_.bucketSpec &&
           SkippedFiles(source_.options, conf_) == SkippedFiles(that.source_.options, conf_) &&
           reachesSameStores(source_.options.all(), that.source_.options.all()) &&
           format_->readsLike(*that.format_) &&
           (!format_->readsFieldMetadata() || haveSameMetadata(schema_, that.schema_));
  }

  /// Null for a column of the files.
  const ConstantColumnStatistics* asPartitionColumn(size_t column) const {
    const Schema& columns = index_->partitionSchema;
    const auto found = std::ranges::find(columns, schema_[column].name, &StructField::name);
    if (found == columns.end()) return nullptr;
    const size_t ordinal = found - columns.begin();
    const std::scoped_lock lock(mutex_);
    std::optional<ConstantColumnStatistics>& known = partitionColumns_[ordinal];
    return known ? &*known : &known.emplace(partitionStatistics(*index_, ordinal, *statistics_));
  }

  RelationSource source_;
  FileIndexPtr index_;
  SqlConf conf_;
  FileFormatPtr format_;
  Schema schema_;
  std::shared_ptr<FileStatistics> statistics_;
  double numBytes_ = 0;

  mutable std::mutex mutex_;
  mutable std::vector<std::optional<ConstantColumnStatistics>> partitionColumns_;
};

}  // namespace

const RelationSource& sourceOf(const FileRelation& relation) {
  return dynamic_cast<const IndexedRelation&>(relation).source();
}

FileRelationPtr makeRelation(RelationSource source, const SqlConf& conf, ThreadPool& threads) {
  source.dataSchema = DataType::structOf(std::move(source.dataSchema)).asNullable().fields();
  Schema schema = source.dataSchema;
  const FileIndexPtr index = source.index;
  for (const StructField& column : index->partitionSchema) {
    const auto isSame = [&](const StructField& other) {
      return sameColumnName(other.name, column.name, conf);
    };
    if (std::ranges::count_if(index->partitionSchema, isSame) > 1) {
      throw errors::duplicateFileColumn(column.name);
    }
    const auto overlap = std::ranges::find_if(schema, isSame);
    (overlap == schema.end() ? schema.emplace_back() : *overlap) = column;
  }
  return std::make_shared<IndexedRelation>(std::move(source), std::move(schema), conf, threads);
}

}  // namespace cerium
