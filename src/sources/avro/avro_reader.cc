#include "sources/avro/avro_reader.h"

#include "sources/avro/container.h"
#include "sources/avro/deserializer.h"
#include "sources/source_errors.h"

namespace cerium::avro {
namespace {

constexpr uint64_t kSplitSize = 4 << 20;
/// A batch of wide rows ends once they came from so many bytes.
constexpr size_t kBatchBytes = 16 << 20;

class AvroSplitReader final : public SplitReader {
 public:
  AvroSplitReader(const ReadRequest& request, const AvroOptions& options)
      : request_(request), options_(options), buffer_(request.memory) {}

  void open(const FileSplit& split) override {
    heldError_.reset();
    rows_.emplace(DataType::structOf(request_.requiredSchema));
    block_ = {};
    recordsLeft_ = blockOffset_ = nextOffset_ = start_ = end_ = 0;
    if (!options_.reads(split.file->path)) return;
    if (!file_ || file_->path() != split.file->path) openFile(*split.file);
    if (file_->size() == 0) return;
    file_->input().prefetch({{split.start, split.end - split.start}}, request_.memory);
    start_ = blockOffset_ = nextOffset_ = file_->findBlock(split.start, split.end);
    end_ = std::min(std::min(split.end, file_->size()) + kSyncSize, file_->size());
  }

  /// The rows before a damaged one are handed out before its error.
  std::optional<Batch> next() override {
    if (heldError_) throw Error(*heldError_);
    Row size = 0;
    try {
      for (size_t numBytes = 0; size < kVectorSize && numBytes < kBatchBytes && hasRecord();
           ++size) {
        const size_t before = block_.remaining();
        decode_(block_, *rows_, rows_->addRow());
        numBytes += before - block_.remaining();
        --recordsLeft_;
      }
    } catch (const Problem& problem) {
      heldError_ = errors::unreadableAvroBlock(file_->path(), blockOffset_, problem.what());
      if (size == 0) throw Error(*heldError_);
      rows_->truncate(size);
    }
    if (size == 0) return std::nullopt;
    return Batch{rows_->finish()->children(), size};
  }

  uint64_t bytesRead() const override {
    const uint64_t unread = (nextOffset_ - blockOffset_) * block_.remaining() / (blockSize_ + 1);
    return nextOffset_ - start_ - unread;
  }

 private:
  void openFile(const DataFile& data) {
    file_.reset();
    auto file = std::make_unique<ContainerReader>(data, request_.memory);
    if (file->size() > 0) decode_ = decoderFor(*file);
    file_ = std::move(file);
  }

  Decoder decoderFor(const ContainerReader& file) const {
    try {
      return makeRowDecoder(
          {.written = file.schema().root(),
           .wanted = (options_.schema ? *options_.schema : file.schema()).root(),
           .dataSchema = request_.dataSchema,
           .requiredSchema = request_.requiredSchema,
           .matching = options_.matching,
           .rebase = datetimeRebaseSpec([&](std::string_view key) { return file.metadata(key); },
                                        options_.readRebaseMode, kReadRebaseChoice)});
    } catch (const Problem& problem) {
      throw errors::failedReadFile(file.path(), problem.what());
    }
  }

  /// Moves on to the next block of the split that has records, if this one has no more.
  bool hasRecord() {
    while (recordsLeft_ == 0) {
      check(block_.remaining() == 0, "bytes are left after the last record");
      if (nextOffset_ >= end_) return false;
      blockOffset_ = nextOffset_;
      const ContainerReader::Block block = file_->readBlock(blockOffset_);
      nextOffset_ = block.nextOffset;
      block_ = Input(file_->codec().decompress(block.bytes, buffer_));
      blockSize_ = block_.remaining();
      check(block.numRecords <= blockSize_ + Input::kEmptyItems,
            "there are more records than its bytes can hold");
      recordsLeft_ = block.numRecords;
    }
    return true;
  }

  const ReadRequest& request_;
  const AvroOptions& options_;
  /// It stays open for its next split.
  std::unique_ptr<ContainerReader> file_;
  Decoder decode_;
  std::optional<ColumnWriter> rows_;
  std::optional<Error> heldError_;

  /// The split's blocks start from `start_` on, and before `end_`.
  uint64_t start_ = 0;
  uint64_t end_ = 0;
  uint64_t blockOffset_ = 0;
  uint64_t nextOffset_ = 0;
  TrackedArray<char> buffer_;
  Input block_;
  /// Once it is decompressed.
  size_t blockSize_ = 0;
  uint64_t recordsLeft_ = 0;
};

class AvroReaderFactory final : public SplitReaderFactory {
 public:
  AvroReaderFactory(ReadRequest request, const AvroOptions& options)
      : request_(std::move(request)), options_(options) {}

  std::vector<FileSplit> split(const DataFile& file) const override {
    return splitEvenly(file, kSplitSize);
  }
  std::unique_ptr<SplitReader> newReader() const override {
    return std::make_unique<AvroSplitReader>(request_, options_);
  }

 private:
  ReadRequest request_;
  const AvroOptions& options_;
};

}  // namespace

std::unique_ptr<SplitReaderFactory> makeReaderFactory(ReadRequest request,
                                                      const AvroOptions& options) {
  return std::make_unique<AvroReaderFactory>(std::move(request), options);
}

}  // namespace cerium::avro
