#include "sources/parquet/parquet_errors.h"

#include <fmt/format.h>

namespace cerium::errors {

Error parquetTypeNotSupported(std::string_view column, std::string_view parquetType) {
  return {ErrorKind::kAnalysis,
          "PARQUET_TYPE_NOT_SUPPORTED",
          fmt::format("The column `{}` has the Parquet type {}, which cannot be read. Declare a "
                      "schema without it.",
                      column, parquetType),
          {{"parquetType", std::string(parquetType)}}};
}

Error int96IsNotTimestamp(std::string_view column) {
  return {ErrorKind::kAnalysis,
          "PARQUET_TYPE_NOT_SUPPORTED",
          fmt::format("The column `{}` is INT96, which can only be read as a timestamp. Set "
                      "spark.sql.parquet.int96AsTimestamp to true.",
                      column),
          {{"parquetType", "INT96"}}};
}

Error invalidFieldId(std::string_view field, std::string_view id) {
  return {
      ErrorKind::kIllegalArgument, "INVALID_COLUMN_METADATA",
      fmt::format("The parquet.field.id of `{}` must be a 32-bit integer, and is {}.", field, id)};
}

Error cannotWriteNull(std::string_view field) {
  return {ErrorKind::kRuntime, "NOT_NULL_ASSERT_VIOLATION",
          fmt::format("NULL cannot be written to `{}`, which is required.", field)};
}

}  // namespace cerium::errors

namespace cerium::parquet::losses {

DataLoss alteredValues(std::string_view column, const DataType& type) {
  if (type.isIntegral()) {
    return {"INTEGER_OVERFLOW",
            fmt::format("Values of the column `{}` do not fit in {}, and wrap around.", column,
                        type.sql()),
            "Declare the column with a wider type.", "row group"};
  }
  return {
      "NANOSECONDS",
      fmt::format("The nanoseconds of the column `{}` are cut off, since {} holds microseconds.",
                  column, type.sql()),
      "Unless it is INT96, declare it as BIGINT to keep them, as "
      "spark.sql.legacy.parquet.nanosAsLong does for timestamps.",
      "row group"};
}

}  // namespace cerium::parquet::losses
