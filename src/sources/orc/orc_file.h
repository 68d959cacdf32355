#pragma once

#include <optional>
#include <ostream>
#include <vector>

#include "sources/input_file.h"
#include "sources/orc/file_tail.h"
#include "sources/orc/library.h"
#include "types/data_type.h"

namespace cerium::orc {

struct Stripe {
  uint64_t offset;
  /// In bytes.
  uint64_t size;
  /// Among the rows of the file.
  uint64_t firstRow;
  uint64_t numRows;
};

/// An open file whose footer has been read. It serves one thread.
class OrcFile {
 public:
  /// A scan's errors have another condition than those of inference, as in Spark.
  enum class Purpose : uint8_t { kSchema, kRows };

  OrcFile(const DataFile& file, Purpose purpose, MemoryTrackerPtr memory = nullptr);

  const std::string& path() const { return path_; }
  const InputFile& input() const { return *input_; }
  /// A file of no bytes has none, and so has one whose writer was given no row.
  bool hasColumns() const { return reader_ && reader_->getType().getSubtypeCount() > 0; }
  const std::vector<Stripe>& stripes() const { return stripes_; }
  uint64_t numRows() const;
  Calendar calendar() const { return tail_.calendar; }

  // These need a file that has columns.

  const ::orc::Reader& reader() const { return *reader_; }
  /// Raises for a column that no SQL type matches.
  Schema schema() const;
  /// Its batches hold a TIMESTAMP as they would an instant.
  std::unique_ptr<::orc::RowReader> newRowReader(const ::orc::RowReaderOptions& options);

 private:
  std::unique_ptr<::orc::Reader> openReader(const std::string& serializedTail);
  void readFooter();

  std::string path_;
  TrackedPool pool_;
  /// liborc would print what it finds odd. A stream with no buffer drops it.
  std::ostream remarks_{nullptr};
  std::shared_ptr<const InputFile> input_;
  std::unique_ptr<::orc::Reader> reader_;
  std::unique_ptr<::orc::Reader> instantsReader_;
  FileTail tail_;
  std::vector<Stripe> stripes_;
};

/// The SQL type that holds the values of a type that is not nested, whatever Spark has noted on it.
/// Nothing if there is none.
std::optional<DataType> storedTypeOf(const OrcType& type);
/// The same with Spark's note, and for any type.
std::optional<DataType> sqlTypeOf(const OrcType& type);

/// What Java assumes for the decimals of Hive 0.11, which state none.
inline constexpr int kUnstatedDecimalScale = 10;

}  // namespace cerium::orc
