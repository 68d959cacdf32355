#include "sources/hive/line_serde.h"

#include <fmt/format.h>

#include <deque>

#include "sources/lines/line_reader.h"
#include "sources/lines/text_files.h"
#include "sources/source_errors.h"
#include "sources/text/record_reader.h"

namespace cerium {
namespace {

class HiveLineReader final : public RecordReader, private LineLosses {
 public:
  HiveLineReader(const ReadRequest& request, const HiveFileProperties& files,
                 const LineSerde& serde)
      : RecordReader(request),
        files_(files),
        lines_(files.layout, request.memory, request.warnings->isWanted()),
        rows_(DataType::structOf(request.requiredSchema)),
        deserializer_(serde.newDeserializer(request.dataSchema, *this)) {
    const Schema& required = request.requiredSchema;
    for (const StructField& column : request.dataSchema) {
      const auto found = std::ranges::find(required, column.name, &StructField::name);
      columns_.push_back(found == required.end() ? nullptr
                                                 : &rows_.child(found - required.begin()));
    }
  }

  uint64_t bytesRead() const override { return lines_.bytesRead(); }

 private:
  /// A copy, as its block may be gone before it is known to be no footer.
  struct HeldLine {
    std::string text;
    LossPlace place;
  };

  ColumnWriter& rows() override { return rows_; }

  void openSplit(const FileSplit& split) override {
    lines_.open(split);
    held_.clear();
    isAtFileStart_ = split.start == 0;
  }

  std::optional<size_t> readRecord() override {
    const bool isFirst = std::exchange(isAtFileStart_, false);
    if (isFirst && files_.honoursIgnored) {
      for (size_t i = 0; i < files_.numHeaderLines; ++i) {
        if (!lines_.next()) return std::nullopt;
      }
    }
    const std::optional<std::string_view> line = holdsLinesBack() ? nextHeldLine() : lines_.next();
    if (!line) return std::nullopt;
    line_ = *line;
    kindsOfLine_.clear();
    if (isFirst && !files_.honoursIgnored) warnOfUnskippedLines();
    const Row row = rows_.addRow();
    if (!request().requiredSchema.empty()) deserializer_->deserialize(line_, columns_, row);
    return line_.size();
  }

  bool holdsLinesBack() const { return files_.honoursIgnored && files_.numFooterLines > 0; }

  std::optional<std::string_view> nextHeldLine() {
    if (held_.size() > files_.numFooterLines) held_.pop_front();
    while (held_.size() <= files_.numFooterLines) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) return std::nullopt;
      held_.push_back({std::string(*line), lines_.placeOf(*line)});
    }
    return held_.front().text;
  }

  void warnOfUnskippedLines() {
    if (files_.numHeaderLines + files_.numFooterLines == 0) return;
    add("HEADER_AS_ROW", [] {
      return DataLoss{.problem =
                          "As in Spark, the lines that skip.header.line.count and "
                          "skip.footer.line.count name are read as rows.",
                      .remedy = fmt::format("Set {} to true to skip them, as Hive does.",
                                            kHonourIgnoredProperties.key),
                      .unit = "file"};
    });
  }

  void add(std::string_view kind, absl::FunctionRef<DataLoss()> describe) override {
    if (std::ranges::contains(kindsOfLine_, kind)) return;
    kindsOfLine_.push_back(kind);
    losses().add(kind, [&] {
      return LossTally::First{describe(),
                              holdsLinesBack() ? held_.front().place : lines_.placeOf(line_)};
    });
  }

  bool hasInvalidBytes(std::string_view text) const override { return lines_.isInvalid(text); }

  const HiveFileProperties& files_;
  LineReader lines_;
  ColumnWriter rows_;
  std::vector<ColumnWriter*> columns_;
  std::unique_ptr<LineDeserializer> deserializer_;
  bool isAtFileStart_ = false;
  /// The last line, and those after it that may be the footer.
  std::deque<HeldLine> held_;
  std::string_view line_;
  std::vector<std::string_view> kindsOfLine_;
};

class HiveLineReaderFactory final : public SplitReaderFactory {
 public:
  HiveLineReaderFactory(ReadRequest request, const HiveFileProperties& files,
                        const LineSerde& serde)
      : request_(std::move(request)), files_(files), serde_(serde) {}

  std::vector<FileSplit> split(const DataFile& file) const override {
    // One line of header is always in the first split, but more may not be.
    const bool needsWholeFile =
        files_.honoursIgnored && (files_.numHeaderLines > 1 || files_.numFooterLines > 0);
    return needsWholeFile ? std::vector<FileSplit>{{&file}} : files_.layout.split(file);
  }

  std::unique_ptr<SplitReader> newReader() const override {
    return std::make_unique<HiveLineReader>(request_, files_, serde_);
  }

 private:
  ReadRequest request_;
  const HiveFileProperties& files_;
  const LineSerde& serde_;
};

class LineSerdeFormat final : public SplitFileFormat {
 public:
  LineSerdeFormat(std::string name, SourceOptions properties, HiveFileProperties files,
                  std::unique_ptr<LineSerde> serde)
      : name_(std::move(name)),
        properties_(std::move(properties)),
        files_(std::move(files)),
        serde_(std::move(serde)) {}

  std::string name() const override { return name_; }

  bool readsLike(const FileFormat& other) const override {
    const auto* that = dynamic_cast<const LineSerdeFormat*>(&other);
    return that != nullptr && name_ == that->name_ && properties_ == that->properties_ &&
           files_.honoursIgnored == that->files_.honoursIgnored;
  }

  bool recognizes(const DataFile& file) const override { return mayHoldText(file); }

  /// The files name no columns.
  std::optional<Schema> inferSchema(std::span<const DataFile> /*files*/,
                                    const InferenceContext& /*context*/) const override {
    return std::nullopt;
  }

  void checkReadSchema(const Schema& dataSchema) const override { serde_->check(dataSchema); }

  std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const override {
    return std::make_unique<HiveLineReaderFactory>(std::move(request), files_, *serde_);
  }

  std::unique_ptr<OutputWriterFactory> prepareWrite(const Schema& dataSchema) const override {
    if (dataSchema.empty()) throw errors::emptySchemaNotSupported("Hive's text");
    serde_->check(dataSchema);
    RowPrinter printer = serde_->newPrinter(files_.layout.lineSeparator.value_or("\n"));
    return makeTextWriterFactory(
        {.codec = files_.codec,
         .charset = files_.layout.charset,
         .newPrinter = [printer = std::move(printer)] { return printer; }});
  }

 private:
  std::string name_;
  SourceOptions properties_;
  HiveFileProperties files_;
  std::unique_ptr<LineSerde> serde_;
};

}  // namespace

void LineLosses::addExtraFields(size_t numColumns, std::string_view separatorProperty) {
  add("EXTRA_FIELDS", [&] {
    return DataLoss{
        .problem = fmt::format("A line has more than the table's {} fields, and the others are "
                               "dropped.",
                               numColumns),
        .remedy = fmt::format("Add the columns, or see whether values hold the {} unescaped.",
                              separatorProperty),
        .unit = "line"};
  });
}

void LineLosses::addUndividedLine(size_t numColumns, std::string_view separatorProperty) {
  add("MISSING_FIELDS", [&] {
    return DataLoss{
        .problem = fmt::format("A line has one field and the table {}, so the others are NULL.",
                               numColumns),
        .remedy = fmt::format("Set the serde property {} to the file's, or see whether values hold "
                              "line breaks.",
                              separatorProperty),
        .unit = "line"};
  });
}

FileFormatPtr makeLineSerdeFormat(std::string name, const SourceOptions& properties,
                                  HiveFileProperties files, std::unique_ptr<LineSerde> serde) {
  return std::make_shared<LineSerdeFormat>(std::move(name), properties, std::move(files),
                                           std::move(serde));
}

}  // namespace cerium
