#pragma once

// What is wrong with the name or the definition of a database, a table or a view.

#include <span>
#include <string>
#include <string_view>

#include "base/error.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium::errors {

// Catalogs and databases
Error catalogNotFound(std::string_view name);
Error needsOneDatabase(std::span<const std::string> parts);
Error invalidObjectName(std::string_view name);
Error databaseNotFound(std::string_view name);
Error databaseAlreadyExists(std::string_view name);
Error databaseNotEmpty(std::string_view name);
Error cannotDropDefaultDatabase();
Error cannotCreateGlobalTempDatabase();
Error cannotUseGlobalTempDatabase();
Error conflictingDatabases(std::string_view first, std::string_view second);
Error emptyLocation();

// Tables
Error nothingToDrop(const TableIdentifier& table);
Error tableAlreadyExists(const TableIdentifier& table);
Error expectedTable(const TableIdentifier& view, std::string_view command);
Error wrongDropCommand(const CatalogTable& table);
Error cannotReplaceTable(const TableIdentifier& table);
Error externalTableNeedsLocation();
Error tableNeedsColumns(const TableIdentifier& table);
Error partitionedTableNeedsColumns();
Error locationAlreadyExists(const TableIdentifier& table, std::string_view location);
Error locationNotEmpty(std::string_view location);
Error cannotTruncateExternalTable(const TableIdentifier& table);
Error duplicateColumn(const TableIdentifier& table, std::string_view column);
Error noColumnToDescribe(const TableIdentifier& table, std::string_view column);
Error invalidDefaultValue(const CatalogColumn& column, std::string_view subclass,
                          std::string_view fault);

// Partitions
Error partitionColumnNotDefined(const TableIdentifier& table, std::string_view column);
Error notAPartitionColumn(const TableIdentifier& table, std::string_view column);
Error partitionNotFound(const TableIdentifier& table);
Error incompletePartitionSpec(const CatalogTable& table);
Error noPartitionsToShow(const TableIdentifier& table);
Error noPartitionsToTruncate(const TableIdentifier& table);
Error viewHasNoPartitions(const TableIdentifier& view);

// Views
Error tempViewAlreadyExists(const TableIdentifier& view);
Error viewWouldReplaceTable(const TableIdentifier& table);
/// `cycle` leads from the view back to it.
Error recursiveView(std::span<const std::string> cycle);
Error viewsNestedTooDeeply(const TableIdentifier& view, size_t limit);
Error viewColumnCountMismatch(const TableIdentifier& view, size_t named, size_t given);
Error viewColumnWithoutAlias(const TableIdentifier& view, std::string_view column);
Error viewOfTemporaryView(const TableIdentifier& view, const TableIdentifier& temporary);
Error viewLostColumn(const TableIdentifier& view, std::string_view column);
Error cannotUpCast(std::string_view column, const DataType& from, const DataType& to);

}  // namespace cerium::errors
