#include "sources/delta/transactional_write.h"

#include <absl/random/random.h>
#include <fmt/format.h>

#include "sources/delta/clustering.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/file_paths.h"
#include "sources/delta/partition_values.h"
#include "sources/delta/statistics_collection.h"
#include "sources/delta/table_features.h"
#include "sources/partition_paths.h"
#include "sources/table/uuid.h"

namespace cerium::delta {
namespace {

using Content = TransactionalWrite::Content;

FileSchemaPtr changeDataSchemaOf(const TableDefinition& table) {
  FileSchema schema = *table.fileSchema;
  schema.schema.push_back({std::string(kChangeTypeColumn), kStringType});
  schema.mappings.push_back({.names = {std::string(kChangeTypeColumn)}});
  return std::make_shared<const FileSchema>(std::move(schema));
}

/// No file has a VOID column, since the table may yet give it any type.
std::vector<size_t> omittedColumnsOf(const TableDefinition& table) {
  const bool keepsPartitions = isFeatureSupported(table.protocol, "materializePartitionColumns") ||
                               configs::kWritePartitionColumns.from(table.configuration());
  std::vector<size_t> omitted;
  for (size_t i = 0; i < table.schema.size(); ++i) {
    const DataType& type = table.schema[i].type;
    if (type.isNested() && type.contains(TypeKind::kNull)) {
      throw errors::notImplemented("writing a VOID field of a struct to a Delta table");
    }
    if (type == kNullType ||
        (!keepsPartitions && std::ranges::contains(table.partitionColumns, i))) {
      omitted.push_back(i);
    }
  }
  return omitted;
}

/// Those that the table had at the start. Any that the transaction gives it are indexed anyway.
std::vector<NameParts> clusteringColumnsIn(const OptimisticTransaction& transaction) {
  if (!transaction.snapshot()) return {};
  return clusteringColumnsOf(*transaction.definition(), transaction.snapshot()->state().domains);
}

std::string randomPrefix(int64_t length) {
  constexpr std::string_view kCharacters =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  absl::BitGen random;
  std::string prefix;
  while (std::ssize(prefix) < length)
    prefix += kCharacters[absl::Uniform(random, 0U, kCharacters.size())];
  return prefix;
}

/// Names new files. A folder would show the name that a mapped column has only for now.
struct FileNamer {
  std::string root;
  std::string_view stem;
  Schema partitionSchema;
  std::string timeZone;
  std::optional<int64_t> randomPrefixLength;
  size_t count = 0;

  std::string operator()(std::span<const Value> partition, std::string_view extension) {
    const std::string folder = randomPrefixLength
                                   ? randomPrefix(*randomPrefixLength)
                                   : partitionPath(partitionSchema, partition, timeZone);
    return joinPath(joinPath(root, folder), fmt::format("{}-{:05}-{}-c000{}", stem, count++,
                                                        Uuid::random().toString(), extension));
  }
};

DataWriter::Options writerOptionsOf(const OptimisticTransaction& transaction, Properties options,
                                    MemoryTrackerPtr memory, Content content) {
  const TableDefinition& table = *transaction.definition();
  const DeltaLog& log = transaction.log();
  const Properties& configuration = table.configuration();
  const bool isData = content == Content::kData;
  FileNamer namer{isData ? log.dataPath() : joinPath(log.dataPath(), "_change_data"),
                  isData ? "part" : "cdc", table.partitionSchema(),
                  log.context().conf.get(conf::kSessionTimeZone)};
  if (table.mappingMode != ColumnMappingMode::kNone ||
      configs::kRandomizeFilePrefixes.from(configuration)) {
    namer.randomPrefixLength = configs::kRandomPrefixLength.from(configuration);
  }
  if (configs::kCompressionCodec.isSetIn(configuration)) {
    options.emplace("compression", configs::kCompressionCodec.from(configuration));
  }
  DataWriter::Options result{.schema = isData ? table.fileSchema : changeDataSchemaOf(table),
                             .omittedColumns = omittedColumnsOf(table),
                             .newPath = std::move(namer),
                             .fileSystem = log.fileSystem(),
                             .formatOptions = std::move(options),
                             .memory = std::move(memory)};
  if (table.partitionColumns.empty()) return result;
  result.partitionsOf = [columns = table.partitionColumns](const Batch& rows) {
    std::vector<VectorPtr> values;
    for (const size_t column : columns) values.push_back(rows.columns[column]);
    return values;
  };
  return result;
}

}  // namespace

TransactionalWrite::TransactionalWrite(const OptimisticTransaction& transaction,
                                       const Properties& options, MemoryTrackerPtr memory,
                                       Content content)
    : transaction_(transaction),
      content_(content),
      writer_(writerOptionsOf(transaction, options, std::move(memory), content),
              transaction.log().context()) {}

TransactionalWrite::~TransactionalWrite() {
  if (transaction_.mayHaveCommitted()) writer_.keep();
}

std::vector<AddFile> TransactionalWrite::finish() {
  const DeltaLog& log = transaction_.log();
  const PartitionValues partitions(*transaction_.definition(), log.context().conf);
  const StatisticsCollection statistics(transaction_.definition(),
                                        clusteringColumnsIn(transaction_));
  const size_t rootSize = joinPath(log.dataPath(), "").size();
  std::vector<AddFile> files;
  for (const WrittenFile& file : writer_.finish()) {
    files.push_back({.path = encodeUri(std::string_view(file.path).substr(rootSize)),
                     .partitionValues = partitions.format(file.partition),
                     .size = static_cast<int64_t>(file.size),
                     .modificationTime = currentTimeMillis()});
    if (content_ == Content::kData) files.back().stats = statistics.statsOf(file);
  }
  return files;
}

}  // namespace cerium::delta
