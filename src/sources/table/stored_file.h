#pragma once

#include "sources/parquet/metadata.h"
#include "sources/split_format.h"

namespace cerium {

/// A table's data file in ORC or Avro, with the columns as it has them. Dates and times are taken
/// as they are stored, and a timestamp without a zone comes as the instant that reads so in UTC.
class StoredFile {
 public:
  /// Raises for another format.
  static std::unique_ptr<StoredFile> open(const DataFile& file, std::string_view format);

  virtual ~StoredFile() = default;

  /// Only their names, ids, types and children are set.
  const std::vector<parquet::FileField>& fields() const { return fields_; }
  /// It must outlive the result.
  virtual std::unique_ptr<SplitReaderFactory> buildReader(ReadRequest request) const = 0;

 protected:
  explicit StoredFile(std::vector<parquet::FileField> fields) : fields_(std::move(fields)) {}

 private:
  std::vector<parquet::FileField> fields_;
};

}  // namespace cerium
