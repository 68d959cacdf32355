#include "sources/parquet/chunk_encoder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sources/parquet/byte_reader.h"
#include "sources/parquet/dictionary_encoder.h"
#include "sources/parquet/page_header.h"
#include "sources/parquet/plain_layouts.h"
#include "sources/parquet/run_encoder.h"

namespace cerium::parquet {
namespace {

/// How many values there must be for each entry of a dictionary. With fewer, a number's codes
/// take more room than a codec leaves of the plain values.
constexpr size_t kNumbersPerEntry = 5;
constexpr size_t kStringsPerEntry = 2;
/// Longer bounds would swell the footer.
constexpr size_t kMaxBoundSize = 4096;

/// The part of a chunk that one page holds. It starts and ends with a row.
struct PageExtent {
  size_t firstRow = 0;
  size_t numRows = 0;
  size_t firstEntry = 0;
  size_t numEntries = 0;
  size_t firstValue = 0;
  size_t numValues = 0;

  PageExtent next() const {
    return {.firstRow = firstRow + numRows,
            .firstEntry = firstEntry + numEntries,
            .firstValue = firstValue + numValues};
  }
};

/// Compresses pages and puts them one after another, each behind its header.
class PageSink {
 public:
  PageSink(const PageOptions& options, EncodedChunk& chunk)
      : compressor_(options.codec, options.compressionLevel),
        hasChecksums_(options.hasChecksums),
        chunk_(chunk) {}

  /// Where the next page is put together.
  ByteWriter& body() { return body_; }

  /// With no levels given, all are the greatest.
  void writeLevels(std::span<const uint8_t> levels, uint8_t maxLevel, const PageExtent& page) {
    if (maxLevel == 0) return;
    body_.write<uint32_t>(0);
    const size_t start = body_.size();
    const int bitWidth = std::bit_width(maxLevel);
    if (levels.empty()) {
      encodeRepeatedRun(maxLevel, page.numEntries, bitWidth, body_);
    } else {
      encodeRuns(levels.subspan(page.firstEntry, page.numEntries), bitWidth, body_);
    }
    storeUnaligned<uint32_t>(body_.data() + start - sizeof(uint32_t), body_.size() - start);
  }

  FileRange finishPage(PageType type, Encoding encoding, size_t numValues) {
    constexpr const char* kTooLarge = "a row holds more than the 2 GiB that fit in a page";
    checkFormat(std::in_range<int32_t>(body_.size()), kTooLarge);
    compressed_.clear();
    compressor_.compress(body_.span(), compressed_);
    checkFormat(std::in_range<int32_t>(std::max(compressed_.size(), numValues)), kTooLarge);
    PageHeader header{.type = type,
                      .compressedSize = static_cast<uint32_t>(compressed_.size()),
                      .uncompressedSize = static_cast<uint32_t>(body_.size()),
                      .numValues = static_cast<uint32_t>(numValues),
                      .encoding = encoding};
    if (hasChecksums_) header.checksum = pageChecksum(compressed_.span());

    const size_t start = chunk_.bytes.size();
    writePageHeader(header, chunk_.bytes);
    chunk_.uncompressedSize += chunk_.bytes.size() - start + body_.size();
    chunk_.bytes.append(compressed_.span());
    body_.clear();
    return {start, chunk_.bytes.size() - start};
  }

 private:
  Compressor compressor_;
  bool hasChecksums_;
  EncodedChunk& chunk_;
  ByteWriter body_;
  ByteWriter compressed_;
};

/// The least and the greatest of the values so far.
template <class T>
struct Extremes {
  void add(std::span<const T> values) {
    if (values.empty()) return;
    auto [least, greatest] = range.value_or(std::pair(values.front(), values.front()));
    for (const T& value : values) {
      if constexpr (std::floating_point<T>) hasNan |= std::isnan(value);
      if (value < least) least = value;
      if (greatest < value) greatest = value;
    }
    range = {least, greatest};
  }

  void add(const Extremes& other) {
    hasNan |= other.hasNan;
    if (other.range) add(std::array{other.range->first, other.range->second});
  }

  std::optional<std::pair<T, T>> range;
  bool hasNan = false;
};

template <class Layout>
class ChunkEncoder {
 public:
  using T = Layout::Type;
  static constexpr bool kIsString = std::same_as<T, String>;
  static constexpr bool kIsBoolean = std::same_as<Layout, BooleanLayout>;

  ChunkEncoder(Layout layout, std::span<const T> values, const Levels& levels,
               const PageOptions& options)
      : layout_(layout), values_(values), levels_(levels), options_(options) {}

  EncodedChunk encode() && {
    // As in parquet-java, whose users' readers may expect no dictionary of these.
    if constexpr (!kIsBoolean && !std::same_as<Layout, FixedBytesLayout>) writeDictionary();
    chunk_.numEntries = levels_.definitions.empty() ? values_.size() : levels_.definitions.size();
    Extremes<T> all;
    for (PageExtent page; page.firstEntry < chunk_.numEntries; page = page.next()) {
      fill(page);
      const Extremes<T> extremes = extremesOf(page);
      all.add(extremes);
      chunk_.dataPages.push_back({writeDataPage(page), static_cast<Row>(page.firstRow),
                                  static_cast<Row>(page.numEntries),
                                  statisticsOf(extremes, page.numEntries - page.numValues)});
    }
    chunk_.statistics = statisticsOf(all, chunk_.numEntries - values_.size());
    return std::move(chunk_);
  }

 private:
  void writeDictionary() {
    const size_t maxEntries = values_.size() / (kIsString ? kStringsPerEntry : kNumbersPerEntry);
    if (maxEntries == 0) return;
    dictionary_ = buildDictionary(layout_, values_, maxEntries, options_.maxDictionaryBytes);
    if (!dictionary_) return;
    chunk_.hasDictionary = true;
    writePlain(dictionary_->entries);
    pages_.finishPage(PageType::kDictionary, Encoding::kPlain, dictionary_->entries.size());
  }

  size_t encodedSizeOf(size_t value) const {
    return dictionary_ ? sizeof(uint16_t) : layout_.sizeOf(values_[value]);
  }

  /// Gives an empty page its rows.
  void fill(PageExtent& page) const {
    const size_t numLeft = chunk_.numEntries - page.firstEntry;
    if (levels_.definitions.empty() && (!kIsString || dictionary_)) {
      const size_t numFitting = std::max<size_t>(options_.maxBytes / encodedSizeOf(0), 1);
      page.numRows = std::min({numLeft, options_.maxRows, numFitting});
      page.numEntries = page.numValues = page.numRows;
      return;
    }
    for (size_t numBytes = 0; page.numEntries < numLeft; ++page.numEntries) {
      const size_t entry = page.firstEntry + page.numEntries;
      if (levels_.repetitions.empty() || levels_.repetitions[entry] == 0) {
        if (page.numRows == options_.maxRows || numBytes >= options_.maxBytes) return;
        ++page.numRows;
      }
      if (levels_.definitions.empty() || levels_.definitions[entry] == levels_.maxDefinition) {
        numBytes += encodedSizeOf(page.firstValue + page.numValues++);
      }
    }
  }

  std::span<const uint32_t> codesOf(const PageExtent& page) const {
    return std::span(dictionary_->codes).subspan(page.firstValue, page.numValues);
  }

  void writePlain(std::span<const T> values) {
    if constexpr (kIsBoolean) {
      packBits(values, 1, pages_.body());
    } else {
      size_t size = 0;
      for (const T& value : values) size += layout_.sizeOf(value);
      uint8_t* out = pages_.body().reserve(size);
      for (const T& value : values) out = layout_.store(out, value);
      pages_.body().advanceTo(out);
    }
  }

  FileRange writeDataPage(const PageExtent& page) {
    pages_.writeLevels(levels_.repetitions, levels_.maxRepetition, page);
    pages_.writeLevels(levels_.definitions, levels_.maxDefinition, page);
    if (!dictionary_) {
      writePlain(values_.subspan(page.firstValue, page.numValues));
      return pages_.finishPage(PageType::kData, Encoding::kPlain, page.numEntries);
    }
    const int bitWidth = std::bit_width((dictionary_->entries.size() - 1) | 1);
    pages_.body().write(static_cast<uint8_t>(bitWidth));
    encodeRuns(codesOf(page), bitWidth, pages_.body());
    return pages_.finishPage(PageType::kData, Encoding::kRleDictionary, page.numEntries);
  }

  Extremes<T> extremesOf(const PageExtent& page) const {
    Extremes<T> extremes;
    // The format gives INT96 no order.
    if constexpr (std::same_as<Layout, Int96Layout>) return extremes;
    if (!kIsString || !dictionary_ || dictionary_->entries.size() > page.numValues) {
      extremes.add(values_.subspan(page.firstValue, page.numValues));
      return extremes;
    }
    // Equal strings are the slowest to compare, so each entry is looked at once.
    std::vector<uint8_t> isUsed(dictionary_->entries.size());
    for (const uint32_t code : codesOf(page)) isUsed[code] = 1;
    for (size_t code = 0; code < isUsed.size(); ++code) {
      if (isUsed[code] != 0) extremes.add(std::span(dictionary_->entries).subspan(code, 1));
    }
    return extremes;
  }

  std::string boundOf(const T& value) const {
    if constexpr (kIsString) {
      return std::string(value.view());
    } else {
      std::array<uint8_t, sizeof(Int128)> bytes{};
      return {bytes.data(), layout_.store(bytes.data(), value)};
    }
  }

  /// There are no bounds beside a NaN, for Spark would skip its row although it is the greatest.
  EncodedStatistics statisticsOf(const Extremes<T>& extremes, size_t numNulls) const {
    EncodedStatistics statistics{.nullCount = numNulls};
    if (!extremes.range || extremes.hasNan) return statistics;
    auto [least, greatest] = *extremes.range;
    if constexpr (std::floating_point<T>) {
      if (least == 0) least = -T{0};
      if (greatest == 0) greatest = T{0};
    }
    if (std::max(layout_.sizeOf(least), layout_.sizeOf(greatest)) <= kMaxBoundSize) {
      statistics.bounds.emplace(boundOf(least), boundOf(greatest));
    }
    return statistics;
  }

  Layout layout_;
  std::span<const T> values_;
  const Levels& levels_;
  const PageOptions& options_;
  EncodedChunk chunk_;
  PageSink pages_{options_, chunk_};
  std::optional<Dictionary<T>> dictionary_;
};

}  // namespace

template <class Layout>
EncodedChunk encodeChunk(Layout layout, std::span<const typename Layout::Type> values,
                         const Levels& levels, const PageOptions& options) {
  return ChunkEncoder<Layout>(layout, values, levels, options).encode();
}

template EncodedChunk encodeChunk(BooleanLayout, std::span<const uint8_t>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(NumberLayout<int32_t>, std::span<const int32_t>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(NumberLayout<int64_t>, std::span<const int64_t>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(NumberLayout<float>, std::span<const float>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(NumberLayout<double>, std::span<const double>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(ByteArrayLayout, std::span<const String>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(FixedBytesLayout, std::span<const String>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(BigEndianLayout, std::span<const Int128>, const Levels&,
                                  const PageOptions&);
template EncodedChunk encodeChunk(Int96Layout, std::span<const int64_t>, const Levels&,
                                  const PageOptions&);

}  // namespace cerium::parquet
