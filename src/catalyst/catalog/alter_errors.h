#pragma once

// Why a table cannot be changed as ALTER TABLE, REPAIR TABLE or LOAD DATA asks.

#include <string_view>

#include "base/error.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium::errors {

// Tables and views
Error tableIsGone(const TableIdentifier& table);
Error unsupportedTableOperation(const TableIdentifier& table, std::string_view operation);
Error alterTableOfView(const TableIdentifier& view);
Error tableAlteredAsView(const TableIdentifier& table);
Error propertiesOfTempView(const TableIdentifier& view);
Error newNameTooLong(std::string_view quotedName);
Error renameAcrossDatabases(std::string_view from, std::string_view to);
Error tempViewRenamedIntoDatabase(const TableIdentifier& view);
Error serdeOfDataSourceTable(const TableIdentifier& table);
Error partitionSerdeOfDataSourceTable(const TableIdentifier& table);

// Columns
Error repeatedColumnDescriptor(std::string_view column, std::string_view option);
Error calendarIntervalColumn();
Error notInHiveStyleChange(std::string_view change);
Error notInReplaceColumns(std::string_view what);
Error addedColumnNotNull();
Error noColumnToFollow(const TableIdentifier& table, std::string_view column);
Error cannotAddColumnsTo(std::string_view format);
Error cannotAlterPartitionColumn(const TableIdentifier& table, std::string_view column);
Error cannotChangeColumnType(const TableIdentifier& table, const CatalogColumn& column,
                             const DeclaredType& type);

// Partitions
Error noPartitionsToAlter(const TableIdentifier& table);
Error noPartitionsToRepair(const TableIdentifier& table);
Error emptyPartitionValue(std::string_view column);
Error partitionAlreadyExists(const TableIdentifier& table, std::string_view path);

// LOAD DATA
Error loadIntoDataSourceTable(const TableIdentifier& table);
Error loadWithoutPartition(const TableIdentifier& table);
Error loadWithPartialPartition(const TableIdentifier& table);
Error loadPathNotFound(std::string_view path);

}  // namespace cerium::errors
