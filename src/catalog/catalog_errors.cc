#include "catalog/catalog_errors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium::errors {

Error tempViewAlreadyExists(std::string_view name) {
  return {ErrorKind::kAnalysis, "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
          fmt::format("There is a temporary view `{}` already. Drop it, or use OR REPLACE.", name)};
}

Error viewToDropNotFound(std::string_view quotedName) {
  return {ErrorKind::kAnalysis, "TABLE_OR_VIEW_NOT_FOUND",
          fmt::format("There is no view {} to drop. IF EXISTS allows for that.", quotedName)};
}

Error recursiveView(const std::vector<std::string>& cycle) {
  return {
      ErrorKind::kAnalysis, "RECURSIVE_VIEW",
      fmt::format("The view `{}` would read itself: {}.", cycle.back(), fmt::join(cycle, " -> "))};
}

Error viewsNestedTooDeeply(std::string_view name, size_t limit) {
  return {ErrorKind::kAnalysis, "VIEW_EXCEED_MAX_NESTED_DEPTH",
          fmt::format("The view `{}` lies under more than {} other views.", name, limit)};
}

Error viewColumnCountMismatch(std::string_view name, size_t named, size_t given) {
  return {
      ErrorKind::kAnalysis,
      given > named ? "CREATE_VIEW_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS"
                    : "CREATE_VIEW_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS",
      fmt::format("The view `{}` names {} columns, and its query gives {}.", name, named, given)};
}

Error duplicateViewColumn(std::string_view name, std::string_view column) {
  return {ErrorKind::kAnalysis, "COLUMN_ALREADY_EXISTS",
          fmt::format("The view `{}` would have two columns named `{}`.", name, column)};
}

Error viewLostColumn(std::string_view name, std::string_view column) {
  return {ErrorKind::kAnalysis, "INCOMPATIBLE_VIEW_SCHEMA_CHANGE",
          fmt::format("The query of the view `{}` no longer gives the column `{}`. Create the view "
                      "again.",
                      name, column)};
}

}  // namespace cerium::errors
