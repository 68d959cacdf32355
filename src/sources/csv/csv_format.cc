#include "sources/csv/csv_format.h"

#include "sources/csv/csv_inference.h"
#include "sources/csv/csv_reader.h"
#include "sources/lines/text_files.h"
#include "sources/lines/text_writer.h"
#include "sources/source_errors.h"
#include "text/csv/csv_generator.h"
#include "text/record_errors.h"

namespace cerium {
namespace {

void checkCsvTypes(const Schema& columns, bool takesVariants) {
  for (const StructField& column : columns) {
    const DataType& type = column.type;
    if (type.isNested() || type.is(TypeKind::kNull) || type.is(TypeKind::kTime) ||
        type.is(TypeKind::kCalendarInterval) || (type.is(TypeKind::kVariant) && !takesVariants)) {
      throw errors::unsupportedTypeForFormat("CSV", column);
    }
  }
}

RowPrinter makeCsvPrinter(const CsvOptions& options) {
  return [generator = CsvGenerator(options), separator = options.lineSeparator.value_or("\n")](
             std::string& out, const Batch& rows, Row begin, Row end) mutable {
    for (Row row = begin; row < end; ++row) {
      const size_t start = out.size();
      generator.write(out, rows.columns, row);
      // As in Spark, a lone NULL gives no line.
      if (out.size() > start) out += separator;
    }
  };
}

/// Spark's CSVFileFormat.
class CsvFileFormat final : public SplitFileFormat {
 public:
  CsvFileFormat(const SourceOptions& options, const SqlConf& conf)
      : given_(options), options_(options, conf) {}

  std::string name() const override { return "csv"; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const CsvFileFormat*>(&other);
    const auto fromSettings = [](const CsvFileOptions& options) {
      return std::tie(options.settings, options.isCaseSensitive, options.columnPruning,
                      options.dateParsingFallback, options.timestampParsingFallback);
    };
    return that != nullptr && given_ == that->given_ &&
           fromSettings(options_) == fromSettings(that->options_);
  }

  bool recognizes(const DataFile& file) const override { return mayHoldText(file); }

  std::optional<Schema> inferSchema(std::span<const DataFile> files,
                                    const InferenceContext& context) const override {
    if (options_.singleVariantColumn) return Schema{{*options_.singleVariantColumn, kVariantType}};
    if (files.empty()) return std::nullopt;
    return inferCsvSchema(files, options_, context);
  }

  void checkReadSchema(const Schema& dataSchema) const override {
    Schema fields = dataSchema;
    std::erase_if(fields, [&](const StructField& column) {
      return column.name == options_.columnNameOfCorruptRecord;
    });
    if (options_.singleVariantColumn &&
        (fields.size() != 1 || fields[0].name != *options_.singleVariantColumn ||
         !fields[0].type.is(TypeKind::kVariant))) {
      throw errors::invalidSingleVariantColumn(DataType::structOf(dataSchema));
    }
    checkCsvTypes(dataSchema, true);
  }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return makeCsvReaderFactory(options_, std::move(request));
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    if (dataSchema.empty()) throw errors::emptySchemaNotSupported("CSV");
    checkCsvTypes(dataSchema, false);
    // This raises for a bad pattern before any file is made.
    CsvGenerator generator(options_);
    std::string header;
    if (options_.header) {
      generator.writeHeader(header, dataSchema);
      header += options_.lineSeparator.value_or("\n");
    }
    return makeTextWriterFactory(
        {.extension = options_.extension,
         .codec = textCodecNamed(options_.compression),
         .charset = options_.layout.charset,
         .header = std::move(header),
         .newPrinter = [options = options_] { return makeCsvPrinter(options); }});
  }

 private:
  SourceOptions given_;
  CsvFileOptions options_;
};

}  // namespace

FileFormatPtr makeCsvFormat(const SourceOptions& options, const SqlConf& conf) {
  return std::make_shared<CsvFileFormat>(options, conf);
}

}  // namespace cerium
