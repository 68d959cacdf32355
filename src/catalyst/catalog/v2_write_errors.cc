#include "catalyst/catalog/v2_write_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::errors {
namespace {

Error analysisError(std::string condition, std::string message) {
  return {ErrorKind::kAnalysis, std::move(condition), std::move(message)};
}

std::string describeSchema(const Schema& columns) { return DataType::structOf(columns).sql(); }

}  // namespace

Error tableLacks(std::string_view table, std::string_view feature) {
  return {ErrorKind::kAnalysis,
          "UNSUPPORTED_FEATURE.TABLE_OPERATION",
          fmt::format("The table {} does not allow {}.", table, feature),
          {{"tableName", std::string(table)}, {"operation", std::string(feature)}}};
}

Error columnNamedTwice(const NameParts& path) {
  return analysisError("COLUMN_ALREADY_EXISTS",
                       fmt::format("The column {} is named twice.", quoteNameParts(path)));
}

Error intervalInTable(std::string_view column) {
  return analysisError(
      "_LEGACY_ERROR_TEMP_1183",
      fmt::format("A table cannot hold the type INTERVAL, which {} has.", quoteIdentifier(column)));
}

Error noColumnToPartitionBy(const NameParts& path) {
  return analysisError("_LEGACY_ERROR_TEMP_3060",
                       fmt::format("There is no column {} to partition by.", quoteNameParts(path)));
}

Error noColumnToClusterBy(const NameParts& path, bool isNewTable) {
  return analysisError(isNewTable
                           ? "UNSUPPORTED_FEATURE.PARTITION_WITH_NESTED_COLUMN_IS_UNSUPPORTED"
                           : "DELTA_COLUMN_NOT_FOUND_IN_SCHEMA",
                       fmt::format("There is no column {} to cluster by.", quoteNameParts(path)));
}

Error transformListedTwice(const Transform& transform) {
  return analysisError("_LEGACY_ERROR_TEMP_3058",
                       fmt::format("The partitioning has {} twice.", transform.describe()));
}

Error bucketsWithoutTransform(std::string_view provider) {
  if (provider == "delta") {
    return analysisError("DELTA_OPERATION_NOT_ALLOWED_DETAIL",
                         "A Delta table cannot have buckets.");
  }
  return {ErrorKind::kIllegalArgument, "UNSUPPORTED_PARTITION_TRANSFORM",
          "The buckets of such a table go by one column, and are not sorted."};
}

Error invalidGenerationExpression(const CatalogColumn& column, std::string_view fault) {
  return analysisError(
      "UNSUPPORTED_EXPRESSION_GENERATED_COLUMN",
      fmt::format("The column {} cannot be generated as {}: its expression {}.",
                  quoteIdentifier(column.name), *column.generationExpression, fault));
}

Error fieldAlreadyExists(const NameParts& path) {
  return analysisError("FIELD_ALREADY_EXISTS",
                       fmt::format("The table has {} already.", quoteNameParts(path)));
}

Error fieldOfNoStruct(const NameParts& path, const NameParts& parent) {
  return analysisError("INVALID_FIELD_NAME",
                       fmt::format("There can be no field {}, for {} is no struct.",
                                   quoteNameParts(path), quoteNameParts(parent)));
}

Error noFieldToFollow(std::string_view table, std::string_view sibling) {
  return analysisError("FIELD_NOT_FOUND", fmt::format("{} has no {} for another to come after.",
                                                      table, quoteIdentifier(sibling)));
}

Error columnChangedTwice(const NameParts& path) {
  return analysisError(
      "NOT_SUPPORTED_CHANGE_SAME_COLUMN",
      fmt::format("One statement cannot change {}, or fields in it, twice.", quoteNameParts(path)));
}

Error cannotUpdateToType(const NameParts& path, const DataType& type) {
  const std::string_view kind = type.is(TypeKind::kStruct)  ? "STRUCT"
                                : type.is(TypeKind::kMap)   ? "MAP"
                                : type.is(TypeKind::kArray) ? "ARRAY"
                                                            : "INTERVAL";
  return analysisError(
      fmt::format("CANNOT_UPDATE_FIELD.{}_TYPE", kind),
      fmt::format(
          "The type of {} cannot become {}.{}", quoteNameParts(path), quoteType(type),
          type.isNested() ? " Change each field, `element`, `key` or `value` by itself." : ""));
}

Error cannotChangeType(const NameParts& path, const DeclaredType& from, const DeclaredType& to) {
  return analysisError("NOT_SUPPORTED_CHANGE_COLUMN",
                       fmt::format("The column {} cannot change from {} to {}.",
                                   quoteNameParts(path), from.simpleString(), to.simpleString()));
}

Error cannotRequireColumn(const NameParts& path) {
  return analysisError(
      "_LEGACY_ERROR_TEMP_2330",
      fmt::format("{} may be NULL, and so cannot become NOT NULL.", quoteNameParts(path)));
}

Error constraintNotBoolean(std::string_view name) {
  return analysisError(
      "DELTA_NON_BOOLEAN_CHECK_CONSTRAINT",
      fmt::format("The condition of the constraint {} is no BOOLEAN.", quoteIdentifier(name)));
}

Error invalidConstraint(std::string_view name, std::string_view fault) {
  return analysisError("DELTA_UNSUPPORTED_EXPRESSION_CHECK_CONSTRAINT",
                       fmt::format("The constraint {} cannot be added: its condition {}.",
                                   quoteIdentifier(name), fault));
}

Error newConstraintViolated(std::string_view table, std::string_view condition, int64_t numRows) {
  return analysisError("DELTA_NEW_CHECK_CONSTRAINT_VIOLATION",
                       fmt::format("{} rows in {} violate the new CHECK constraint ({}).", numRows,
                                   table, condition));
}

Error truncateOfDeltaPartition() {
  return analysisError("DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED",
                       "TRUNCATE of a Delta table takes no PARTITION. Use DELETE.");
}

Error renameByAlterView() {
  return analysisError("_LEGACY_ERROR_TEMP_1123",
                       "ALTER VIEW cannot rename a table. Use ALTER TABLE.");
}

Error cannotWriteTo(const CatalogTable& table) {
  const std::string name = table.identifier.quoted();
  if (table.isView()) {
    return analysisError(
        table.identifier.isTemporary() ? "_LEGACY_ERROR_TEMP_1007" : "_LEGACY_ERROR_TEMP_1011",
        fmt::format("Neither writeTo() nor REPLACE WHERE can write into the view {}.", name));
  }
  return analysisError(
      "_LEGACY_ERROR_TEMP_1012",
      fmt::format("Neither writeTo() nor REPLACE WHERE can write into a table of files such as {}. "
                  "Use INSERT, write.insertInto() or write.saveAsTable().",
                  name));
}

Error invalidWriteOption(std::string_view key, std::string_view value, std::string_view expected) {
  return {ErrorKind::kIllegalArgument, "DELTA_ILLEGAL_OPTION",
          fmt::format("`{}` must be {}, and not {}.", key, expected, quoteString(value))};
}

Error legacyStoreAssignment() {
  return analysisError(
      "_LEGACY_ERROR_TEMP_1000",
      "This table takes no writes while spark.sql.storeAssignmentPolicy is LEGACY.");
}

Error nonPartitionColumn(std::string_view column) {
  return analysisError("NON_PARTITION_COLUMN",
                       fmt::format("PARTITION names {}, which the table is not partitioned by.",
                                   quoteIdentifier(column)));
}

Error staticPartitionGivenByQuery(std::string_view column) {
  return analysisError(
      "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
      fmt::format("The column {} gets a value both from PARTITION and from the query.",
                  quoteIdentifier(column)));
}

Error ifPartitionNotExists(std::string_view table) {
  return analysisError("UNSUPPORTED_FEATURE.INSERT_PARTITION_SPEC_IF_NOT_EXISTS",
                       fmt::format("An INSERT into {} takes no IF NOT EXISTS.", table));
}

Error noDefaultAvailable(std::string_view column) {
  return analysisError(
      "NO_DEFAULT_COLUMN_VALUE_AVAILABLE",
      fmt::format("The column {} has no DEFAULT, and cannot be NULL.", quoteIdentifier(column)));
}

Error overwriteBySubquery() {
  return analysisError("UNSUPPORTED_FEATURE.OVERWRITE_BY_SUBQUERY",
                       "The condition of an overwrite cannot hold a subquery.");
}

Error cannotOverwriteBy(std::string_view what) {
  return analysisError("_LEGACY_ERROR_TEMP_1109",
                       fmt::format("The condition of an overwrite cannot use {}.", what));
}

Error nondeterministicOverwrite(std::string_view condition) {
  return analysisError(
      "INVALID_NON_DETERMINISTIC_EXPRESSIONS",
      fmt::format("The condition of an overwrite must be deterministic, unlike {}.", condition));
}

Error directoryInTableFormat(std::string_view format) {
  return analysisError(
      format == "delta" ? "DELTA_OPERATION_NOT_ALLOWED" : "UNSUPPORTED_FEATURE.TABLE_OPERATION",
      fmt::format("INSERT OVERWRITE DIRECTORY writes plain files, and no {} table.", format));
}

Error saveWithOtherFormat(std::string_view table, std::string_view format, std::string_view given) {
  return analysisError(
      "_LEGACY_ERROR_TEMP_1159",
      fmt::format("The table {} has the format {}, and this write has {}.", table, format, given));
}

Error saveWithOtherLocation(std::string_view table, std::string_view location,
                            std::string_view given) {
  return analysisError(
      "DELTA_TABLE_LOCATION_MISMATCH",
      fmt::format("The table {} is at {}, and not at {}.", table, location, given));
}

Error saveWithOtherLayout(std::string_view table) {
  return {
      ErrorKind::kIllegalArgument, "_LEGACY_ERROR_TEMP_1163",
      fmt::format("The partitioning or the clustering of this write is not that of {}.", table)};
}

Error deltaNeedsMoreColumns(std::string_view table, size_t expected, size_t given) {
  return analysisError(
      "DELTA_INSERT_COLUMN_ARITY_MISMATCH",
      fmt::format("The INSERT into {} needs {} columns or fields, and its query gives {}.", table,
                  expected, given));
}

Error deltaInputNamedTwice(const NameParts& path) {
  return analysisError("DELTA_DUPLICATE_COLUMNS_FOUND.READ_SCHEMA",
                       fmt::format("The rows to write have {} twice.", quoteNameParts(path)));
}

Error deltaInsertWithout(std::string_view column) {
  return analysisError("DELTA_INSERT_COLUMN_MISMATCH",
                       fmt::format("The INSERT gives no value for {}, which cannot be NULL.",
                                   quoteIdentifier(column)));
}

Error deltaWriteWithout(std::string_view column) {
  return {ErrorKind::kRuntime, "DELTA_MISSING_NOT_NULL_COLUMN_VALUE",
          fmt::format("The rows to write lack {}, which cannot be NULL.", quoteIdentifier(column))};
}

Error deltaSchemaMismatch(std::string_view table, const Schema& columns, const Schema& given) {
  return analysisError(
      "DELTA_METADATA_MISMATCH",
      fmt::format(
          "A schema mismatch: {} has {}, and the rows to write are {}. The option mergeSchema "
          "adds what the table lacks, and overwriteSchema lets an overwrite replace its schema.",
          table, describeSchema(columns), describeSchema(given)));
}

Error deltaPartitioningMismatch(std::string_view table) {
  return analysisError(
      "DELTA_METADATA_MISMATCH",
      fmt::format("The partition columns of this write are not those of {}. The option "
                  "overwriteSchema lets an overwrite change them.",
                  table));
}

Error deltaCannotMerge(const NameParts& path, const DataType& type, const DataType& given) {
  return analysisError(
      "DELTA_FAILED_TO_MERGE_FIELDS",
      fmt::format("The column {} has type {}, and the rows to write have {} there.",
                  quoteNameParts(path), quoteType(type), quoteType(given)));
}

Error deltaDataNamedTwice(const NameParts& path) {
  return analysisError("DELTA_DUPLICATE_COLUMNS_FOUND.DATA",
                       fmt::format("The rows to save have {} twice.", quoteNameParts(path)));
}

Error deltaPartitionColumnNotFound(std::string_view column) {
  return analysisError(
      "DELTA_PARTITION_COLUMN_NOT_FOUND",
      fmt::format("There is no column {} to partition by.", quoteIdentifier(column)));
}

Error deltaPathExists(std::string_view path) {
  return analysisError("DELTA_PATH_EXISTS",
                       fmt::format("There is a Delta table at {} already. The modes `append` and "
                                   "`overwrite` write to it.",
                                   path));
}

Error replaceWhereWithCondition() {
  return analysisError(
      "DELTA_REPLACE_WHERE_IN_OVERWRITE",
      "An overwrite that has a condition cannot take the option replaceWhere too.");
}

Error replaceWhereWithDynamicOverwrite() {
  return {ErrorKind::kIllegalArgument, "DELTA_REPLACE_WHERE_WITH_DYNAMIC_PARTITION_OVERWRITE",
          "The option replaceWhere and a dynamic overwrite of partitions exclude each other."};
}

Error overwriteSchemaWithDynamicOverwrite() {
  return {ErrorKind::kIllegalArgument, "DELTA_OVERWRITE_SCHEMA_WITH_DYNAMIC_PARTITION_OVERWRITE",
          "The option overwriteSchema and a dynamic overwrite of partitions exclude each other."};
}

}  // namespace cerium::errors
