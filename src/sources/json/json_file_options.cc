#include "sources/json/json_file_options.h"

#include "sources/input_file.h"
#include "sources/lines/text_codec.h"
#include "sources/record_settings.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kExactStringParsing{"spark.sql.json.enableExactStringParsing"};

class WholeFileSource final : public ByteSource {
 public:
  explicit WholeFileSource(const DataFile& file) : file_(file) {}

  size_t read(std::span<char> out) override {
    const size_t size = std::min<uint64_t>(out.size(), file_.version().size - offset_);
    file_.read(std::exchange(offset_, offset_ + size), size, out.data());
    return size;
  }

 private:
  InputFile file_;
  uint64_t offset_ = 0;
};

/// Four of them, or as many as can be read.
std::string firstBytesOf(const DataFile& file) {
  std::string start;
  try {
    const ByteSourcePtr source = decompressed(std::make_unique<WholeFileSource>(file),
                                              textCodecOfFile(file.path), file.path);
    std::array<char, 16> buffer{};
    for (size_t size = 1; size > 0 && start.size() < 4;) {
      size = source->read(buffer);
      start.append(buffer.data(), size);
    }
  } catch (const Error&) {
    // The file's reader will say why, and where.
    return start;
  }
  return start.substr(0, 4);
}

/// JSON starts with a character of ASCII, so without a byte order mark its zeros tell.
FileCharset detectJsonCharset(std::string start) {
  if (std::optional<FileCharset> marked = FileCharset::ofByteOrderMark(start)) return *marked;
  for (char& byte : start) byte = byte == 0 ? '0' : 'x';
  if (start == "000x") return FileCharset("UTF-32BE");
  if (start == "x000") return FileCharset("UTF-32LE");
  if (start.starts_with("0x")) return FileCharset("UTF-16BE");
  return start.starts_with("x0") ? FileCharset("UTF-16LE") : FileCharset();
}

}  // namespace

JsonFileOptions::JsonFileOptions(const SourceOptions& options, const SqlConf& conf)
    : JsonOptions(optionMapOf(options), recordSettingsOf(conf)),
      charset(encoding),
      exactStringParsing(conf.get(kExactStringParsing)) {
  caseSensitive = conf.get(conf::kCaseSensitive);
  dialect.refuseInvalidUtf8 = !encoding;
}

TextLayout JsonFileOptions::layoutOf(const DataFile& file) const {
  return {.charset = encoding ? charset : detectJsonCharset(firstBytesOf(file)),
          .lineSeparator = multiLine ? std::nullopt : lineSeparator};
}

bool JsonFileOptions::keepsSpellingOf(const DataFile& file) const {
  return exactStringParsing && !encoding &&
         (!multiLine || textCodecOfFile(file.path) == TextCodec::kNone);
}

}  // namespace cerium
