#pragma once

// What is wrong with a catalog of DataSource V2, or with how a statement names one of its tables.

#include "base/error.h"
#include "catalyst/connector/table_catalog.h"

namespace cerium::errors {

// Catalogs and namespaces
Error unknownCatalogClass(std::string_view catalog, std::string_view className);
/// `ability` is `VIEWS` or `CREATE_FUNCTION`.
Error missingCatalogAbility(const TableCatalog& catalog, std::string_view ability);
Error namespaceIsMissing(const TableCatalog& catalog, const NameParts& name);
Error namespaceIsNotEmpty(const NameParts& name);
Error namespaceExists(const NameParts& name);

// Commands
Error notSupportedForV2Tables(std::string_view command);
Error noPartitionManagement(const NameParts& table);
Error v2TableIsNoView(const TableCatalog& catalog, const Identifier& table);
Error noPartitionToDescribe();
Error noDeltaPartitions(const Table& table);
Error noDeltaPartitionColumn(std::string_view column);
Error notAllowedForDelta(std::string_view statement);
Error cannotDropAsView(const TableCatalog& catalog, const Identifier& table);
Error unsupportedForPath(const Identifier& path, std::string_view operation);

// Tables at locations
Error noTableAt(std::string_view provider, std::string_view location, bool folderExists);
Error tableHasNoMetadata(const CatalogTable& entry);
Error noTableToAdopt(std::string_view provider, std::string_view location, bool folderExists);
Error newTableOverFiles(const CatalogTable& entry);
/// `aspect` is `SCHEMA`, `PARTITIONING`, `CLUSTERING` or `PROPERTY`.
Error adoptedTableDiffers(const CatalogTable& entry, std::string_view aspect,
                          std::string_view difference);
Error replacementMovesTable(const CatalogTable& entry, std::string_view location);
Error replacementChangesFormat(const TableIdentifier& table, std::string_view provider);

// Reading
Error pathNotAbsolute(std::string_view provider, std::string_view path);
Error needsOnePath(std::string_view provider, size_t given);
Error schemaGivenToReader(std::string_view provider);
Error optionConflictsWithTable(const TableIdentifier& table, std::string_view option);
Error columnsChangedSinceAnalysis(const Table& table, std::string_view column);

// Time travel
Error timeTravelUnsupported(const NameParts& relation);
Error versionAndTimestampGiven();
Error timeTravelGivenTwice();
Error timeTravelAlsoInPath();
/// `subclass` is `INPUT`, `OPTION`, `NON_DETERMINISTIC` or `UNEVALUABLE`.
Error invalidTimeTravelTimestamp(std::string_view subclass, std::string_view text);
/// A fault in the options for time travel, under the name that `format("delta")` has for it.
Error ofDeltaReader(const Error& error);
Error timeTravelByColumn();

}  // namespace cerium::errors
