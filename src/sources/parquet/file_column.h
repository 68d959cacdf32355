#pragma once

#include <optional>

#include "sources/input_file.h"
#include "sources/parquet/metadata.h"
#include "sources/parquet/parquet_options.h"
#include "sources/parquet/value_converter.h"
#include "sources/table/file_schema.h"

namespace cerium::parquet {

/// Where a file keeps primitive values of the table, and how they become the table's.
struct FileColumn {
  std::string name;
  size_t leaf;
  ValueConverter converter;
  bool verifiesChecksums = false;
};

/// Where a file keeps a column of the table, or a part of a nested one.
struct ColumnMapping {
  static ColumnMapping ofConstant(Value value) {
    return {.type = value.type(), .constant = std::move(value)};
  }
  static ColumnMapping ofRowIndex() { return {.type = kLongType, .isRowIndex = true}; }

  bool isConstant() const { return field == nullptr && !isRowIndex && children.empty(); }
  Value valueIfAbsent() const { return constant.isNull() ? Value::null(type) : constant; }

  DataType type;
  /// Null if it is not read from the file. It points into the footer.
  const FileField* field = nullptr;
  /// Set for a primitive that the file has.
  std::optional<FileColumn> leaf;
  /// For a nested one that the file has, one for each of the type's fields. If it has none of
  /// those, one more follows, whose levels tell where the NULLs and the lists are. A variant has
  /// one, for the struct that it is stored as. A struct that the file lacks may be made of them
  /// too.
  std::vector<ColumnMapping> children;
  /// What it holds in every row, if nothing else gives its values.
  Value constant;
  /// Whether it holds each row's place in the file.
  bool isRowIndex = false;
};

/// Finds a column, whose structs may lack fields, as the schema says. Raises if the file has it in
/// an unfit type.
ColumnMapping mapColumn(const Footer& footer, const StructField& column, const FileSchema& schema,
                        const ReadOptions& options);

/// Raises unless the file is still the one that the footer was read from.
std::unique_ptr<InputFile> reopen(const Footer& footer);

}  // namespace cerium::parquet
