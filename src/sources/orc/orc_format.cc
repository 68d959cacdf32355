#include "sources/orc/orc_format.h"

#include <mutex>

#include "base/thread_pool.h"
#include "sources/orc/orc_file.h"
#include "sources/orc/orc_reader.h"
#include "sources/orc/orc_writer.h"
#include "sources/schema_merging.h"
#include "sources/stored_types.h"

namespace cerium::orc {
namespace {

constexpr ConfEntry<std::string> kOrcCompression{"spark.sql.orc.compression.codec"};
constexpr ConfEntry<bool> kOrcMergeSchema{"spark.sql.orc.mergeSchema"};

/// Counts rows from footers, and leaves the columns to a sample.
class FooterStatistics final : public FileStatistics {
 public:
  FooterStatistics(std::shared_ptr<FileStatistics> sampled, FileIndexPtr index, ThreadPool& threads)
      : sampled_(std::move(sampled)), index_(std::move(index)), threads_(threads) {}

  std::optional<double> rowCount() const override {
    return counts().transform([](const auto& each) {
      return std::round(std::ranges::fold_left(each, 0.0, std::plus()));
    });
  }
  double rowCountOf(size_t file) const override { return counts() ? (*counts())[file] : 0; }

  ColumnStat columnStat(size_t column) override { return sampled_->columnStat(column); }
  VectorPtr sample(size_t column) override { return sampled_->sample(column); }
  Row sampleSize() const override { return sampled_->sampleSize(); }

 private:
  /// Of more files, so many are read, and the others have rows in proportion to their sizes.
  static constexpr size_t kMaxFooters = 128;

  const std::optional<std::vector<double>>& counts() const {
    std::call_once(isCounted_, [&] {
      try {
        counts_ = countRows();
      } catch (const Error&) {
        // Nothing is known, and a scan will say why.
        counts_ = std::nullopt;
      }
    });
    return counts_;
  }

  std::vector<double> countRows() const {
    const std::vector<DataFile>& files = index_->files;
    std::vector<double> counted(std::min(files.size(), kMaxFooters));
    const auto placeOf = [&](size_t i) { return i * files.size() / counted.size(); };
    threads_.parallelFor(counted.size(), [&](size_t i) {
      counted[i] =
          static_cast<double>(OrcFile(files[placeOf(i)], OrcFile::Purpose::kRows).numRows());
    });
    double numRows = 0;
    double numBytes = 0;
    for (size_t i = 0; i < counted.size(); ++i) {
      numRows += counted[i];
      numBytes += static_cast<double>(files[placeOf(i)].size);
    }
    std::vector<double> all;
    for (const DataFile& file : files) {
      all.push_back(static_cast<double>(file.size) * numRows / std::max(numBytes, 1.0));
    }
    for (size_t i = 0; i < counted.size(); ++i) all[placeOf(i)] = counted[i];
    return all;
  }

  std::shared_ptr<FileStatistics> sampled_;
  FileIndexPtr index_;
  ThreadPool& threads_;
  mutable std::once_flag isCounted_;
  mutable std::optional<std::vector<double>> counts_;
};

class OrcFormat final : public SplitFileFormat {
 public:
  OrcFormat(const SourceOptions& options, const SqlConf& conf)
      : properties_(options, conf),
        options_(properties_, conf),
        mergesSchemas_(options.flag("mergeSchema", conf.get(kOrcMergeSchema))),
        codec_(options.get("compression")
                   .or_else([&] { return options.get("orc.compress"); })
                   .value_or(conf.get(kOrcCompression))) {}

  std::string name() const override { return "orc"; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const OrcFormat*>(&other);
    return that != nullptr && options_ == that->options_;
  }

  bool recognizes(const DataFile& file) const override {
    return file.path.ends_with(".orc") || startsWithMagic(file, "ORC");
  }

  bool supportsNestedPruning() const override { return true; }

  std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                    const InferenceContext& context) const override {
    return schemaOfFiles(files,
                         {.mergesSchemas = mergesSchemas_, .caseSensitive = options_.caseSensitive},
                         context, [](const DataFile& data) -> std::optional<Schema> {
                           const OrcFile file(data, OrcFile::Purpose::kSchema);
                           if (!file.hasColumns()) return std::nullopt;
                           return file.schema();
                         });
  }

  void checkReadSchema(const Schema& dataSchema) const override {
    checkStoredTypes("ORC", dataSchema, /*hasNullType=*/false);
  }

  std::shared_ptr<FileStatistics> statistics(const FileIndexPtr& index, const Schema& dataSchema,
                                             ThreadPool& threads) const override {
    return std::make_shared<FooterStatistics>(
        SplitFileFormat::statistics(index, dataSchema, threads), index, threads);
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return makeReaderFactory(std::move(request), options_);
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    return makeWriterFactory(dataSchema, codec_, properties_);
  }

 private:
  HadoopProperties properties_;
  ReadOptions options_;
  bool mergesSchemas_;
  std::string codec_;
};

}  // namespace

FileFormatPtr makeFormat(const SourceOptions& options, const SqlConf& conf) {
  return std::make_shared<OrcFormat>(options, conf);
}

}  // namespace cerium::orc
