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

std::string describeCause(const std::filesystem::filesystem_error& cause) {
  return fmt::format("{} at {}", cause.code().message(), cause.path1().native());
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

Error wrongBasePath(std::string_view basePath, std::string_view path) {
  return {ErrorKind::kIllegalArgument,
          "INVALID_OPTION_VALUE",
          fmt::format("The option `basePath` must name a folder that holds {}, and {} does not.",
                      path, basePath),
          {{"option", "basePath"}, {"value", std::string(basePath)}}};
}

Error emptyPartitionName(std::string_view folder) {
  return {
      ErrorKind::kRuntime, "INVALID_PARTITION_VALUE",
      fmt::format("The name of the partition folder {} needs both a column and a value.", folder)};
}

Error conflictingDirectoryStructures(std::string_view base, std::string_view otherBase) {
  return {
      ErrorKind::kRuntime,
      "CONFLICTING_DIRECTORY_STRUCTURES",
      fmt::format("The files seem to be of two tables, at {} and at {}. Read them apart, or set "
                  "the option `basePath` to the folder of the one table that holds them all.",
                  base, otherBase),
      {{"discoveredBasePaths", fmt::format("{}, {}", base, otherBase)}}};
}

Error conflictingPartitionColumnNames(std::string_view file, std::string_view columns,
                                      std::string_view otherFile, std::string_view otherColumns) {
  return {
      ErrorKind::kRuntime,
      "CONFLICTING_PARTITION_COLUMN_NAMES",
      fmt::format("The folders of {} give the partition columns ({}), and those of {} give ({}).",
                  file, columns, otherFile, otherColumns),
      {{"distinctPartColLists", fmt::format("({}), ({})", columns, otherColumns)},
       {"suspiciousPaths", fmt::format("{}, {}", file, otherFile)}}};
}

Error invalidPartitionValue(std::string_view text, const StructField& column) {
  return {
      ErrorKind::kRuntime,
      "INVALID_PARTITION_VALUE",
      fmt::format(
          "A folder gives the partition column `{}` the value '{}', which is not of its type {}.",
          column.name, text, column.type.sql()),
      {{"value", fmt::format("'{}'", text)},
       {"dataType", fmt::format("\"{}\"", column.type.sql())},
       {"columnName", fmt::format("`{}`", column.name)}}};
}

Error invalidPartitionColumnType(const StructField& column) {
  return {ErrorKind::kAnalysis,
          "INVALID_PARTITION_COLUMN_DATA_TYPE",
          fmt::format("A table cannot be partitioned by `{}`, whose type is {}.", column.name,
                      column.type.sql()),
          {{"type", fmt::format("\"{}\"", column.type.sql())}}};
}

Error allColumnsArePartitions() {
  return {ErrorKind::kAnalysis, "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
          "A table needs a column that it is not partitioned by."};
}

Error unsupportedTypeForFormat(std::string_view format, const StructField& column) {
  return {ErrorKind::kAnalysis,
          "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
          fmt::format("{} files cannot hold the column `{}`, whose type is {}.", format,
                      column.name, column.type.sql()),
          {{"format", std::string(format)},
           {"columnName", fmt::format("`{}`", column.name)},
           {"columnType", fmt::format("\"{}\"", column.type.sql())}}};
}

Error emptySchemaNotSupported(std::string_view format) {
  return {ErrorKind::kAnalysis,
          "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
          fmt::format("{} files need at least one column, and one field in each struct.", format),
          {{"format", std::string(format)}}};
}

Error cannotWriteNullMapKey() {
  return {ErrorKind::kRuntime, "NULL_MAP_KEY", "A map that has a NULL key cannot be written."};
}

Error codecNotAvailable(std::string_view codec, std::string_view available) {
  return {ErrorKind::kIllegalArgument,
          "CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION",
          fmt::format("There is no codec `{}`. Choose one of {}.", codec, available),
          {{"codecName", std::string(codec)}, {"availableCodecs", std::string(available)}}};
}

Error failedWrite(std::string_view path, std::string_view reason) {
  return {ErrorKind::kExecution,
          "TASK_WRITE_FAILED",
          fmt::format("Cannot write to {}: {}.", path, reason),
          {{"path", std::string(path)}}};
}

Error failedWrite(std::string_view table, const std::filesystem::filesystem_error& cause) {
  return failedWrite(table, describeCause(cause));
}

Error unreadableJournal(std::string_view journal, std::string_view reason) {
  return failedReadFile(
      journal, fmt::format("it is the journal of a write that must be undone, but {}", reason));
}

Error cannotUndoCommit(std::string_view journal, const std::filesystem::filesystem_error& cause) {
  return unreadableJournal(journal, fmt::format("that fails with: {}", describeCause(cause)));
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
