#include "sources/json/json_format.h"

#include "sources/json/json_inference.h"
#include "sources/json/json_reader.h"
#include "sources/lines/text_files.h"
#include "sources/lines/text_writer.h"
#include "sources/source_errors.h"
#include "text/json/json_generator.h"
#include "text/record_errors.h"

namespace cerium {
namespace {

void checkJsonTypes(const Schema& schema) {
  for (const StructField& column : schema) {
    if (column.type.contains(TypeKind::kCalendarInterval) ||
        column.type.contains(TypeKind::kTime)) {
      throw errors::unsupportedTypeForFormat("JSON", column);
    }
  }
}

RowPrinter makeJsonPrinter(const DataType& rowType, const JsonOptions& options) {
  return [rowType, generator = JsonGenerator(rowType, options),
          separator = options.lineSeparator.value_or("\n")](std::string& out, const Batch& rows,
                                                            Row begin, Row end) mutable {
    const MutableVectorPtr structs = Vector::makeFlat(rowType, rows.numRows);
    structs->setChildren(rows.columns);
    for (Row row = begin; row < end; ++row) {
      generator.write(out, {*structs, row});
      out += separator;
    }
  };
}

class JsonFormat final : public SplitFileFormat {
 public:
  JsonFormat(const SourceOptions& options, const SqlConf& conf)
      : given_(options), options_(options, conf), codec_(textCodecNamed(options_.compression)) {}

  std::string name() const override { return "json"; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const JsonFormat*>(&other);
    return that != nullptr && given_ == that->given_ &&
           options_.settings == that->options_.settings &&
           options_.exactStringParsing == that->options_.exactStringParsing;
  }

  bool recognizes(const DataFile& file) const override { return mayHoldText(file); }

  std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                    const InferenceContext& context) const override {
    if (options_.singleVariantColumn) return Schema{{*options_.singleVariantColumn, kVariantType}};
    if (files.empty()) return std::nullopt;
    return inferJsonSchema(files, options_, context);
  }

  void checkReadSchema(const Schema& dataSchema) const override {
    checkJsonTypes(dataSchema);
    if (!options_.singleVariantColumn) return;
    Schema columns = dataSchema;
    std::erase(columns, StructField{options_.columnNameOfCorruptRecord, kStringType});
    if (columns != Schema{{*options_.singleVariantColumn, kVariantType}}) {
      throw errors::invalidSingleVariantColumn(DataType::structOf(dataSchema));
    }
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return makeJsonReaderFactory(std::move(request), options_);
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    const DataType rowType = DataType::structOf(dataSchema);
    if (dataSchema.empty()) throw errors::emptySchemaNotSupported("JSON");
    checkJsonTypes(dataSchema);
    return makeTextWriterFactory(
        {.extension = ".json",
         .codec = codec_,
         .charset = options_.charset,
         .newPrinter = [printer = makeJsonPrinter(rowType, options_)] { return printer; }});
  }

 private:
  SourceOptions given_;
  JsonFileOptions options_;
  TextCodec codec_;
};

}  // namespace

FileFormatPtr makeJsonFormat(const SourceOptions& options, const SqlConf& conf) {
  return std::make_shared<JsonFormat>(options, conf);
}

}  // namespace cerium
