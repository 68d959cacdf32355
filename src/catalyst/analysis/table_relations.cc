#include "catalyst/analysis/table_relations.h"

#include <absl/strings/ascii.h>

#include <ranges>

#include "catalyst/catalog/char_padding.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kReadSideCharPadding{"spark.sql.readSideCharPadding"};
constexpr ConfEntry<std::string> kTimeTravelVersionKey{"spark.sql.timeTravelVersionKey"};
constexpr ConfEntry<std::string> kTimeTravelTimestampKey{"spark.sql.timeTravelTimestampKey"};

}  // namespace

std::optional<CatalogAndIdentifier> asV2Name(const NameParts& name, const SessionCatalog& catalog) {
  const CatalogManager* manager = catalog.catalogManager();
  if (manager == nullptr) return std::nullopt;
  CatalogAndIdentifier resolved = manager->resolveIdentifier(name);
  if (!manager->isV2Name(resolved)) return std::nullopt;
  // A stored table goes by one name, however it is spelt, so that caches know it again.
  if (isSessionCatalog(*resolved.catalog) && resolved.identifier.namespaceParts.size() == 1) {
    if (const CatalogTablePtr entry = catalog.findTable(catalog.qualify(name))) {
      resolved.identifier = {{entry->identifier.database}, entry->identifier.table};
    }
  }
  return resolved;
}

int64_t timestampOfOption(const std::string& text, const SqlConf& conf) {
  EvalContext context = EvalContext::from(conf);
  context.mode = EvalMode::kLegacy;
  const Value value =
      evaluateConstant(*castIfNeeded(literal(Value::ofString(text)), kTimestampType, context));
  if (value.isNull()) throw errors::invalidTimeTravelTimestamp("OPTION", "'" + text + "'");
  return value.asInt64();
}

ReadSpec readSpecOf(const Properties& options, const SqlConf& conf) {
  ReadSpec spec;
  for (const auto& [key, value] : options) spec.options[absl::AsciiStrToLower(key)] = value;
  const auto take = [&](ConfEntry<std::string> key) {
    return spec.options.extract(absl::AsciiStrToLower(conf.get(key)));
  };
  const auto version = take(kTimeTravelVersionKey);
  const auto timestamp = take(kTimeTravelTimestampKey);
  if (version && timestamp) throw errors::versionAndTimestampGiven();
  if (version) spec.version = version.mapped();
  if (timestamp) spec.timestamp = timestampOfOption(timestamp.mapped(), conf);
  return spec;
}

PlanPtr relationOf(const TablePtr& table, const CatalogAndIdentifier& name, const SqlConf& conf) {
  const bool byPath = isSessionCatalog(*name.catalog) && isPathIdentifier(name.identifier);
  const PlanPtr relation = DataSourceV2Relation::create(
      table, byPath ? NameParts() : fullNameOf(*name.catalog, name.identifier));
  PlanPtr plan = withReadSidePadding(relation, table->columns(), conf);
  plan->markAnalyzed();
  return plan;
}

PlanPtr withReadSidePadding(const PlanPtr& relation, const CatalogColumns& declared,
                            const SqlConf& conf) {
  if (!conf.get(kReadSideCharPadding)) return relation;
  Expressions columns = toExpressions(relation->output());
  for (const auto& [value, column] : std::views::zip(columns, declared)) {
    if (!holdsChar(column.type)) continue;
    value = make<Alias>(padChars(value, charLengthsOf(column.type)), column.name, newExprId(),
                        NameParts(), value->columnMetadata());
  }
  if (columns == toExpressions(relation->output())) return relation;
  return make<Project>(std::move(columns), relation);
}

}  // namespace cerium
