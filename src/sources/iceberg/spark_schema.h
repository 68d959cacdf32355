#pragma once

// Between Iceberg's schemas and Spark's, as Iceberg's Spark runtime maps them.

#include "catalyst/catalog/catalog_table.h"
#include "sources/iceberg/name_mapping.h"
#include "sources/table/file_schema.h"

namespace cerium::iceberg {

/// Raises, with the field's name, for a type that Spark or Cerium lacks.
DataType toSparkType(const NestedField& field);
CatalogColumns toCatalogColumns(const Schema& schema);
/// Files without ids are read by the mapping, or by the fields' names if there is none.
FileSchemaPtr toFileSchema(const std::vector<NestedField>& columns,
                           const std::optional<NameMapping>& mapping = {});

// These take the ids after `lastId`, and advance it. As in Iceberg, all the fields of a struct get
// theirs before those within them. They raise for a type that Iceberg lacks.

Type fromSparkType(const DataType& type, int32_t& lastId);
std::vector<NestedField> fromCatalogColumns(const CatalogColumns& columns, int32_t& lastId);

}  // namespace cerium::iceberg
