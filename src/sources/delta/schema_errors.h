#pragma once

// Why a Delta table cannot have some definition. Columns are named as SQL would.

#include "sources/delta/log_errors.h"
#include "types/data_type.h"

namespace cerium::delta::errors {

Error invalidPropertyValue(std::string_view key, std::string_view value, std::string_view expected);
Error unknownConfiguration(std::string_view key);
Error cannotModifyTableProperty(std::string_view key);
Error unsupportedFeatureInConfig(std::string_view feature);
Error unsupportedFeatureStatus(std::string_view feature, std::string_view status);
Error featureNeedsEnabling(std::string_view feature);

Error missingColumnMapping(std::string_view column);
Error changeColumnMappingMode(std::string_view from, std::string_view to);
Error duplicateColumn(std::string_view subclass, std::string_view column);
Error invalidCharactersInColumnName(std::string_view column);
Error unsupportedDataType(std::string_view column, const DataType& type);
Error nullTypeInCollection(std::string_view column);
Error nestedNotNullConstraint(std::string_view column);
Error reservedChangeColumn(std::string_view column);
Error defaultsNotEnabled(std::string_view column);
Error columnNotFoundInSchema(std::string_view column);
Error invalidPartitionType(std::string_view column, const DataType& type);
Error statsOfPartitionColumn(std::string_view column);
Error unrecognizedInvariant(std::string_view column);

Error operationNotAllowed(std::string_view operation);
Error bucketingNotAllowed(std::string_view table);
Error cannotReplaceMissingTable(std::string_view table);
Error schemaNotProvided(std::string_view table);
Error createTableWithNonEmptyLocation(std::string_view table);

Error tooManyClusteringColumns(size_t count, size_t limit);
Error clusteringColumnMissingStats(std::string_view column);
Error unsupportedClusteringType(std::string_view column, const DataType& type);
Error clusterByOnPartitionedTable();
Error clusteringAsProperty();
Error replaceClusteredWithPartitioned();

Error defaultInAddColumn(std::string_view column);
Error addColumnParentNotStruct(std::string_view parent);
Error renameNeedsColumnMapping();
Error dropNeedsColumnMapping();
Error dropFromNonStruct(std::string_view column);
Error dropOnlyField(std::string_view column);
Error dropPartitionColumn(std::string_view column);
Error generatedVariantColumn(std::string_view column);
Error dropClusteringColumn(std::string_view column);
Error unsupportedColumnChange(std::string_view column, std::string_view from, std::string_view to);
Error commentOnCollectionPart(std::string_view column);
Error constraintDependsOn(std::string_view column, std::string_view constraint);
Error generatedColumnDependsOn(std::string_view column, std::string_view generated);
Error constraintAlreadyExists(std::string_view name, std::string_view condition);
Error constraintDoesNotExist(std::string_view name);
Error constraintAsProperty(std::string_view key);

Error replaceWhereMismatch(std::string_view condition);

}  // namespace cerium::delta::errors
