#include "connect/planner/io_errors.h"

#include <fmt/format.h>

namespace cerium::errors {

Error schemaIsNoStruct(const DataType& type) {
  return {ErrorKind::kAnalysis,
          "INVALID_SCHEMA_TYPE_NON_STRUCT",
          fmt::format("The schema is the type {}, and not a list of columns.", type.sql()),
          {{"dataType", fmt::format("\"{}\"", type.sql())}}};
}

Error recordsInSeveralColumns(const Schema& columns) {
  return {ErrorKind::kAnalysis, "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
          fmt::format("A DataFrame of records must have one column, and this one is a {}.",
                      DataType::structOf(columns).sql())};
}

Error invalidPartitionTransform(std::string_view expression) {
  return {ErrorKind::kAnalysis,
          "_LEGACY_ERROR_TEMP_1316",
          fmt::format("A table cannot be partitioned by {}. Name a column, or a transform of one.",
                      expression),
          {{"expr", std::string(expression)}}};
}

Error invalidViewName(std::string_view name) {
  return {ErrorKind::kAnalysis,
          "_LEGACY_ERROR_TEMP_1321",
          fmt::format("Invalid view name: {}. One with other characters than letters, digits and "
                      "underscores needs backticks.",
                      name),
          {{"viewName", std::string(name)}}};
}

}  // namespace cerium::errors
