#pragma once

#include <optional>
#include <string>
#include <vector>

#include "types/value.h"

namespace cerium {

/// What data files call a column of a table, or a part of a nested one.
struct FieldMapping {
  /// If it is set and a file has ids, it alone finds the field.
  std::optional<int32_t> id;
  /// Otherwise the first of these that the file has does. A writer uses the first.
  std::vector<std::string> names;
  /// What it holds in a file that lacks it, where that is not NULL.
  std::optional<Value> initialDefault;
  /// One for each of the type's `fields`.
  std::vector<FieldMapping> children;
  /// If not zero, files hold so many bytes for each value: of a BINARY, or of a STRING that is the
  /// text of a UUID.
  uint32_t fixedLength = 0;

  bool operator==(const FieldMapping&) const = default;
};

/// A table's columns, and where files keep them. A file may have a narrower type than the table.
struct FileSchema {
  Schema schema;
  /// One for each column.
  std::vector<FieldMapping> mappings;
  /// Whether `names` ignore case.
  bool ignoresCase = false;
  /// Whether the settings of Spark's file sources hold: those about calendars and, in a query,
  /// `ignoreMissingFiles` and `ignoreCorruptFiles`.
  bool followsFileSettings = false;
  /// If not, ids are only written, and `names` find every field.
  bool matchesIds = true;

  bool operator==(const FileSchema&) const = default;
  uint64_t hash() const;

  /// Finds each field by its own name.
  static FileSchema byName(Schema schema);
};

using FileSchemaPtr = std::shared_ptr<const FileSchema>;

/// The value without the fields that the structs of `pruned` lack.
Value pruneValue(const Value& value, const DataType& pruned);

}  // namespace cerium
