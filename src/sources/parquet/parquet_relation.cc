#include "sources/parquet/parquet_relation.h"

#include "base/hash.h"
#include "base/thread_pool.h"
#include "sources/file_listing.h"
#include "sources/parquet/parquet_scan.h"
#include "sources/parquet/table_statistics.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

using Paths = std::vector<std::string>;

FooterPtr currentFooter(const std::string& path) { return readFooter(InputFile(path)); }

/// Null for a file that cannot be read.
std::vector<FooterPtr> tryReadFooters(const Paths& files, ThreadPool* threads) {
  std::vector<FooterPtr> footers(files.size());
  const auto read = [&](size_t i) {
    try {
      footers[i] = currentFooter(files[i]);
    } catch (const Error&) {
      footers[i] = nullptr;
    }
  };
  if (threads != nullptr && files.size() > 1) {
    threads->parallelFor(files.size(), read);
  } else {
    for (size_t i = 0; i < files.size(); ++i) read(i);
  }
  return footers;
}

Schema schemaOf(const Footer& footer, const ReadOptions& options) {
  Schema schema;
  absl::flat_hash_set<std::string> names;
  for (const FileField& field : footer.fields) {
    if (field.typeError) throw Error(*field.typeError);
    if (!names.insert(options.caseSensitive ? field.name : absl::AsciiStrToLower(field.name))
             .second) {
      throw errors::duplicateFileColumn(field.name);
    }
    schema.push_back({field.name, field.type});
  }
  return schema;
}

/// The columns of all the files, in the order of their first appearance.
Schema mergeSchemas(std::span<const std::string> files, const ReadOptions& options) {
  Schema merged = schemaOf(*currentFooter(files.front()), options);
  for (const std::string& file : files.subspan(1)) {
    for (StructField& field : schemaOf(*currentFooter(file), options)) {
      const auto known = std::ranges::find_if(merged, [&](const StructField& other) {
        return options.sameName(other.name, field.name);
      });
      if (known == merged.end()) {
        merged.push_back(std::move(field));
      } else if (known->type.isDecimal() && field.type.isDecimal() &&
                 known->type.scale() == field.type.scale()) {
        if (field.type.precision() > known->type.precision()) known->type = field.type;
      } else if (known->type != field.type) {
        throw errors::cannotMergeSchemas(file, *known, field.type);
      }
    }
  }
  return merged;
}

class ParquetRelation final : public FileRelation {
 public:
  ParquetRelation(std::string root, Paths files, Schema schema, ReadOptions options,
                  ThreadPool& threads)
      : roots_{std::move(root)},
        files_(std::move(files)),
        schema_(std::move(schema)),
        options_(options),
        statistics_(TableStatistics::of(tryReadFooters(files_, &threads), schema_, options)) {}

  std::string formatName() const override { return "parquet"; }
  const Paths& rootPaths() const override { return roots_; }
  const Schema& schema() const override { return schema_; }

  std::unique_ptr<Scan> newScan(ScanRequest request) const override {
    std::vector<FooterPtr> footers = tryReadFooters(files_, request.threads);
    // Reading again in order raises the same error each time, whichever thread met one first.
    for (size_t i = 0; i < files_.size(); ++i) {
      if (!footers[i]) footers[i] = currentFooter(files_[i]);
    }
    return std::make_unique<ParquetScan>(std::move(footers), std::move(request), options_);
  }

  std::optional<double> rowCount() const override { return statistics_->rowCount(); }
  double sizeInBytes() const override { return statistics_->sizeInBytes(); }
  ColumnStat columnStat(size_t column) const override { return statistics_->columnStat(column); }
  VectorPtr sample(size_t column) const override { return statistics_->sample(column); }

  bool operator==(const FileRelation& other) const override {
    const auto* that = dynamic_cast<const ParquetRelation*>(&other);
    return this == that || (that != nullptr && files_ == that->files_ && schema_ == that->schema_ &&
                            options_ == that->options_);
  }
  uint64_t hash() const override {
    return combineHashes(files_.size(), files_.empty() ? 0 : hashBytes(files_.front()));
  }

 private:
  Paths roots_;
  Paths files_;
  Schema schema_;
  ReadOptions options_;
  std::shared_ptr<TableStatistics> statistics_;
};

}  // namespace

FileRelationPtr makeRelation(const SourceOptions& options, std::optional<Schema> userSchema,
                             const SqlConf& conf, ThreadPool& threads) {
  options.refuse("datetimeRebaseMode", "CORRECTED");
  options.refuse("int96RebaseMode", "CORRECTED");
  options.refuse("ignoreCorruptFiles", "false");
  options.refuse("ignoreMissingFiles", "false");
  const ReadOptions readOptions{.caseSensitive = conf.get(conf::kCaseSensitive)};

  const std::optional<std::string> path = options.get("path");
  std::string root = path ? qualifyPath(*path) : "";
  Paths files = path ? listFiles(root, options) : Paths();
  Schema schema;
  if (userSchema) {
    schema = DataType::structOf(std::move(*userSchema)).asNullable().fields();
  } else if (files.empty()) {
    throw errors::unableToInferSchema("Parquet", root);
  } else {
    schema =
        mergeSchemas({files.data(), options.flag("mergeSchema") ? files.size() : 1}, readOptions);
  }
  return std::make_shared<ParquetRelation>(std::move(root), std::move(files), std::move(schema),
                                           readOptions, threads);
}

}  // namespace cerium::parquet
