#pragma once

#include <span>

#include "sources/parquet/metadata.h"
#include "sources/table/file_schema.h"

namespace cerium::parquet {

/// What a table says of its columns, or of the fields of a struct, a list or a map.
struct DeclaredFields {
  std::span<const StructField> fields;
  std::span<const FieldMapping> mappings;
};

/// What it says of one of those, which may be nothing.
struct DeclaredField {
  DeclaredField(const DeclaredFields& parent, std::string_view fieldName);

  std::string_view name;
  const FieldMapping* mapping = nullptr;
  bool isRequired = false;
  DeclaredFields parts;
};

/// Finds a table's fields among those of one file. A field's `path` names it in messages.
struct FieldFinder {
  std::string_view file;
  /// Whether the file has ids, and the table goes by them.
  bool matchesIds;
  bool caseSensitive;
  /// As in ReadOptions.
  bool ignoresMissingIds;

  /// Null if the file lacks it. Raises if it has several.
  const FileField* find(std::span<const FileField> fields, const DeclaredField& wanted,
                        std::string_view path) const;
  /// What a field holds that the file lacks. Raises if it must not be missing.
  Value valueIfAbsent(const DeclaredField& wanted, const DataType& type,
                      std::string_view path) const;

 private:
  const FileField* findById(std::span<const FileField> fields, int32_t id) const;
  const FileField* findByName(std::span<const FileField> fields, std::string_view name,
                              std::string_view path) const;
};

/// Whether any has an id, at any depth.
bool haveFieldIds(std::span<const FileField> fields);

}  // namespace cerium::parquet
