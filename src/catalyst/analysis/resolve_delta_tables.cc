#include "catalyst/analysis/resolve_delta_tables.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "catalyst/analysis/table_relations.h"
#include "catalyst/plans/delta_commands.h"
#include "catalyst/plans/show_commands.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium::analysis {
namespace {

Error notADeltaTable(const UnresolvedDeltaTable& wanted) {
  const std::string name = wanted.path.value_or(quoteNameParts(wanted.name));
  if (wanted.commandName.empty()) {
    return {ErrorKind::kAnalysis,
            "DELTA_MISSING_DELTA_TABLE",
            fmt::format("`{}` is not a Delta table.", name),
            {{"tableName", name}}};
  }
  return {ErrorKind::kAnalysis,
          "DELTA_TABLE_ONLY_OPERATION",
          fmt::format("`{}` is not a Delta table, which {} needs.", name, wanted.commandName),
          {{"tableName", name}, {"operation", wanted.commandName}}};
}

PlanPtr lookUp(const UnresolvedDeltaTable& wanted, const SessionCatalog& catalog) {
  const CatalogManager* manager = catalog.catalogManager();
  if (manager == nullptr || (!wanted.path && catalog.findTempView(wanted.name))) {
    throw notADeltaTable(wanted);
  }
  const CatalogAndIdentifier name = wanted.path ? manager->resolveSource("delta", *wanted.path)
                                                : manager->resolveIdentifier(wanted.name);
  const TablePtr table = manager->isV2Name(name) ? manager->loadTable(name) : nullptr;
  const bool isByPath = isPathIdentifier(name.identifier);
  if (!table && !isByPath && !wanted.commandName.empty() && !catalog.lookupRelation(wanted.name)) {
    throw manager->tableNotFound(wanted.name, name);
  }
  if (!table || table->formatName() != "delta") throw notADeltaTable(wanted);
  if (!wanted.commandName.empty())
    return make<ResolvedV2Table>(name.catalog, name.identifier, table);
  PlanPtr relation = relationOf(table, name, catalog.conf());
  if (isByPath) return relation;
  return make<SubqueryAlias>(fullNameOf(*name.catalog, name.identifier), std::move(relation));
}

PlanPtr disambiguate(const AmbiguousDescribe& describe, const SessionCatalog& catalog) {
  const NameParts namesake = {describe.keyword};
  const bool hasNamesake =
      catalog.findTempView(namesake) || catalog.findTable(catalog.qualify(namesake));
  if (hasNamesake && !asV2Name(describe.name, catalog)) {
    return make<DescribeColumn>(make<UnresolvedTableOrView>(namesake), describe.name);
  }
  const std::string keyword = absl::AsciiStrToUpper(describe.keyword);
  const PlanPtr table = lookUp(
      *make<UnresolvedDeltaTable>(std::nullopt, describe.name, "DESCRIBE " + keyword), catalog);
  if (keyword == "DETAIL") return make<DescribeDeltaDetail>(table);
  return make<DescribeDeltaHistory>(table);
}

}  // namespace

Rule resolveDeltaTables(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveDeltaTables",
      [&](const UnresolvedDeltaTable& wanted) -> Rewrite {
        return lookUp(wanted, context.catalog);
      },
      [&](const AmbiguousDescribe& describe) -> Rewrite {
        return disambiguate(describe, context.catalog);
      });
}

}  // namespace cerium::analysis
