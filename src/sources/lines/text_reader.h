#pragma once

// Reads a text file as UTF-8, whatever its codec and charset.

#include "base/memory.h"
#include "sources/buffer_pool.h"
#include "sources/lines/file_charset.h"
#include "sources/split_format.h"

namespace cerium {

/// The most bytes of one line, or of one record of several lines.
inline constexpr size_t kMaxRecordSize = size_t{1} << 30;

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

/// How a file holds its lines.
struct TextLayout {
  FileCharset charset;
  /// In UTF-8. Without one, a line ends at `\n`, `\r\n` or `\r`.
  std::optional<std::string> lineSeparator;
  /// Whether a UTF-8 byte order mark at the start of the file is text.
  bool keepsByteOrderMark = false;

  /// Whether a reader can find the start of a line anywhere in this file.
  bool canSplit(const DataFile& file) const;
  /// One split, unless `canSplit`.
  std::vector<FileSplit> split(const DataFile& file) const;
  /// Takes the first line off the text, which is not empty, and gives it without its separator.
  std::string_view takeLine(std::string_view& text) const;
};

/// Text that a vector's strings may point into, if it retains `owner`. Buffer::kPadding bytes past
/// its end can be read.
struct TextBlock {
  std::string_view text;
  std::shared_ptr<const void> owner;
};

/// Reads splits in large blocks, on one thread. A file that cannot be read, and a record above
/// kMaxRecordSize, raise FAILED_READ_FILE with the line.
class TextReader {
 public:
  TextReader(TextLayout layout, MemoryTrackerPtr memory);
  ~TextReader();

  /// The lines that start in the split, which is a whole file or one of `layout().split`.
  void open(const FileSplit& split);
  /// Just these bytes of a file, for a caller that knows where its records start. `end` may lie
  /// beyond the file's.
  void openExactly(const FileSplit& split);

  /// One or more whole lines, with their separators. The file's last line may have none.
  std::optional<TextBlock> nextLines();
  /// For records that may hold line breaks. The block starts with the last `unread` bytes of the
  /// one before, and has at least as many new ones unless the text ends. It may end anywhere.
  /// Nothing if it would be empty.
  std::optional<TextBlock> nextText(size_t unread = 0);
  /// Whether the last block ended the text. The block that ends it always says so.
  bool isAtEnd() const { return isAtEnd_; }
  /// All the text, at once. It may be empty.
  TextBlock wholeText();

  /// Where a byte of the last block is, or the end of that block. This is cheap, and calling the
  /// place's `line` is not.
  LossPlace placeOf(const char* position) const;
  /// As SplitReader::bytesRead, for the text before this position in the last block.
  uint64_t bytesReadAt(const char* position) const;

  /// The offset in the file of a position in the last block, if the file is plain UTF-8.
  uint64_t fileOffsetOf(const char* position) const;

  const TextLayout& layout() const { return layout_; }

 private:
  class FileRange;

  void start(const DataFile& file, std::unique_ptr<FileRange> range);
  void refill(size_t unread);
  void skipByteOrderMark();
  std::string_view buffered() const { return {buffer_.as<char>(), size_}; }
  TextBlock takeBlock(size_t size);
  uint64_t textOffsetOf(const char* position) const;

  TextLayout layout_;
  MemoryTrackerPtr memory_;
  BufferPool buffers_;
  DataFile file_;
  /// The first of the streams that `source_` reads through.
  const FileRange* range_ = nullptr;
  ByteSourcePtr source_;
  Bytes buffer_;
  /// How much of the buffer is text, and how much of that the last block was.
  size_t size_ = 0;
  size_t blockSize_ = 0;
  /// How much of the split's text came before the buffer's.
  uint64_t bufferOffset_ = 0;
  /// What the source raised. The text before it is handed out first.
  std::optional<Error> failure_;
  bool isSourceAtEnd_ = false;
  bool isAtEnd_ = false;
};

}  // namespace cerium
