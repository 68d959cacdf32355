#pragma once

// What the parser refuses in a statement that defines or changes a database, a table or a view.

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

Error duplicateClause(std::string_view clause);
Error duplicateColumnOption(std::string_view column, std::string_view option);
Error operationNotAllowed(std::string_view rule);
Error reservedTableProperty(std::string_view key);
Error reservedDatabaseProperty(std::string_view key);
Error invalidFunctionScope(std::string_view scope);
Error functionPatternNotString();
Error twoTableFormats();
Error twoTableLocations();
Error temporaryTableWithoutFormat();
Error partitionTransform(std::string_view name);
Error bucketTransformWithoutCount();
Error transformWithoutColumn(std::string_view name);
Error tooManyTransformArguments(std::string_view name);
Error generatedColumnWithDefault(std::string_view column);
Error partitionWithoutValue(std::string_view column);
Error temporaryViewWithSchemaMode();

}  // namespace cerium::errors
