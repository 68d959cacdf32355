#include "sources/text/binary_file_format.h"

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "sources/input_file.h"
#include "sources/location.h"
#include "sources/split_format.h"
#include "sources/text/text_errors.h"

namespace cerium {
namespace {

constexpr ConfEntry<int64_t> kMaxBinaryFileLength{"spark.sql.sources.binaryFile.maxLength"};
constexpr std::string_view kContentColumn = "content";

Schema binaryFileSchema() {
  return {{"path", kStringType},
          {"modificationTime", kTimestampType},
          {"length", kLongType},
          {std::string(kContentColumn), kBinaryType}};
}

/// One row of any column but the content.
VectorPtr statusColumn(const FileVersion& file, std::string_view column) {
  if (column == "path") return Vector::makeConstant(Value::ofString(uriOf(file.path)), 1);
  if (column == "length") {
    return Vector::makeConstant(Value::ofLong(static_cast<int64_t>(file.size)), 1);
  }
  const int64_t millis = file.modifiedNanos / 1'000'000;
  return Vector::makeConstant(Value::ofInteger(kTimestampType, millis * 1000), 1);
}

class BinaryFileReader final : public SplitReader {
 public:
  BinaryFileReader(const ReadRequest& request, int64_t maxLength)
      : request_(request), maxLength_(maxLength) {
    // Only the first conditions, since one may guard the next.
    for (const ExprPtr& filter : request.filters) {
      const Attributes columns = referencesOf(Expressions{filter}).toVector();
      const auto isStatus = [&](const AttributePtr& column) {
        return column->name != kContentColumn &&
               std::ranges::contains(request.dataSchema, column->name, &StructField::name);
      };
      if (!filter->deterministic() || !std::ranges::all_of(columns, isStatus)) break;
      statusFilters_.emplace_back(columns, RowFilter(filter, columns));
    }
  }

  void open(const FileSplit& split) override { unread_ = split.file; }
  uint64_t bytesRead() const override { return size_; }

  std::optional<Batch> next() override {
    if (unread_ == nullptr) return std::nullopt;
    const InputFile file(*std::exchange(unread_, nullptr));
    size_ = file.version().size;
    // Spark reads no file of no bytes.
    if (size_ == 0 || !passesFilters(file.version())) return std::nullopt;
    Batch batch{.numRows = 1};
    for (const StructField& column : request_.requiredSchema) {
      batch.columns.push_back(column.name == kContentColumn
                                  ? readContent(file)
                                  : statusColumn(file.version(), column.name));
    }
    return batch;
  }

 private:
  bool passesFilters(const FileVersion& file) {
    for (auto& [columns, filter] : statusFilters_) {
      Batch status{.numRows = 1};
      for (const AttributePtr& column : columns) {
        status.columns.push_back(statusColumn(file, column->name));
      }
      if (filter.select(status, Selection::all(1)).empty()) return false;
    }
    return true;
  }

  VectorPtr readContent(const InputFile& file) const {
    if (std::cmp_greater(size_, maxLength_)) {
      throw errors::binaryFileTooLong(file.version().path, size_, kMaxBinaryFileLength.key,
                                      maxLength_);
    }
    const auto heap = std::make_shared<StringHeap>(request_.memory);
    char* bytes = heap->allocate(size_);
    file.read(0, size_, bytes);
    MutableVectorPtr content = Vector::makeFlat(kBinaryType, 1);
    content->mutableValues<String>()[0] = String({bytes, size_});
    content->setHeap(heap);
    return content;
  }

  const ReadRequest& request_;
  int64_t maxLength_;
  /// Those that spare the reading of a file's content, each with its columns.
  std::vector<std::pair<Attributes, RowFilter>> statusFilters_;
  const DataFile* unread_ = nullptr;
  uint64_t size_ = 0;
};

class BinaryFileReaderFactory final : public SplitReaderFactory {
 public:
  BinaryFileReaderFactory(ReadRequest request, int64_t maxLength)
      : request_(std::move(request)), maxLength_(maxLength) {}

  std::vector<FileSplit> split(const DataFile& file) const override { return {{&file}}; }
  std::unique_ptr<SplitReader> newReader() const override {
    return std::make_unique<BinaryFileReader>(request_, maxLength_);
  }

 private:
  ReadRequest request_;
  int64_t maxLength_;
};

/// A row for each file, and no look at any.
class BinaryFileStatistics final : public FileStatistics {
 public:
  explicit BinaryFileStatistics(size_t numFiles) : numFiles_(numFiles) {}

  std::optional<double> rowCount() const override { return numFiles_; }
  double rowCountOf(size_t /*file*/) const override { return 1; }
  ColumnStat columnStat(size_t /*column*/) override { return {}; }
  VectorPtr sample(size_t /*column*/) override { return nullptr; }
  Row sampleSize() const override { return 0; }

 private:
  size_t numFiles_;
};

class BinaryFileFormat final : public SplitFileFormat {
 public:
  explicit BinaryFileFormat(int64_t maxLength)
      : maxLength_(std::min<int64_t>(maxLength, std::numeric_limits<int32_t>::max())) {}

  std::string name() const override { return "binaryFile"; }
  bool readsLike(const FileFormat& other) const override { return other.name() == name(); }
  bool recognizes(const DataFile& /*file*/) const override { return true; }

  std::optional<Schema> inferSchema(std::span<const DataFile> /*files*/,
                                    const InferenceContext& /*context*/) const override {
    return binaryFileSchema();
  }

  std::shared_ptr<FileStatistics> statistics(const FileIndexPtr& index,
                                             const Schema& /*dataSchema*/,
                                             ThreadPool& /*threads*/) const override {
    return std::make_shared<BinaryFileStatistics>(index->files.size());
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    if (request.dataSchema != binaryFileSchema()) {
      throw errors::wrongBinaryFileSchema(binaryFileSchema(), request.dataSchema);
    }
    return std::make_unique<BinaryFileReaderFactory>(std::move(request), maxLength_);
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& /*dataSchema*/) const override {
    throw errors::cannotWriteBinaryFiles();
  }

 private:
  int64_t maxLength_;
};

}  // namespace

FileFormatPtr makeBinaryFileFormat(const SourceOptions& /*options*/, const SqlConf& conf) {
  return std::make_shared<BinaryFileFormat>(conf.get(kMaxBinaryFileLength));
}

}  // namespace cerium
