#include "sources/orc/orc_file.h"

#include "sources/orc/orc_errors.h"
#include "sources/source_errors.h"
#include "sources/stored_types.h"

namespace cerium::orc {
namespace {

class OrcInputStream final : public ::orc::InputStream {
 public:
  explicit OrcInputStream(std::shared_ptr<const InputFile> file) : file_(std::move(file)) {}

  uint64_t getLength() const override { return file_->version().size; }
  uint64_t getNaturalReadSize() const override { return 256 << 10; }
  const std::string& getName() const override { return file_->version().path; }

  void read(void* out, uint64_t size, uint64_t offset) override {
    checkIntact(offset <= getLength() && size <= getLength() - offset,
                "it points past the end of the file");
    file_->read(offset, size, out);
  }

 private:
  std::shared_ptr<const InputFile> file_;
};

std::optional<DataType> storedDecimalType(const OrcType& type) {
  if (type.getPrecision() == 0) {
    return DataType::decimal(kMaxDecimalPrecision, kUnstatedDecimalScale);
  }
  if (type.getPrecision() > kMaxDecimalPrecision || type.getScale() > type.getPrecision()) {
    return std::nullopt;
  }
  return DataType::decimal(static_cast<int>(type.getPrecision()),
                           static_cast<int>(type.getScale()));
}

}  // namespace

OrcFile::OrcFile(const DataFile& file, Purpose purpose, MemoryTrackerPtr memory)
    : path_(file.path), pool_(std::move(memory)), input_(std::make_shared<InputFile>(file)) {
  if (input_->version().size == 0) return;
  try {
    readFooter();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& cause) {
    const std::string reason =
        std::string("it is not an ORC file, or its footer is damaged: ") + cause.what();
    throw purpose == Purpose::kSchema ? errors::cannotReadFileFooter(path_, reason)
                                      : errors::failedReadFile(path_, reason);
  }
}

std::unique_ptr<::orc::Reader> OrcFile::openReader(const std::string& serializedTail) {
  ::orc::ReaderOptions options;
  options.setMemoryPool(pool_).setErrorStream(remarks_).setSerializedFileTail(serializedTail);
  return ::orc::createReader(std::make_unique<OrcInputStream>(input_), options);
}

void OrcFile::readFooter() {
  reader_ = openReader("");
  checkIntact(reader_->getType().getKind() == ::orc::STRUCT, "its rows are not structs");
  tail_ = inspectTail(reader_->getSerializedFileTail());
  const uint64_t fileSize = input_->version().size;
  for (uint64_t i = 0; i < reader_->getNumberOfStripes(); ++i) {
    const std::unique_ptr<::orc::StripeInformation> stripe = reader_->getStripe(i);
    const uint64_t previousEnd = i == 0 ? 0 : stripes_.back().offset + stripes_.back().size;
    checkIntact(stripe->getOffset() >= previousEnd && stripe->getOffset() < fileSize &&
                    stripe->getLength() > 0 && stripe->getLength() < fileSize - stripe->getOffset(),
                "a stripe is out of place");
    stripes_.push_back(
        {stripe->getOffset(), stripe->getLength(), numRows(), stripe->getNumberOfRows()});
  }
  checkIntact(numRows() == reader_->getNumberOfRows(), "its counts of rows disagree");
}

uint64_t OrcFile::numRows() const {
  return stripes_.empty() ? 0 : stripes_.back().firstRow + stripes_.back().numRows;
}

Schema OrcFile::schema() const {
  const OrcType& root = reader_->getType();
  Schema columns;
  for (uint64_t i = 0; i < root.getSubtypeCount(); ++i) {
    const std::optional<DataType> type = sqlTypeOf(*root.getSubtype(i));
    if (!type) {
      throw errors::unsupportedOrcType(path_, root.getFieldName(i), root.getSubtype(i)->toString());
    }
    columns.push_back({root.getFieldName(i), *type});
  }
  return columns;
}

std::unique_ptr<::orc::RowReader> OrcFile::newRowReader(const ::orc::RowReaderOptions& options) {
  if (tail_.withInstantsOnly.empty()) return reader_->createRowReader(options);
  if (!instantsReader_) instantsReader_ = openReader(tail_.withInstantsOnly);
  return instantsReader_->createRowReader(options);
}

std::optional<DataType> storedTypeOf(const OrcType& type) {
  switch (type.getKind()) {
    case ::orc::BOOLEAN:
      return kBooleanType;
    case ::orc::BYTE:
      return kByteType;
    case ::orc::SHORT:
      return kShortType;
    case ::orc::INT:
      return kIntegerType;
    case ::orc::LONG:
      return kLongType;
    case ::orc::FLOAT:
      return kFloatType;
    case ::orc::DOUBLE:
      return kDoubleType;
    case ::orc::DECIMAL:
      return storedDecimalType(type);
    case ::orc::STRING:
    case ::orc::VARCHAR:
    case ::orc::CHAR:
      return kStringType;
    case ::orc::BINARY:
      return kBinaryType;
    case ::orc::DATE:
      return kDateType;
    case ::orc::TIMESTAMP:
    case ::orc::TIMESTAMP_INSTANT:
      return kTimestampType;
    default:
      return std::nullopt;
  }
}

std::optional<DataType> sqlTypeOf(const OrcType& type) {
  const bool isStruct = type.getKind() == ::orc::STRUCT;
  Schema fields;
  for (uint64_t i = 0; i < type.getSubtypeCount(); ++i) {
    const std::optional<DataType> field = sqlTypeOf(*type.getSubtype(i));
    if (!field) return std::nullopt;
    fields.push_back({isStruct ? type.getFieldName(i) : "", *field});
  }
  if (isStruct) return DataType::structOf(std::move(fields));
  if (type.getKind() == ::orc::LIST) return DataType::array(fields[0].type);
  if (type.getKind() == ::orc::MAP) return DataType::map(fields[0].type, fields[1].type);
  std::optional<DataType> stored = storedTypeOf(type);
  if (!stored || !stored->isIntegral() || !type.hasAttributeKey(kCatalystTypeAttribute)) {
    return stored;
  }
  return annotatedType(*stored, type.getAttributeValue(kCatalystTypeAttribute));
}

}  // namespace cerium::orc
