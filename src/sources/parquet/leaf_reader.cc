#include "sources/parquet/leaf_reader.h"

#include <deque>

#include "sources/parquet/byte_reader.h"

namespace cerium::parquet {
namespace {

/// Operators keep work for each entry of a dictionary, which pays only if entries repeat.
constexpr Row kMaxSharedDictionary = 4096;
constexpr Row kMinRowsPerEntry = 2;

struct Page {
  PageLocation location;
  Row firstRow = 0;
  std::optional<DecodedPage> decoded;

  Row endRow() const { return firstRow + location.header.numValues; }
  bool holdsCodes() const { return location.header.holdsCodes(); }
};

/// Adds its own lifetime to the context's loading time.
class LoadingTimer {
 public:
  explicit LoadingTimer(ReaderContext& context) : total_(context.loadingTime) {}
  LoadingTimer(const LoadingTimer&) = delete;
  LoadingTimer& operator=(const LoadingTimer&) = delete;
  ~LoadingTimer() { total_ += ReaderContext::Clock::now() - start_; }

 private:
  ReaderContext::Clock::duration& total_;
  ReaderContext::Clock::time_point start_ = ReaderContext::Clock::now();
};

/// The code of NULL is the size of the dictionary.
class ChunkReader final : public LeafReader {
 public:
  ChunkReader(const ChunkSource& source, ReaderContext& context)
      : source_(source),
        context_(context),
        reader_(source, context),
        type_(source.column.converter.type()),
        width_(widthOf(type_.storage())) {}

  VectorPtr read(RowSet rows) override { return readRows(rows, false); }
  VectorPtr consume(RowSet rows) override { return readRows(rows, true); }

  void discardBefore(Row row) override {
    while (!pages_.empty() && pages_.front().endRow() <= row) pages_.pop_front();
    firstKeptRow_ = row;
  }

  Row select(RowSet rows, ColumnTest& test, Row* passed) override try {
    Row* out = passed;
    forEachPage(rows, [&](Page& page, RowSet part, Row /*index*/) {
      const CodeSet* passing = page.holdsCodes() ? passingCodes(test, part.first()) : nullptr;
      out += passing ? selectByCodes(page, part, *passing, out)
                     : ColumnReader::select(part, test, out);
    });
    return static_cast<Row>(out - passed);
  } catch (const FormatError& error) {
    throw source_.failure(error.what());
  }

  PageLevels levelsAt(Row entry) override try {
    Page& page = pageOf(entry);
    const DecodedPage& decoded = decode(page);
    return {page.firstRow, page.endRow(), decoded.definitions, decoded.repetitions};
  } catch (const FormatError& error) {
    throw source_.failure(error.what());
  }

 private:
  Page& pageOf(Row row) {
    while (nextRow_ <= row) {
      const PageLocation location = reader_.nextDataPage();
      checkFormat(location.header.numValues <= source_.numEntries() - nextRow_,
                  "the pages hold more rows than the row group");
      const Row firstRow = std::exchange(nextRow_, nextRow_ + location.header.numValues);
      if (nextRow_ > firstKeptRow_) pages_.push_back({location, firstRow});
    }
    return *std::ranges::upper_bound(pages_, row, {}, &Page::endRow);
  }

  /// Visits each page that holds some of the rows, with those rows and the index of their first.
  /// They come at most kVectorSize at a time.
  template <class Visit>
  void forEachPage(RowSet rows, Visit visit) {
    for (Row done = 0; done < rows.size();) {
      const RowSet rest = rows.slice(done, kVectorSize);
      Page& page = pageOf(rest.first());
      const RowSet part = rest.slice(0, rest.countBefore(page.endRow()));
      visit(page, part, done);
      done += part.size();
    }
  }

  const DecodedPage& decode(Page& page) {
    if (!page.decoded) {
      const LoadingTimer timer(context_);
      page.decoded = reader_.readDataPage(page.location);
    }
    return *page.decoded;
  }

  const StoredValues& dictionary() {
    if (!dictionary_) {
      const LoadingTimer timer(context_);
      dictionary_ = reader_.readDictionary();
    }
    return *dictionary_;
  }

  Row numCodes() { return dictionary().size + (source_.mayHaveNulls() ? 1 : 0); }

  VectorPtr dictionaryEntries(Row first, Row count) {
    const StoredValues& entries = dictionary();
    const MutableVectorPtr vector = Vector::makeFlat(type_, count);
    std::memcpy(vector->mutableValues<char>(), entries.array.data + (first * width_),
                count * width_);
    if (first + count > entries.size) vector->setNull(count - 1);
    if (entries.strings) vector->retain(entries.strings);
    return vector;
  }

  /// Where the rows' values are among those of a page with NULLs. A NULL gets the next one's place.
  std::span<const Row> positionsOf(const Page& page, RowSet rows) {
    const Row* ranks = page.decoded->ranks.as<Row>();
    if (rows.isRange()) return {ranks + (rows.first() - page.firstRow), rows.size()};
    gatherValues(ranks, sizeof(Row), {rows.list(), rows.size()}, page.firstRow,
                 context_.positions.data());
    return {context_.positions.data(), rows.size()};
  }

  /// Calls `visit` with the index of each row, and whether it is NULL.
  template <class Visit>
  static void forEachNullFlag(const Page& page, RowSet rows, Visit visit) {
    const Row* ranks = page.decoded->ranks.as<Row>();
    const size_t count = rows.size();
    if (rows.isRange()) {
      ranks += rows.first() - page.firstRow;
      for (size_t i = 0; i < count; ++i) visit(i, ranks[i] == ranks[i + 1]);
    } else {
      for (size_t i = 0, base = page.firstRow; i < count; ++i) {
        visit(i, ranks[rows.list()[i] - base] == ranks[rows.list()[i] - base + 1]);
      }
    }
  }

  void pickCodes(const HybridRuns& runs, std::span<const Row> positions, Row base, Row* codes) {
    const Row spread = positions.back() - positions.front() + 1;
    if (spread > ReaderContext::kSparseRatio * positions.size()) {
      runs.extract(positions, base, codes);
    } else {
      runs.unpack(positions.front() - base, spread, context_.unpacked.data());
      compactCodes(context_.unpacked.data(), positions, codes);
    }
  }

  void readCodes(Page& page, RowSet rows, Row* codes) {
    const DecodedPage& decoded = decode(page);
    if (decoded.hasNulls()) {
      pickCodes(decoded.codes, positionsOf(page, rows), 0, codes);
    } else if (rows.isRange()) {
      decoded.codes.unpack(rows.first() - page.firstRow, rows.size(), codes);
    } else {
      pickCodes(decoded.codes, {rows.list(), rows.size()}, page.firstRow, codes);
    }
    const Row nullCode = reader_.dictionarySize();
    checkFormat(maxOf({codes, rows.size()}) < std::max<Row>(nullCode, 1),
                "a code is not in the dictionary");
    if (decoded.hasNulls()) {
      forEachNullFlag(page, rows,
                      [=](size_t i, bool isNull) { codes[i] = isNull ? nullCode : codes[i]; });
    }
  }

  /// Fills the vector from `index` on.
  void readValues(Page& page, RowSet rows, Vector& vector, Row index) {
    const StoredValues& source = page.holdsCodes() ? dictionary() : decode(page).values;
    const uint8_t* values = source.array.data;
    char* out = vector.mutableValues<char>() + (index * width_);
    if (page.holdsCodes()) {
      readCodes(page, rows, context_.codes.data());
      gatherValues(values, width_, {context_.codes.data(), rows.size()}, 0, out);
    } else if (page.decoded->hasNulls()) {
      gatherValues(values, width_, positionsOf(page, rows), 0, out);
    } else if (rows.isRange()) {
      std::memcpy(out, values + ((rows.first() - page.firstRow) * width_), rows.size() * width_);
    } else {
      gatherValues(values, width_, {rows.list(), rows.size()}, page.firstRow, out);
    }
    if (source.strings) vector.retain(source.strings);
    if (page.decoded->hasNulls()) {
      uint8_t* nulls = vector.mutableNulls() + index;
      forEachNullFlag(page, rows, [=](size_t i, bool isNull) { nulls[i] = isNull; });
    }
  }

  bool staysEncoded(RowSet rows) {
    if (type_.storage() != Storage::kString || !pageOf(rows.first()).holdsCodes()) return false;
    bool isEncoded = reader_.dictionarySize() <=
                     std::min(kMaxSharedDictionary, source_.numEntries() / kMinRowsPerEntry);
    if (isEncoded)
      forEachPage(rows, [&](Page& page, RowSet, Row) { isEncoded &= page.holdsCodes(); });
    return isEncoded;
  }

  VectorPtr readRows(RowSet rows, bool discards) try {
    if (discards) discardBefore(rows.first());
    const bool isEncoded = staysEncoded(rows);
    if (isEncoded && !sharedDictionary_) sharedDictionary_ = dictionaryEntries(0, numCodes());
    const MutableVectorPtr vector = isEncoded
                                        ? Vector::makeDictionary(sharedDictionary_, rows.size())
                                        : Vector::makeFlat(type_, rows.size());
    forEachPage(rows, [&](Page& page, RowSet part, Row index) {
      if (discards) discardBefore(part.first());
      if (isEncoded) {
        readCodes(page, part, vector->mutableIndices() + index);
      } else {
        readValues(page, part, *vector, index);
      }
    });
    return vector;
  } catch (const FormatError& error) {
    throw source_.failure(error.what());
  }

  /// Null while it is cheaper to test the rows from `row` on than to test the dictionary.
  const CodeSet* passingCodes(ColumnTest& test, Row row) {
    const double numLiveRows = test.liveFraction * (source_.numEntries() - row);
    if (!test.passingCodes && !test.needsRows &&
        double{kMinRowsPerEntry} * reader_.dictionarySize() <= numLiveRows) {
      testDictionary(test, numCodes());
    }
    return test.passingCodes ? &*test.passingCodes : nullptr;
  }

  void testDictionary(ColumnTest& test, Row count) try {
    const LoadingTimer timer(context_);
    CodeSet passing(count);
    for (Row first = 0; first < count; first += kVectorSize) {
      test.evaluate(dictionaryEntries(first, std::min(kVectorSize, count - first)))
          .forEach([&](Row index) { passing.insert(first + index); });
    }
    test.passingCodes = std::move(passing);
    context_.metrics->dictionariesFiltered.fetch_add(1, std::memory_order_relaxed);
  } catch (const Error&) {
    test.needsRows = true;
  }

  Row selectByCodes(Page& page, RowSet rows, const CodeSet& passing, Row* passed) {
    if (passing.empty()) return 0;
    if (passing.isFull()) {
      rows.copyTo(passed);
      return rows.size();
    }
    readCodes(page, rows, context_.codes.data());
    return passing.select(context_.codes.data(), rows, passed);
  }

  ChunkSource source_;
  ReaderContext& context_;
  PageReader reader_;
  DataType type_;
  size_t width_;

  /// Those from `firstKeptRow_` to `nextRow_`, whose headers have been read.
  std::deque<Page> pages_;
  Row firstKeptRow_ = 0;
  Row nextRow_ = 0;
  std::optional<StoredValues> dictionary_;
  VectorPtr sharedDictionary_;
};

}  // namespace

std::unique_ptr<LeafReader> makeLeafReader(const ChunkSource& source, ReaderContext& context) {
  return std::make_unique<ChunkReader>(source, context);
}

}  // namespace cerium::parquet
