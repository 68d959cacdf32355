#include "sources/lines/text_reader.h"

#include <absl/strings/ascii.h>

#include <cmath>

#include "sources/input_file.h"
#include "sources/lines/line_errors.h"
#include "sources/lines/text_codec.h"
#include "text/byte_search.h"

namespace cerium {
namespace {

constexpr uint64_t kTextSplitSize = 8 << 20;
/// A block is parsed while it is still in the processor's cache.
constexpr size_t kTextBlockSize = 512 << 10;
constexpr size_t kSmallRead = 4096;
/// What a ByteSource may need.
constexpr size_t kLeastRoom = 16;

/// Whether two occurrences can overlap, as those of `||` do in `|||`.
bool canOverlap(std::string_view separator) {
  for (size_t size = 1; size < separator.size(); ++size) {
    if (separator.ends_with(separator.substr(0, size))) return true;
  }
  return false;
}

/// The size of the lines that are known to be whole, whatever follows the text. The last byte is
/// never among them.
size_t sizeOfWholeLines(std::string_view text, const std::optional<std::string>& separator) {
  if (text.empty()) return 0;
  const std::string_view known = text.substr(0, text.size() - 1);
  if (separator) {
    size_t size = 0;
    for (size_t found = known.find(*separator); found != std::string_view::npos;
         found = known.find(*separator, size)) {
      size = found + separator->size();
    }
    return size;
  }
  size_t size = known.size();
  while (size > 0 && text[size - 1] != '\n' && (text[size - 1] != '\r' || text[size] == '\n')) {
    --size;
  }
  return size;
}

/// The separators in a source's first `limit` bytes.
uint64_t countSeparators(ByteSource& source, uint64_t limit,
                         const std::optional<std::string>& separator) {
  uint64_t count = 0;
  char previous = 0;
  std::string pending;
  std::vector<char> buffer(kTextBlockSize);
  while (limit > 0) {
    const std::string_view text(buffer.data(), std::min<uint64_t>(limit, source.read(buffer)));
    if (text.empty()) break;
    limit -= text.size();
    if (!separator) {
      for (const char byte : text) {
        count += byte == '\r' || (byte == '\n' && previous != '\r') ? 1 : 0;
        previous = byte;
      }
      continue;
    }
    pending += text;
    size_t done = 0;
    for (size_t found = pending.find(*separator); found != std::string::npos;
         found = pending.find(*separator, done)) {
      done = found + separator->size();
      ++count;
    }
    pending.erase(0, std::max(done, pending.size() - std::min(pending.size(), separator->size())));
  }
  return count;
}

ByteSourcePtr asText(ByteSourcePtr bytes, const std::string& path, const FileCharset& charset) {
  return charset.decoded(decompressed(std::move(bytes), textCodecOfFile(path), path));
}

}  // namespace

bool TextLayout::canSplit(const DataFile& file) const {
  if (textCodecOfFile(file.path) != TextCodec::kNone) return false;
  if (lineSeparator && canOverlap(*lineSeparator)) return false;
  return charset.isUtf8() || (charset.isExtendedAscii() &&
                              std::ranges::all_of(lineSeparator.value_or(""), absl::ascii_isascii));
}

std::vector<FileSplit> TextLayout::split(const DataFile& file) const {
  if (file.size > kTextSplitSize && canSplit(file)) return splitEvenly(file, kTextSplitSize);
  return {{&file}};
}

std::string_view TextLayout::takeLine(std::string_view& text) const {
  size_t size = 0;
  size_t separatorSize = 0;
  if (lineSeparator) {
    size = std::min(text.find(*lineSeparator), text.size());
    separatorSize = lineSeparator->size();
  } else {
    const auto endsLine = [](auto byte) { return (byte == '\n') | (byte == '\r'); };
    size = findByte(text.data(), text.data() + text.size(), endsLine) - text.data();
    separatorSize = text.substr(size).starts_with("\r\n") ? 2 : 1;
  }
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(std::min(size + separatorSize, text.size()));
  return line;
}

/// Some of a file's bytes, as they are stored.
class TextReader::FileRange final : public ByteSource {
 public:
  FileRange(const DataFile& file, uint64_t start, uint64_t end, const MemoryTrackerPtr& memory)
      : file_(file), end_(std::min(end, file_.version().size)), start_(std::min(start, end_)) {
    // With what `alignToLines` looks at.
    const uint64_t first = start_ - std::min<uint64_t>(start_, kSmallRead);
    if (start_ < end_) file_.prefetch({{first, end_ + kSmallRead - first}}, memory);
  }

  /// Moves both ends forward to the start of a line.
  void alignToLines(const std::optional<std::string>& separator) {
    start_ = findLineStart(start_, end_, separator);
    if (start_ < end_) end_ = findLineStart(end_, file_.version().size, separator);
  }

  size_t read(std::span<char> out) override {
    const size_t size = std::min<uint64_t>(out.size(), numLeft());
    file_.read(start_ + numRead_, size, out.data());
    numRead_ += size;
    return size;
  }

  uint64_t start() const { return start_; }
  uint64_t size() const { return end_ - start_; }
  uint64_t numRead() const { return numRead_; }
  uint64_t numLeft() const { return size() - numRead_; }

 private:
  /// The first from `offset` on, or else `limit`.
  uint64_t findLineStart(uint64_t offset, uint64_t limit,
                         const std::optional<std::string>& separator) const {
    if (offset == 0) return 0;
    const size_t before = separator ? separator->size() : 1;
    std::string window;
    for (; offset < limit; offset += kSmallRead) {
      const uint64_t first = offset - std::min<uint64_t>(offset, before);
      window.resize(std::min(offset + kSmallRead, file_.version().size) - first);
      file_.read(first, window.size(), window.data());
      const size_t found = separator ? window.find(*separator) : window.find_first_of("\r\n");
      // A separator that the window ends in is seen again, with the byte after it.
      if (found == std::string::npos || found + before == window.size()) continue;
      const bool isPair = !separator && window[found] == '\r' && window[found + 1] == '\n';
      return std::min(first + found + before + (isPair ? 1 : 0), limit);
    }
    return limit;
  }

  InputFile file_;
  uint64_t end_;
  uint64_t start_;
  uint64_t numRead_ = 0;
};

TextReader::TextReader(TextLayout layout, MemoryTrackerPtr memory)
    : layout_(std::move(layout)), memory_(std::move(memory)), buffers_(memory_) {}

TextReader::~TextReader() = default;

void TextReader::open(const FileSplit& split) {
  auto range = std::make_unique<FileRange>(*split.file, split.start, split.end, memory_);
  range->alignToLines(layout_.lineSeparator);
  start(*split.file, std::move(range));
}

void TextReader::openExactly(const FileSplit& split) {
  start(*split.file, std::make_unique<FileRange>(*split.file, split.start, split.end, memory_));
}

void TextReader::start(const DataFile& file, std::unique_ptr<FileRange> range) {
  file_ = file;
  const FileRange* const first = range.get();
  source_ = asText(std::move(range), file_.path, layout_.charset);
  range_ = first;
  buffer_ = {};
  size_ = blockSize_ = bufferOffset_ = 0;
  failure_.reset();
  isSourceAtEnd_ = isAtEnd_ = false;
}

/// Starts a new buffer with the last `unread` bytes of the block and the text after it.
void TextReader::refill(size_t unread) {
  const std::string_view kept = buffered().substr(blockSize_ - unread);
  if (failure_) throw errors::readingStoppedAt(placeOf(kept.data() + kept.size()), *failure_);
  if (kept.size() > kMaxRecordSize) throw errors::recordTooLarge(placeOf(kept.data()));
  // A small file gets a small buffer, as its rows may keep that alive.
  constexpr uint64_t kLikelyGrowth = 8;
  const uint64_t numLeft = range_->numLeft() * (source_.get() == range_ ? 1 : kLikelyGrowth);
  const uint64_t soFar = bufferOffset_ + size_;
  const size_t fresh = std::min<uint64_t>(kTextBlockSize, numLeft + soFar + kSmallRead);
  const size_t capacity = std::min(kept.size() + std::max(kept.size(), fresh) + (2 * kLeastRoom),
                                   kMaxRecordSize + kTextBlockSize);
  Bytes larger = buffers_.allocate(capacity);
  std::ranges::copy(kept, larger.as<char>());
  bufferOffset_ += blockSize_ - unread;
  buffer_ = std::move(larger);
  size_ = kept.size();
  blockSize_ = 0;
  try {
    while (!isSourceAtEnd_ && capacity - size_ >= kLeastRoom) {
      const size_t count = source_->read({buffer_.as<char>() + size_, capacity - size_});
      size_ += count;
      isSourceAtEnd_ = count == 0;
    }
  } catch (const Error& error) {
    failure_ = error;
  }
  if (soFar == 0 && range_->start() == 0 && !layout_.keepsByteOrderMark) skipByteOrderMark();
}

/// Hadoop skips the mark of UTF-8 even in a file that is then read as Latin-1.
void TextReader::skipByteOrderMark() {
  constexpr std::string_view kMarkAsLatin1 = "\u00EF\u00BB\u00BF";
  const bool isMisread = !layout_.charset.isUtf8() && buffered().starts_with(kMarkAsLatin1);
  if (!isMisread && !buffered().starts_with(kByteOrderMark)) return;
  bufferOffset_ = isMisread ? kMarkAsLatin1.size() : kByteOrderMark.size();
  buffer_ = buffer_.from(bufferOffset_);
  size_ -= bufferOffset_;
}

TextBlock TextReader::takeBlock(size_t size) {
  blockSize_ = size;
  isAtEnd_ = isSourceAtEnd_;
  return {buffered().substr(0, size), buffer_.owner};
}

std::optional<TextBlock> TextReader::nextLines() {
  while (!isAtEnd_) {
    refill(0);
    if (isSourceAtEnd_) return size_ == 0 ? nextText() : takeBlock(size_);
    // After a failure, no byte is held back to show that more text follows.
    if (failure_) buffer_.data[size_] = 0;
    const std::string_view text(buffer_.as<char>(), size_ + (failure_ ? 1 : 0));
    if (const size_t size = sizeOfWholeLines(text, layout_.lineSeparator); size > 0) {
      return takeBlock(size);
    }
  }
  return std::nullopt;
}

std::optional<TextBlock> TextReader::nextText(size_t unread) {
  if (isAtEnd_ && unread == 0) return std::nullopt;
  do {
    refill(std::min(unread, blockSize_));
  } while (size_ == 0 && failure_);
  // The last byte is held back until it is known whether it ends the text.
  TextBlock block = takeBlock(isSourceAtEnd_ || failure_ ? size_ : size_ - 1);
  return block.text.empty() ? std::nullopt : std::optional(std::move(block));
}

TextBlock TextReader::wholeText() {
  while (!isAtEnd_) nextText(blockSize_);
  return takeBlock(size_);
}

uint64_t TextReader::textOffsetOf(const char* position) const {
  return bufferOffset_ + (position - buffered().data());
}

uint64_t TextReader::fileOffsetOf(const char* position) const {
  return range_->start() + textOffsetOf(position);
}

LossPlace TextReader::placeOf(const char* position) const {
  const uint64_t offset = textOffsetOf(position);
  const auto line = [file = file_, layout = layout_, start = range_->start(), offset] {
    const auto count = [&](uint64_t first, uint64_t end, uint64_t limit) {
      const ByteSourcePtr text =
          asText(std::make_unique<FileRange>(file, first, end, nullptr), file.path, layout.charset);
      return countSeparators(*text, limit, layout.lineSeparator);
    };
    return 1 + count(0, start, FileSplit::kEndOfFile) + count(start, FileSplit::kEndOfFile, offset);
  };
  return {file_.path, range_->start() + std::min(offset, range_->size()), line};
}

uint64_t TextReader::bytesReadAt(const char* position) const {
  if (position == nullptr || size_ == 0) return range_ == nullptr ? 0 : range_->numRead();
  return static_cast<uint64_t>(std::ceil(static_cast<double>(range_->numRead()) *
                                         static_cast<double>(textOffsetOf(position)) /
                                         static_cast<double>(bufferOffset_ + size_)));
}

}  // namespace cerium
