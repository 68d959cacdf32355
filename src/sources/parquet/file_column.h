#pragma once

#include <optional>

#include "sources/input_file.h"
#include "sources/parquet/metadata.h"
#include "sources/parquet/value_converter.h"

namespace cerium::parquet {

struct ReadOptions {
  bool caseSensitive = false;

  bool operator==(const ReadOptions&) const = default;
  bool sameName(std::string_view left, std::string_view right) const;
};

/// Where a file keeps a column of the table, and how its values become the table's.
struct FileColumn {
  std::string name;
  size_t leaf;
  ValueConverter converter;
};

/// Nothing if the file has no column of that name. Raises if it has one of an unfit type.
std::optional<FileColumn> findColumn(const Footer& footer, const StructField& column,
                                     const ReadOptions& options);

/// Raises unless the file is still the one that the footer was read from.
std::unique_ptr<InputFile> reopen(const Footer& footer);

}  // namespace cerium::parquet
