#pragma once

// Why the rows of an INSERT do not fit their table. A `path` names a column, or a field in one.

#include <string_view>

#include "base/error.h"
#include "catalyst/catalog/catalog_table.h"

namespace cerium::errors {

Error insertColumnCountMismatch(std::string_view table, size_t expected, size_t given);
Error insertPartitionColumnCountMismatch(std::string_view table, size_t expected, size_t given);
Error staticPartitionInColumnList(std::string_view column);
Error partitionClauseMismatch(const CatalogTable& table);
Error staticPartitionAfterDynamic(const CatalogTable& table);
Error overwriteOfInput(const TableIdentifier& table);
Error misplacedDefault();

Error unsafeAssignment(std::string_view table, std::string_view path, const DataType& from,
                       const DataType& to);
Error ambiguousInputColumn(std::string_view table, std::string_view path);
Error extraInputColumn(std::string_view table, std::string_view column);
Error missingInputField(std::string_view table, std::string_view path);
Error inputFieldCountMismatch(std::string_view table, std::string_view path, size_t expected,
                              size_t given);

}  // namespace cerium::errors
