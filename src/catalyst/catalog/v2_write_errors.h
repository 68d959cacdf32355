#pragma once

// What is wrong with the definition of a table of DataSource V2, with a change to one, or with a
// write. `table` is its name, and a `path` names a column, or a field in one.

#include <string_view>

#include "base/error.h"
#include "catalyst/catalog/catalog_table.h"
#include "catalyst/connector/transform.h"

namespace cerium::errors {

// Definitions
Error tableLacks(std::string_view table, std::string_view feature);
Error columnNamedTwice(const NameParts& path);
Error intervalInTable(std::string_view column);
Error noColumnToPartitionBy(const NameParts& path);
Error noColumnToClusterBy(const NameParts& path, bool isNewTable);
Error transformListedTwice(const Transform& transform);
Error bucketsWithoutTransform(std::string_view provider);
/// `fault` completes "its expression".
Error invalidGenerationExpression(const CatalogColumn& column, std::string_view fault);

// Changes
Error fieldAlreadyExists(const NameParts& path);
Error fieldOfNoStruct(const NameParts& path, const NameParts& parent);
Error noFieldToFollow(std::string_view table, std::string_view sibling);
Error columnChangedTwice(const NameParts& path);
Error cannotUpdateToType(const NameParts& path, const DataType& type);
Error cannotChangeType(const NameParts& path, const DeclaredType& from, const DeclaredType& to);
Error cannotRequireColumn(const NameParts& path);
Error constraintNotBoolean(std::string_view name);
/// `fault` completes "its condition".
Error invalidConstraint(std::string_view name, std::string_view fault);
Error newConstraintViolated(std::string_view table, std::string_view condition, int64_t numRows);
Error truncateOfDeltaPartition();
Error renameByAlterView();

// Writes
/// For a V2WriteCommand, whose table is one of files or a view.
Error cannotWriteTo(const CatalogTable& table);
Error invalidWriteOption(std::string_view key, std::string_view value, std::string_view expected);
Error legacyStoreAssignment();
Error nonPartitionColumn(std::string_view column);
Error staticPartitionGivenByQuery(std::string_view column);
Error ifPartitionNotExists(std::string_view table);
Error noDefaultAvailable(std::string_view column);
Error overwriteBySubquery();
Error cannotOverwriteBy(std::string_view what);
Error nondeterministicOverwrite(std::string_view condition);
Error directoryInTableFormat(std::string_view format);
Error saveWithOtherFormat(std::string_view table, std::string_view format, std::string_view given);
Error saveWithOtherLocation(std::string_view table, std::string_view location,
                            std::string_view given);
Error saveWithOtherLayout(std::string_view table);

// Writes to Delta tables
Error deltaNeedsMoreColumns(std::string_view table, size_t expected, size_t given);
Error deltaInputNamedTwice(const NameParts& path);
Error deltaInsertWithout(std::string_view column);
Error deltaWriteWithout(std::string_view column);
Error deltaSchemaMismatch(std::string_view table, const Schema& columns, const Schema& given);
Error deltaPartitioningMismatch(std::string_view table);
Error deltaCannotMerge(const NameParts& path, const DataType& type, const DataType& given);
Error deltaDataNamedTwice(const NameParts& path);
Error deltaPartitionColumnNotFound(std::string_view column);
Error deltaPathExists(std::string_view path);
Error replaceWhereWithCondition();
Error replaceWhereWithDynamicOverwrite();
Error overwriteSchemaWithDynamicOverwrite();

}  // namespace cerium::errors
