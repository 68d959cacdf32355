#include "commands/create_clauses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "types/quoting.h"

namespace cerium {
namespace {

/// Unlike `DeclaredType::sql`, it has backticks only where they are needed.
std::string typeDefinition(const DeclaredType& type) {
  if (!type.dataType.isNested()) return type.sql();
  std::vector<std::string> parts(std::from_range,
                                 type.fields | std::views::transform(typeDefinition));
  if (type.dataType.is(TypeKind::kArray)) return fmt::format("ARRAY<{}>", parts.front());
  if (type.dataType.is(TypeKind::kMap)) return fmt::format("MAP<{}>", fmt::join(parts, ", "));
  for (const auto& [part, field, declared] :
       std::views::zip(parts, type.dataType.fields(), type.fields)) {
    part = fmt::format("{}: {}{}{}", quoteIfNeeded(field.name), part,
                       field.nullable ? "" : " NOT NULL", commentSuffix(declared.comment));
  }
  return fmt::format("STRUCT<{}>", fmt::join(parts, ", "));
}

}  // namespace

std::string commentSuffix(const std::optional<std::string>& comment) {
  return comment ? " COMMENT " + quoteString(*comment) : "";
}

std::string columnDefinition(const CatalogColumn& column) {
  return fmt::format("{} {}{}{}{}", quoteIfNeeded(column.name), typeDefinition(column.type),
                     column.nullable ? "" : " NOT NULL",
                     column.defaultValue ? " DEFAULT " + *column.defaultValue : "",
                     commentSuffix(column.comment));
}

std::string blockClause(std::string_view head, const std::vector<std::string>& items) {
  return items.empty() ? "" : fmt::format("{} (\n  {})\n", head, fmt::join(items, ",\n  "));
}

std::string listClause(std::string_view head, const std::vector<std::string>& items) {
  return items.empty() ? "" : fmt::format("{} ({})\n", head, fmt::join(items, ", "));
}

std::string propertiesClause(std::string_view head, const Properties& properties) {
  return blockClause(head, textsOf(properties, [](const auto& entry) {
                       return quoteString(entry.first) + " = " + quoteString(entry.second);
                     }));
}

}  // namespace cerium
