#pragma once

// The schema that Spark notes in a file's footer, as JSON. It has types that Parquet's own lacks.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sources/table/file_schema.h"

namespace cerium::parquet {

inline constexpr std::string_view kSparkSchemaKey = "org.apache.spark.sql.parquet.row.metadata";

std::string toSparkJson(const DataType& type);

/// The schema's fields, for the sake of their metadata. Empty if none has any.
Schema fieldsWithMetadata(std::string_view json);

/// The id that a field's metadata gives it. Raises for one that is not a number.
std::optional<int32_t> fieldIdOf(const StructField& field);
/// Finds the fields that have ids by those alone, and the others by their names.
FileSchema withFieldIds(Schema schema);

/// For each leaf in order, its type if only Spark's schema shows it: an interval, or void. It may
/// be empty if there is none.
std::vector<std::optional<DataType>> sparkOnlyTypes(std::string_view json);

}  // namespace cerium::parquet
