#include "sources/delta/schema_errors.h"

#include <fmt/format.h>

#include "types/quoting.h"

namespace cerium::delta::errors {
namespace {

template <class... Arguments>
Error refusal(std::string_view condition, fmt::format_string<Arguments...> message,
              Arguments&&... arguments) {
  return {ErrorKind::kAnalysis, std::string(condition),
          fmt::format(message, std::forward<Arguments>(arguments)...)};
}

constexpr std::string_view kHowToMap =
    "column mapping. Set the table's property 'delta.columnMapping.mode' to 'name'";

}  // namespace

Error invalidPropertyValue(std::string_view key, std::string_view value,
                           std::string_view expected) {
  return {ErrorKind::kIllegalArgument, "INVALID_TABLE_PROPERTY_VALUE",
          fmt::format("The property {} cannot be '{}'. It takes {}.", key, value, expected)};
}

Error unknownConfiguration(std::string_view key) {
  return refusal("DELTA_UNKNOWN_CONFIGURATION",
                 "Delta has no property {} that Cerium knows. To store it all the same, set "
                 "spark.databricks.delta.allowArbitraryProperties.enabled.",
                 key);
}

Error cannotModifyTableProperty(std::string_view key) {
  return {ErrorKind::kUnsupportedOperation, "DELTA_CANNOT_MODIFY_TABLE_PROPERTY",
          fmt::format("Delta keeps the property {} by itself.", key)};
}

Error unsupportedFeatureInConfig(std::string_view feature) {
  return refusal("DELTA_UNSUPPORTED_FEATURES_IN_CONFIG", "Cerium lacks the table feature {}.",
                 feature);
}

Error unsupportedFeatureStatus(std::string_view feature, std::string_view status) {
  return refusal("DELTA_UNSUPPORTED_FEATURE_STATUS",
                 "The table feature {} can be 'supported', and not '{}'.", feature, status);
}

Error featureNeedsEnabling(std::string_view feature) {
  return refusal("DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT",
                 "The new schema needs the table feature {0}. First set the table's property "
                 "'delta.feature.{0}' to 'supported'.",
                 feature);
}

Error missingColumnMapping(std::string_view column) {
  return refusal("DELTA_COLUMN_MAPPING_MISSING",
                 "The table maps its columns, and {} lacks an id or a physical name.", column);
}

Error changeColumnMappingMode(std::string_view from, std::string_view to) {
  return {ErrorKind::kUnsupportedOperation, "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE",
          fmt::format("The mode of column mapping cannot change from '{}' to '{}'.", from, to)};
}

Error duplicateColumn(std::string_view subclass, std::string_view column) {
  return refusal(fmt::format("DELTA_DUPLICATE_COLUMNS_FOUND.{}", subclass),
                 "{} is there twice. Delta ignores the case of names.", column);
}

Error invalidCharactersInColumnName(std::string_view column) {
  return refusal("DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES",
                 "The name {} has one of the characters ' ,;{{}}()\\n\\t=', which need {}.", column,
                 kHowToMap);
}

Error unsupportedDataType(std::string_view column, const DataType& type) {
  return refusal("DELTA_UNSUPPORTED_DATA_TYPES", "Delta cannot store {}, whose type is {}.", column,
                 quoteType(type));
}

Error nullTypeInCollection(std::string_view column) {
  return refusal("DELTA_COMPLEX_TYPE_COLUMN_CONTAINS_NULL_TYPE",
                 "Delta cannot store {}, which has VOID in an array or a map.", column);
}

Error nestedNotNullConstraint(std::string_view column) {
  return refusal("DELTA_NESTED_NOT_NULL_CONSTRAINT",
                 "{} cannot be NOT NULL: Delta checks that in no array and no map.", column);
}

Error reservedChangeColumn(std::string_view column) {
  return refusal("DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS",
                 "The change data feed needs the name {} for a column of its own.", column);
}

Error defaultsNotEnabled(std::string_view column) {
  return refusal("WRONG_COLUMN_DEFAULTS_FOR_DELTA_FEATURE_NOT_ENABLED",
                 "{} can have a default only once the table's property "
                 "'delta.feature.allowColumnDefaults' is 'supported'.",
                 column);
}

Error columnNotFoundInSchema(std::string_view column) {
  return refusal("DELTA_COLUMN_NOT_FOUND_IN_SCHEMA", "The table has no column {}.", column);
}

Error invalidPartitionType(std::string_view column, const DataType& type) {
  return refusal("DELTA_INVALID_PARTITION_COLUMN_TYPE",
                 "A table cannot be partitioned by {}, whose type is {}.", column, quoteType(type));
}

Error statsOfPartitionColumn(std::string_view column) {
  return refusal("DELTA_COLUMN_DATA_SKIPPING_NOT_SUPPORTED_PARTITIONED_COLUMN",
                 "{} is a partition column, and those have no statistics.", column);
}

Error unrecognizedInvariant(std::string_view column) {
  return refusal("DELTA_UNRECOGNIZED_INVARIANT", "The invariant of {} is not an expression.",
                 column);
}

Error operationNotAllowed(std::string_view operation) {
  return refusal("DELTA_OPERATION_NOT_ALLOWED", "Delta tables do not support {}.", operation);
}

Error bucketingNotAllowed(std::string_view table) {
  return refusal("DELTA_OPERATION_NOT_ALLOWED_DETAIL", "The Delta table {} cannot have buckets.",
                 table);
}

Error cannotReplaceMissingTable(std::string_view table) {
  return refusal("DELTA_CANNOT_REPLACE_MISSING_TABLE",
                 "There is no table at {} to replace. Use CREATE OR REPLACE TABLE.", table);
}

Error schemaNotProvided(std::string_view table) {
  return refusal("DELTA_SCHEMA_NOT_PROVIDED", "Replacing {} takes columns or a query.", table);
}

Error createTableWithNonEmptyLocation(std::string_view table) {
  return refusal("DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
                 "Cannot create a Delta table at {}, which is not empty.", table);
}

Error tooManyClusteringColumns(size_t count, size_t limit) {
  return refusal("DELTA_CLUSTER_BY_INVALID_NUM_COLUMNS",
                 "CLUSTER BY takes up to {} columns, and has {}.", limit, count);
}

Error clusteringColumnMissingStats(std::string_view column) {
  return refusal("DELTA_CLUSTERING_COLUMN_MISSING_STATS",
                 "A table is clustered by columns that have statistics, and {} has none.", column);
}

Error unsupportedClusteringType(std::string_view column, const DataType& type) {
  return refusal("DELTA_CLUSTERING_COLUMNS_DATATYPE_NOT_SUPPORTED",
                 "A table cannot be clustered by {}, whose type is {}.", column, quoteType(type));
}

Error clusterByOnPartitionedTable() {
  return refusal("DELTA_ALTER_TABLE_CLUSTER_BY_ON_PARTITIONED_TABLE_NOT_ALLOWED",
                 "A partitioned table cannot be clustered.");
}

Error clusteringAsProperty() {
  return refusal("DELTA_ALTER_TABLE_SET_CLUSTERING_TABLE_FEATURE_NOT_ALLOWED",
                 "A property cannot make a table clustered. Use ALTER TABLE ... CLUSTER BY.");
}

Error replaceClusteredWithPartitioned() {
  return refusal("DELTA_CLUSTERING_REPLACE_TABLE_WITH_PARTITIONED_TABLE",
                 "A clustered table cannot be replaced by a partitioned one.");
}

Error defaultInAddColumn(std::string_view column) {
  return refusal("WRONG_COLUMN_DEFAULTS_FOR_DELTA_ALTER_TABLE_ADD_COLUMN_NOT_SUPPORTED",
                 "Delta adds no column with a default. Add {}, and then set its default.", column);
}

Error addColumnParentNotStruct(std::string_view parent) {
  return refusal("DELTA_ADD_COLUMN_PARENT_NOT_STRUCT", "{} is not a struct, and takes no field.",
                 parent);
}

Error renameNeedsColumnMapping() {
  return refusal("DELTA_UNSUPPORTED_RENAME_COLUMN", "Renaming a column needs {}.", kHowToMap);
}

Error dropNeedsColumnMapping() {
  return refusal("DELTA_UNSUPPORTED_DROP_COLUMN", "Dropping a column needs {}.", kHowToMap);
}

Error dropFromNonStruct(std::string_view column) {
  return refusal("DELTA_UNSUPPORTED_DROP_NESTED_COLUMN_FROM_NON_STRUCT_TYPE",
                 "{} is not a struct's field, and cannot be dropped.", column);
}

Error dropOnlyField(std::string_view column) {
  return refusal("DELTA_DROP_COLUMN_ON_SINGLE_FIELD_SCHEMA",
                 "{} is the only field of its table or struct, and cannot be dropped.", column);
}

Error dropPartitionColumn(std::string_view column) {
  return refusal("DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN",
                 "{} cannot be dropped, since the table is partitioned by it.", column);
}

Error generatedVariantColumn(std::string_view column) {
  return refusal("DELTA_UNSUPPORTED_DATA_TYPE_IN_GENERATED_COLUMN",
                 "{} cannot be generated, since its type has VARIANT in it.", column);
}

Error dropClusteringColumn(std::string_view column) {
  return refusal("DELTA_UNSUPPORTED_DROP_CLUSTERING_COLUMN",
                 "{} cannot be dropped, since the table is clustered by it.", column);
}

Error unsupportedColumnChange(std::string_view column, std::string_view from, std::string_view to) {
  return refusal("DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP",
                 "{} cannot change from {} to {}. Delta only widens a type, and that only with the "
                 "property 'delta.enableTypeWidening'.",
                 column, from, to);
}

Error commentOnCollectionPart(std::string_view column) {
  return refusal("DELTA_UNSUPPORTED_COMMENT_MAP_ARRAY",
                 "{} is a part of an array or a map, and can have no comment.", column);
}

Error constraintDependsOn(std::string_view column, std::string_view constraint) {
  return refusal("DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE",
                 "{} cannot be changed, since the constraint {} reads it.", column, constraint);
}

Error generatedColumnDependsOn(std::string_view column, std::string_view generated) {
  return refusal("DELTA_GENERATED_COLUMNS_DEPENDENT_COLUMN_CHANGE",
                 "{} cannot be changed, since the generated column {} depends on it.", column,
                 generated);
}

Error constraintAlreadyExists(std::string_view name, std::string_view condition) {
  return refusal("DELTA_CONSTRAINT_ALREADY_EXISTS", "The table has a constraint {} already: {}",
                 name, condition);
}

Error constraintDoesNotExist(std::string_view name) {
  return refusal("DELTA_CONSTRAINT_DOES_NOT_EXIST", "The table has no constraint {}.", name);
}

Error constraintAsProperty(std::string_view key) {
  return refusal("DELTA_ADD_CONSTRAINTS",
                 "{} cannot be set, which would check no rows. Use ALTER TABLE ADD CONSTRAINT.",
                 key);
}

Error replaceWhereMismatch(std::string_view condition) {
  return refusal("DELTA_REPLACE_WHERE_MISMATCH",
                 "The new rows replace those for which {} holds, and it does not for all of them.",
                 condition);
}

}  // namespace cerium::delta::errors
