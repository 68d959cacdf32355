#include "sources/parquet/parquet_format.h"

#include "sources/parquet/inferred_schema.h"
#include "sources/parquet/parquet_scan.h"
#include "sources/parquet/parquet_writer.h"
#include "sources/parquet/spark_schema.h"
#include "sources/parquet/table_statistics.h"
#include "sources/schema_merging.h"
#include "sources/source_errors.h"
#include "sources/stored_types.h"

namespace cerium::parquet {
namespace {

class ParquetFormat final : public FileFormat {
 public:
  ParquetFormat(const SourceOptions& options, const SqlConf& conf)
      : sourceOptions_(options), conf_(conf), options_(ReadOptions::of(options, conf)) {}

  std::string name() const override { return "parquet"; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const ParquetFormat*>(&other);
    return that != nullptr && options_ == that->options_;
  }

  bool recognizes(const DataFile& file) const override {
    return file.path.ends_with(".parquet") || startsWithMagic(file, kMagic);
  }

  bool readsFieldMetadata() const override { return options_.matchesFieldIds; }
  bool hasRowIndexes() const override { return true; }
  bool supportsNestedPruning() const override { return true; }

  std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                    const InferenceContext& context) const override {
    const InferenceOptions inference = InferenceOptions::of(sourceOptions_, conf_);
    const auto read = [&](const DataFile& file) -> std::optional<Schema> {
      const auto footer = readFooter(InputFile(file), errors::cannotReadFileFooter);
      return inferredSchemaOf(*footer, inference);
    };
    return schemaOfFiles(files, {inference.mergesSchemas, options_.caseSensitive}, context, read);
  }

  std::shared_ptr<FileStatistics> statistics(const FileIndexPtr& index, const Schema& schema,
                                             ThreadPool& threads) const override {
    return TableStatistics::of(index->files, index->fingerprint, fileSchemaOf(schema), options_,
                               &threads);
  }

  std::unique_ptr<FileScan> newScan(const Schema& dataSchema, SelectedFiles files,
                                    ScanRequest request,
                                    std::shared_ptr<ReadWarnings> warnings) const override {
    return std::make_unique<ParquetScan>(
        filesInFolders(std::move(files), fileSchemaOf(dataSchema), options_), std::move(request),
        std::move(warnings));
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    return makeWriterFactory(dataSchema, WriteOptions::of(sourceOptions_, conf_));
  }

 private:
  FileSchemaPtr fileSchemaOf(const Schema& columns) const {
    return std::make_shared<FileSchema>(options_.matchesFieldIds ? withFieldIds(columns)
                                                                 : FileSchema::byName(columns));
  }

  SourceOptions sourceOptions_;
  SqlConf conf_;
  ReadOptions options_;
};

}  // namespace

FileFormatPtr makeFormat(const SourceOptions& options, const SqlConf& conf) {
  return std::make_shared<ParquetFormat>(options, conf);
}

}  // namespace cerium::parquet
