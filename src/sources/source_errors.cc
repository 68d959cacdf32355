#include "sources/source_errors.h"

#include <fmt/format.h>

namespace cerium::errors {
namespace {

Error readFailure(std::string_view subclass, std::string_view path, std::string_view reason,
                  Error::Parameters parameters = {}) {
  parameters.emplace_back("path", path);
  return {ErrorKind::kExecution, fmt::format("FAILED_READ_FILE.{}", subclass),
          fmt::format("Cannot read {}: {}.", path, reason), std::move(parameters)};
}

}  // namespace

Error dataSourceNotFound(std::string_view format) {
  return {ErrorKind::kExecution,
          "DATA_SOURCE_NOT_FOUND",
          fmt::format("There is no data source named `{}`.", format),
          {{"provider", std::string(format)}}};
}

Error invalidOptionValue(std::string_view option, std::string_view value) {
  return {ErrorKind::kIllegalArgument,
          "INVALID_OPTION_VALUE",
          fmt::format("'{}' is not a value that the option `{}` takes.", value, option),
          {{"option", std::string(option)}, {"value", std::string(value)}}};
}

Error pathNotFound(std::string_view path) {
  return {ErrorKind::kAnalysis,
          "PATH_NOT_FOUND",
          fmt::format("There is no file or folder at {}.", path),
          {{"path", std::string(path)}}};
}

Error unableToInferSchema(std::string_view format, std::string_view path) {
  return {ErrorKind::kAnalysis,
          "UNABLE_TO_INFER_SCHEMA",
          fmt::format("There is no {} file at '{}' to take a schema from. State the columns, or "
                      "set recursiveFileLookup if the files are in folders below it.",
                      format, path),
          {{"format", std::string(format)}}};
}

Error duplicateFileColumn(std::string_view column) {
  return {ErrorKind::kAnalysis,
          "COLUMN_ALREADY_EXISTS",
          fmt::format("The table has more than one column named `{}`.", column),
          {{"columnName", fmt::format("`{}`", column)}}};
}

Error cannotMergeSchemas(std::string_view path, const StructField& before, const DataType& found) {
  return {ErrorKind::kExecution,
          "CANNOT_MERGE_SCHEMAS",
          fmt::format("The column `{}` is {} in {}, and {} in the files before it.", before.name,
                      found.sql(), path, before.type.sql()),
          {{"left", before.type.sql()}, {"right", found.sql()}}};
}

Error fileNotExist(std::string_view path) {
  return readFailure("FILE_NOT_EXIST", path,
                     "it is gone. Create the view or DataFrame again to list the files anew");
}

Error failedReadFile(std::string_view path, std::string_view reason) {
  return readFailure("NO_HINT", path, reason);
}

Error cannotReadFileFooter(std::string_view path, std::string_view reason) {
  return readFailure("CANNOT_READ_FILE_FOOTER", path, reason);
}

Error illegalParquetType(std::string_view column, std::string_view parquetType) {
  return {ErrorKind::kAnalysis,
          "PARQUET_TYPE_ILLEGAL",
          fmt::format("The column `{}` has the Parquet type {}, which no SQL type matches.", column,
                      parquetType),
          {{"parquetType", std::string(parquetType)}}};
}

Error parquetColumnTypeMismatch(std::string_view path, const StructField& expected,
                                std::string_view actual) {
  return readFailure("PARQUET_COLUMN_DATA_TYPE_MISMATCH", path,
                     fmt::format("its column `{}` is {}, which cannot be read as {}", expected.name,
                                 actual, expected.type.simpleString()),
                     {{"column", fmt::format("[{}]", expected.name)},
                      {"expectedType", expected.type.simpleString()},
                      {"actualType", std::string(actual)}});
}

}  // namespace cerium::errors
