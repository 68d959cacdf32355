#include "sources/metadata_column.h"

#include <absl/strings/ascii.h>

#include "catalyst/expressions/attribute_set.h"
#include "catalyst/expressions/evaluator.h"
#include "sources/input_file.h"
#include "sources/location.h"

namespace cerium {
namespace {

bool hasRowIndex(const DataType& metadata) {
  return std::ranges::contains(metadata.fields(), kRowIndexField, &StructField::name);
}

MutableVectorPtr metadataOf(const DataFile& file, const DataType& type, Row numRows) {
  std::vector<VectorPtr> fields;
  for (const StructField& field : type.fields()) {
    fields.push_back(Vector::makeConstant(metadataField(field, file), numRows));
  }
  MutableVectorPtr metadata = Vector::makeFlat(type, numRows);
  metadata->setChildren(std::move(fields));
  return metadata;
}

class MetadataReader final : public MorselReader {
 public:
  MetadataReader(std::unique_ptr<MorselReader> inner, const FileScan& scan,
                 const MetadataRequest& request)
      : inner_(std::move(inner)), scan_(scan), request_(request) {}

  void open(size_t morsel) override {
    const DataFile& file = scan_.fileOf(morsel);
    if (file_ != &file) constant_ = metadataOf(file, request_.type, kVectorSize);
    file_ = &file;
    inner_->open(morsel);
  }

  std::optional<Batch> next() override {
    std::optional<Batch> batch = inner_->next();
    if (!batch) return batch;
    std::vector<VectorPtr>& columns = batch->columns;
    VectorPtr metadata = constant_;
    if (hasRowIndex(request_.type)) {
      std::vector<VectorPtr> fields = constant_->children();
      fields.back() = std::move(columns.back());
      columns.pop_back();
      const MutableVectorPtr indexed = Vector::makeFlat(request_.type, batch->numRows);
      indexed->setChildren(std::move(fields));
      metadata = indexed;
    }
    columns.insert(columns.begin() + static_cast<ptrdiff_t>(request_.ordinal), std::move(metadata));
    return batch;
  }

 private:
  std::unique_ptr<MorselReader> inner_;
  const FileScan& scan_;
  const MetadataRequest& request_;
  const DataFile* file_ = nullptr;
  VectorPtr constant_;
};

class MetadataScan final : public FileScanAdapter {
 public:
  MetadataScan(std::unique_ptr<FileScan> inner, MetadataRequest request)
      : FileScanAdapter(std::move(inner)), request_(std::move(request)) {}

  std::unique_ptr<MorselReader> newReader() override {
    return std::make_unique<MetadataReader>(FileScanAdapter::newReader(), *this, request_);
  }

 private:
  MetadataRequest request_;
};

}  // namespace

std::string quoteForUri(std::string_view path) {
  std::string quoted;
  for (const char byte : path) {
    const bool isPlain = absl::ascii_isalnum(byte) || !absl::ascii_isascii(byte) ||
                         std::string_view("_-!.~'()*,;:$&+=/@").contains(byte);
    quoted += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return quoted;
}

DataType fileMetadataType(bool hasRowIndex) {
  Schema fields = {
      {"file_path", kStringType, false},       {"file_name", kStringType, false},
      {"file_size", kLongType, false},         {"file_block_start", kLongType, false},
      {"file_block_length", kLongType, false}, {"file_modification_time", kTimestampType, false}};
  if (hasRowIndex) fields.push_back({std::string(kRowIndexField), kLongType, false});
  return DataType::structOf(std::move(fields));
}

// A file is always one block, however many threads read it.
Value metadataField(const StructField& field, const DataFile& file) {
  const std::string_view path = file.path;
  if (field.name == "file_path") return Value::ofString(quoteForUri(uriOf(path)));
  if (field.name == "file_name")
    return Value::ofString(quoteForUri(path.substr(path.rfind('/') + 1)));
  if (field.name == "file_block_start" || field.name == kRowIndexField) return Value::ofLong(0);
  const FileVersion version = InputFile(file).version();
  if (field.type == kLongType) return Value::ofLong(static_cast<int64_t>(version.size));
  const int64_t millis = version.modifiedNanos / 1'000'000;
  return Value::ofInteger(kTimestampType, Int128{millis} * 1000);
}

void selectByMetadata(SelectedFiles& files, ScanRequest& request) {
  for (const ExprPtr& condition : std::exchange(request.partitionFilters, {})) {
    const Attributes columns = condition->references().toVector();
    RowFilter filter(condition, columns);
    const auto passes = [&](const SelectedFile& each) {
      Batch row{.numRows = 1};
      for (const AttributePtr& column : columns) {
        const std::optional<size_t> ordinal = files.findPartitionColumn(column->name);
        row.columns.push_back(ordinal ? Vector::makeConstant(each.partition->values[*ordinal], 1)
                                      : metadataOf(*each.file, column->type, 1));
      }
      return !filter.select(row, Selection::all(1)).empty();
    };
    std::vector<SelectedFile> kept;
    for (SelectedFile& each : files.files) {
      try {
        if (!passes(each)) continue;
      } catch (const Error& error) {
        if (!each.heldError) each.heldError = std::make_shared<Error>(error);
      }
      kept.push_back(std::move(each));
    }
    files.files = std::move(kept);
  }
}

std::optional<MetadataRequest> takeMetadataColumn(ScanRequest& request, const Schema& tableSchema) {
  const auto isMetadata = [&](const AttributePtr& column) {
    return !std::ranges::contains(tableSchema, column->name, &StructField::name);
  };
  std::erase_if(request.runtimeFilters, [&](const auto& each) { return isMetadata(each.column); });
  const auto found = std::ranges::find_if(request.output, isMetadata);
  if (found == request.output.end()) return std::nullopt;
  MetadataRequest metadata{(*found)->type, static_cast<size_t>(found - request.output.begin())};
  request.output.erase(found);
  if (hasRowIndex(metadata.type)) {
    request.output.append_range(toAttributes(Schema{{std::string(kRowIndexColumn), kLongType}}));
  }
  return metadata;
}

std::unique_ptr<FileScan> withMetadataColumn(std::unique_ptr<FileScan> scan,
                                             MetadataRequest metadata) {
  return std::make_unique<MetadataScan>(std::move(scan), std::move(metadata));
}

}  // namespace cerium
