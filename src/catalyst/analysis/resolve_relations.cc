#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/catalog_rules.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/expressions/up_cast.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/fresh_ids.h"
#include "functions/cast/cast.h"

namespace cerium::analysis {
namespace {

/// One use of a table or a view. It was analyzed under its own settings, and stays as it is.
PlanPtr newInstanceOf(const PlanPtr& relation) {
  PlanPtr instance = withFreshIds(relation);
  instance->markAnalyzed();
  return instance;
}

CatalogTablePtr tableOrView(const NameParts& name, const SessionCatalog& catalog) {
  CatalogTablePtr table = catalog.findTable(catalog.qualify(name));
  if (!table) throw errors::tableOrViewNotFound(name, catalog.relationNames());
  return table;
}

PlanPtr asTable(const CatalogTablePtr& table, const UnresolvedTable& use) {
  if (table->isView() && (!use.allowViewOfFiles || table->location.empty())) {
    throw errors::expectedTable(table->identifier, use.commandName);
  }
  return make<ResolvedTable>(table);
}

}  // namespace

/// Replaces the name of a temporary view, local or global: in a query by its plan, qualified with
/// the name, and in a command by its description.
Rule resolveTempViews(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveTempViews",
      [&](const UnresolvedRelation& relation) -> Rewrite {
        const NameParts& name = relation.multipartIdentifier;
        const PlanPtr view = context.catalog.lookupTempView(name);
        if (!view) return kNoChange;
        const auto* alias = view->as<SubqueryAlias>();
        if (alias && std::ranges::equal(alias->identifier, name, context.resolver)) {
          return newInstanceOf(view);
        }
        return make<SubqueryAlias>(name, newInstanceOf(view));
      },
      [&](const UnresolvedTable& use) -> Rewrite {
        const CatalogTablePtr view = context.catalog.findTempView(use.multipartIdentifier);
        return view ? asTable(view, use) : kNoChange;
      },
      [&](const UnresolvedTableOrView& use) -> Rewrite {
        const CatalogTablePtr view = context.catalog.findTempView(use.multipartIdentifier);
        return view ? make<ResolvedTable>(view) : kNoChange;
      });
}

/// Does the same for tables and permanent views, and for files that are named by their path.
Rule resolveRelations(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveRelations",
      [&](const UnresolvedRelation& relation) -> Rewrite {
        const NameParts& name = relation.multipartIdentifier;
        const PlanPtr table = context.catalog.lookupRelation(name);
        if (!table) throw errors::tableOrViewNotFound(name, context.catalog.relationNames());
        return newInstanceOf(table);
      },
      [&](const UnresolvedTable& use) -> Rewrite {
        return asTable(tableOrView(use.multipartIdentifier, context.catalog), use);
      },
      [&](const UnresolvedTableOrView& use) -> Rewrite {
        return make<ResolvedTable>(tableOrView(use.multipartIdentifier, context.catalog));
      });
}

Rule resolveUpCast(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveUpCast", [&](const UpCast& cast) -> Rewrite {
    const DataType& type = cast.child->dataType();
    if (!canUpCast(type, cast.target))
      throw errors::cannotUpCast(cast.child->sql(), type, cast.target);
    return context.cast(cast.child, cast.target);
  });
}

/// Renames the columns for `FROM (...) t(a, b)`.
Rule resolveSubqueryColumnAliases() {
  return Rule::bottomUp("ResolveSubqueryColumnAliases",
                        [](const UnresolvedSubqueryColumnAliases& aliases) -> Rewrite {
                          if (!aliases.child->resolved()) return kNoChange;
                          const std::vector<std::string>& names = aliases.outputColumnNames;
                          const Attributes& columns = aliases.child->output();
                          if (names.size() != columns.size()) {
                            throw errors::aliasArityMismatch(names.size(), columns.size());
                          }
                          Expressions renamed;
                          for (size_t i = 0; i < names.size(); ++i) {
                            renamed.push_back(make<Alias>(columns[i], names[i]));
                          }
                          return make<Project>(std::move(renamed), aliases.child);
                        });
}

}  // namespace cerium::analysis
