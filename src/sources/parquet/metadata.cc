#include "sources/parquet/metadata.h"

#include <parquet/metadata.h>
#include <parquet/statistics.h>

#include "base/thread_pool.h"
#include "sources/io/io_threads.h"
#include "sources/lru_cache.h"
#include "sources/parquet/byte_reader.h"
#include "sources/parquet/schema_converter.h"
#include "sources/source_errors.h"

namespace cerium::parquet {
namespace {

constexpr std::string_view kEncryptedMagic = "PARE";
constexpr size_t kCacheBytes = 256 << 20;

FileRange convertLocation(const std::optional<::parquet::IndexLocation>& location,
                          const Footer& footer) {
  if (!location) return {};
  const FileRange range{static_cast<uint64_t>(location->offset),
                        static_cast<uint64_t>(location->length)};
  return range.liesWithin(footer.file.size) ? range : FileRange{};
}

ColumnChunk convertChunk(const ::parquet::ColumnChunkMetaData& source, const LeafColumn& leaf,
                         const Footer& footer) {
  int64_t start = source.data_page_offset();
  if (source.has_dictionary_page() && source.dictionary_page_offset() > 0) {
    start = start > 0 ? std::min(start, source.dictionary_page_offset())
                      : source.dictionary_page_offset();
  }
  ColumnChunk chunk{.pages = {static_cast<uint64_t>(start),
                              static_cast<uint64_t>(source.total_compressed_size())},
                    .columnIndex = convertLocation(source.GetColumnIndexLocation(), footer),
                    .offsetIndex = convertLocation(source.GetOffsetIndexLocation(), footer),
                    .codec = codecOfLibraryNumber(source.compression())};
  checkFormat(source.file_path().empty(), "a column lies in another file");
  checkFormat(chunk.pages.liesWithin(footer.file.size), "a column lies outside the file");

  // Writers differ in which NULLs of a nested column they count.
  if (const auto statistics = leaf.isNested ? nullptr : source.encoded_statistics()) {
    if (statistics->has_min && statistics->has_max && leaf.hasOrderedBounds) {
      chunk.statistics.bounds.emplace(statistics->min(), statistics->max());
    }
    if (statistics->has_null_count && statistics->null_count >= 0) {
      chunk.statistics.nullCount = statistics->null_count;
    }
  }
  if (leaf.maxDefinition == 0) chunk.statistics.nullCount = 0;
  return chunk;
}

RowGroup convertRowGroup(const ::parquet::RowGroupMetaData& source, const Footer& footer) {
  checkFormat(source.num_rows() >= 0 && source.num_rows() <= std::numeric_limits<int32_t>::max(),
              "a row group's count of rows is out of range");
  checkFormat(std::cmp_equal(source.num_columns(), footer.leaves.size()),
              "a row group's columns are not those of the schema");
  RowGroup group{.numRows = static_cast<Row>(source.num_rows())};
  group.chunks.reserve(footer.leaves.size());
  for (int i = 0; i < source.num_columns(); ++i) {
    const auto chunk = source.ColumnChunk(i);
    checkFormat(chunk->num_values() >= source.num_rows(), "a column has fewer values than rows");
    const int64_t numEntries =
        footer.leaves[i].maxRepetition > 0 ? chunk->num_values() : source.num_rows();
    checkFormat(std::in_range<Row>(numEntries), "a column has too many values in one row group");
    group.chunks.push_back(convertChunk(*chunk, footer.leaves[i], footer));
    group.chunks.back().numEntries = static_cast<Row>(numEntries);
  }
  return group;
}

/// A file ends with its metadata, their length, and the magic bytes.
std::vector<uint8_t> readMetadataBytes(const InputFile& file) {
  struct Trailer {
    uint32_t length;
    std::array<char, kMagic.size()> magic;
  } trailer{};
  const uint64_t size = file.version().size;
  checkFormat(size > 0, "it is empty");
  checkFormat(size >= kMagic.size() + sizeof(trailer), "it is too short to be a Parquet file");
  file.read(size - sizeof(trailer), sizeof(trailer), &trailer);
  const std::string_view magic(trailer.magic);
  checkFormat(magic != kEncryptedMagic, "it is encrypted");
  checkFormat(magic == kMagic, "it is not a Parquet file, or it was cut short");
  checkFormat(trailer.length <= size - sizeof(trailer), "its footer is longer than the file");
  std::vector<uint8_t> bytes(trailer.length);
  file.read(size - sizeof(trailer) - bytes.size(), bytes.size(), bytes.data());
  return bytes;
}

FooterPtr parseFooter(const InputFile& file) {
  const std::vector<uint8_t> bytes = readMetadataBytes(file);
  auto length = static_cast<uint32_t>(bytes.size());
  const auto metadata = ::parquet::FileMetaData::Make(bytes.data(), &length);
  checkFormat(!metadata->is_encryption_algorithm_set(), "it is encrypted");
  auto footer = std::make_shared<Footer>(file.version());
  convertSchema(*metadata, *footer);
  int64_t numRows = 0;
  for (int i = 0; i < metadata->num_row_groups(); ++i) {
    RowGroup& group =
        footer->rowGroups.emplace_back(convertRowGroup(*metadata->RowGroup(i), *footer));
    group.firstRow = std::exchange(numRows, numRows + group.numRows);
  }
  return footer;
}

}  // namespace

DataType nestedTypeOf(TypeKind kind, Schema parts) {
  if (kind == TypeKind::kArray) return DataType::array(parts[0].type);
  if (kind == TypeKind::kMap) return DataType::map(parts[0].type, parts[1].type);
  return DataType::structOf(std::move(parts));
}

FooterPtr readFooter(const InputFile& file,
                     Error (*damaged)(std::string_view, std::string_view)) try {
  static LruCache<const Footer> cache(kCacheBytes);
  std::string key = file.version().key();
  FooterPtr footer = cache.find(key);
  if (!footer) {
    footer = parseFooter(file);
    cache.insert(std::move(key), footer, footer->byteSize());
  }
  if (footer->file.fileSystem == file.version().fileSystem) return footer;
  // Whoever opens the file again must do so with this reader's credentials.
  auto own = std::make_shared<Footer>(*footer);
  own->file = file.version();
  return own;
} catch (const Error&) {
  throw;
} catch (const std::exception& error) {
  throw damaged(file.version().path, absl::StripTrailingAsciiWhitespace(error.what()));
}

std::vector<FooterPtr> tryReadFooters(std::span<const DataFile* const> files, ThreadPool* threads) {
  std::vector<FooterPtr> footers(files.size());
  const auto read = [&](size_t i) {
    try {
      footers[i] = readFooter(InputFile(*files[i]), errors::failedReadFile);
    } catch (const Error&) {
      footers[i] = nullptr;
    }
  };
  if (!files.empty() && isRemote(*files.front())) threads = &ioThreads();
  if (threads != nullptr && files.size() > 1) {
    threads->parallelFor(files.size(), read);
  } else {
    for (size_t i = 0; i < files.size(); ++i) read(i);
  }
  return footers;
}

}  // namespace cerium::parquet
