#pragma once

// CREATE TABLE and REPLACE TABLE.

#include "catalyst/connector/table_catalog.h"
#include "sources/iceberg/write/transaction.h"

namespace cerium::iceberg {

/// The REST protocol's CreateTableRequest.
Json createTableRequest(const std::string& name, const TableInfo& info);

/// The metadata for such a request, where no server makes it.
TableMetadataPtr newTableMetadata(const Json& request, const std::string& location);

/// The updates that make a staged table from nothing.
void addCreateChanges(const TableMetadata& staged, MetadataBuilder& builder);

/// The table gets the definition, and no rows. It keeps its history and its other properties.
Transaction replaceTable(const Transaction& transaction, const TableInfo& info);

/// Applies `format-version`, and leaves out the other names that Iceberg reserves.
void setTableProperties(Properties properties, const Schema& schema, MetadataBuilder& builder);

}  // namespace cerium::iceberg
