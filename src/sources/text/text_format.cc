#include "sources/text/text_format.h"

#include "sources/lines/line_reader.h"
#include "sources/lines/text_files.h"
#include "sources/lines/text_writer.h"
#include "sources/source_errors.h"
#include "sources/text/record_reader.h"
#include "sources/text/text_errors.h"
#include "text/record_errors.h"

namespace cerium {
namespace {

class StringSink final : public ByteSink {
 public:
  explicit StringSink(std::string& out) : out_(out) {}

  void write(std::string_view bytes) override { out_ += bytes; }
  void close() override {}

 private:
  std::string& out_;
};

/// As in Spark, the option `encoding` gives the bytes of the separator, and decodes nothing.
std::optional<std::string> textSeparatorOf(const SourceOptions& options) {
  const std::optional<std::string> separator = options.get("lineSep");
  if (!separator) return std::nullopt;
  if (separator->empty()) throw errors::invalidOptionValue("lineSep", "", "one character or more");
  std::string bytes;
  const ByteSinkPtr sink =
      FileCharset(options.get("encoding")).encoding(std::make_unique<StringSink>(bytes));
  sink->write(*separator);
  sink->close();
  return bytes;
}

class TextLineReader final : public RecordReader {
 public:
  TextLineReader(const ReadRequest& request, const TextLayout& layout)
      : RecordReader(request),
        lines_(layout, request.memory, request.warnings->isWanted()),
        rows_(DataType::structOf(request.requiredSchema)) {}

  uint64_t bytesRead() const override { return lines_.bytesRead(); }

 private:
  void openSplit(const FileSplit& split) override { lines_.open(split); }
  ColumnWriter& rows() override { return rows_; }

  std::optional<size_t> readRecord() override {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) return std::nullopt;
    const Row row = rows_.addRow();
    if (request().requiredSchema.empty()) return line->size();
    rows_.child(0).setBytes(row, *line);
    if (lines_.isInvalid(*line)) {
      losses().add(kInvalidEncoding, [&] {
        return LossTally::First{
            {.problem =
                 "Bytes that are not UTF-8 are kept in a STRING, which shows them as U+FFFD.",
             .remedy = "This format decodes nothing: select decode(CAST(value AS BINARY), "
                       "'ISO-8859-1'), or read the file as CSV with the option encoding.",
             .unit = "line"},
            lines_.placeOf(*line)};
      });
    }
    return line->size();
  }

  LineReader lines_;
  ColumnWriter rows_;
};

class WholeTextReader final : public RecordReader {
 public:
  explicit WholeTextReader(const ReadRequest& request)
      : RecordReader(request),
        text_({.keepsByteOrderMark = true}, request.memory),
        rows_(DataType::structOf(request.requiredSchema)) {}

  uint64_t bytesRead() const override { return bytesRead_; }

 private:
  void openSplit(const FileSplit& split) override {
    text_.open(split);
    isRead_ = false;
  }
  ColumnWriter& rows() override { return rows_; }

  std::optional<size_t> readRecord() override {
    if (std::exchange(isRead_, true)) return std::nullopt;
    const TextBlock block = text_.wholeText();
    bytesRead_ = text_.bytesReadAt(block.text.data() + block.text.size());
    // Spark reads no file of no bytes.
    if (bytesRead_ == 0) return std::nullopt;
    const Row row = rows_.addRow();
    if (!request().requiredSchema.empty()) rows_.child(0).setBytes(row, block.text);
    return block.text.size();
  }

  TextReader text_;
  ColumnWriter rows_;
  bool isRead_ = false;
  uint64_t bytesRead_ = 0;
};

class TextReaderFactory final : public SplitReaderFactory {
 public:
  TextReaderFactory(ReadRequest request, TextLayout layout, bool isWholeText)
      : request_(std::move(request)), layout_(std::move(layout)), isWholeText_(isWholeText) {}

  std::vector<FileSplit> split(const DataFile& file) const override {
    return isWholeText_ ? std::vector<FileSplit>{{&file}} : layout_.split(file);
  }

  std::unique_ptr<SplitReader> newReader() const override {
    if (isWholeText_) return std::make_unique<WholeTextReader>(request_);
    return std::make_unique<TextLineReader>(request_, layout_);
  }

 private:
  ReadRequest request_;
  TextLayout layout_;
  bool isWholeText_;
};

void checkTextTypes(const Schema& schema) {
  for (const StructField& column : schema) {
    if (!column.type.isString()) throw errors::unsupportedTypeForFormat("Text", column);
  }
}

class TextFormat final : public SplitFileFormat {
 public:
  explicit TextFormat(const SourceOptions& options)
      : separator_(textSeparatorOf(options)),
        isWholeText_(options.flag("wholetext")),
        codec_(textCodecNamed(options.get("compression"))) {}

  std::string name() const override { return "text"; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const TextFormat*>(&other);
    return that != nullptr && separator_ == that->separator_ && isWholeText_ == that->isWholeText_;
  }

  bool recognizes(const DataFile& file) const override { return mayHoldText(file); }

  std::optional<Schema> inferSchema(std::span<const DataFile> /*files*/,
                                    const InferenceContext& /*context*/) const override {
    return Schema{{"value", kStringType}};
  }

  void checkReadSchema(const Schema& dataSchema) const override { checkTextTypes(dataSchema); }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    if (request.dataSchema.size() > 1) throw errors::textNeedsOneColumn(request.dataSchema.size());
    return std::make_unique<TextReaderFactory>(
        std::move(request), TextLayout{.lineSeparator = separator_}, isWholeText_);
  }

  /// A NULL is an empty line.
  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    if (dataSchema.empty()) throw errors::emptySchemaNotSupported("Text");
    checkTextTypes(dataSchema);
    if (dataSchema.size() > 1) throw errors::textNeedsOneColumn(dataSchema.size());
    RowPrinter print = [separator = separator_.value_or("\n")](std::string& out, const Batch& rows,
                                                               Row begin, Row end) {
      const Vector& lines = *rows.columns.front();
      for (Row row = begin; row < end; ++row) {
        if (!lines.isNull(row)) out += lines.values<String>()[row].view();
        out += separator;
      }
    };
    return makeTextWriterFactory({.extension = ".txt",
                                  .codec = codec_,
                                  .newPrinter = [print = std::move(print)] { return print; }});
  }

 private:
  std::optional<std::string> separator_;
  bool isWholeText_;
  TextCodec codec_;
};

}  // namespace

FileFormatPtr makeTextFormat(const SourceOptions& options, const SqlConf& /*conf*/) {
  return std::make_shared<TextFormat>(options);
}

}  // namespace cerium
