#include "sources/delta/constraints.h"

#include <fmt/format.h>

#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "sources/delta/delta_configs.h"
#include "sources/delta/schema_errors.h"

namespace cerium::delta {
namespace {

/// From `{"expression": {"expression": "x > 3"}}`.
std::optional<std::string> conditionOfInvariant(std::string_view json) {
  const std::optional<JsonObject> rule = JsonObject::parse(json);
  const std::string* inner = rule ? rule->find("expression") : nullptr;
  const std::optional<JsonObject> expression = inner ? JsonObject::parse(*inner) : std::nullopt;
  return expression ? expression->findString("expression") : std::nullopt;
}

bool readsField(std::string_view sql, const NameParts& path, const SqlConf& conf) {
  return parseExpression(sql, conf)->exists<UnresolvedAttribute>(
      [&](const UnresolvedAttribute& column) {
        return leadsTo(column.nameParts, path) || leadsTo(path, column.nameParts);
      });
}

}  // namespace

std::vector<CheckConstraint> constraintsOf(const Properties& configuration, FieldTree schema) {
  std::vector<CheckConstraint> constraints;
  for (const auto& [key, condition] : configuration) {
    if (!key.starts_with(kConstraintPrefix)) continue;
    constraints.push_back({key.substr(kConstraintPrefix.size()), condition});
  }
  schema.forEachField([&](const NameParts& path, const FieldTree& field) {
    if (field.metadata.find(keys::kInvariants) == nullptr) return;
    const auto condition =
        field.metadata.findString(keys::kInvariants).and_then(conditionOfInvariant);
    if (!condition) throw errors::unrecognizedInvariant(quoteNameParts(path));
    constraints.push_back({fmt::format("EXPRESSION({})", *condition), *condition});
  });
  return constraints;
}

void checkNothingDependsOn(const NameParts& path, const Properties& configuration,
                           const FieldTree& schema, const SqlConf& conf) {
  for (const auto& [name, condition] : constraintsOf(configuration, schema)) {
    if (readsField(condition, path, conf))
      throw errors::constraintDependsOn(quoteNameParts(path), name);
  }
  for (const FieldTree& column : schema.children) {
    const auto expression = column.metadata.findString(keys::kGenerationExpression);
    if (expression && readsField(*expression, path, conf)) {
      throw errors::generatedColumnDependsOn(quoteNameParts(path), column.name);
    }
  }
}

}  // namespace cerium::delta
