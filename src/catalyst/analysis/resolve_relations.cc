#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

/// One use of a table or a view. It was analyzed under its own settings, and stays as it is.
PlanPtr newInstanceOf(const PlanPtr& relation) {
  PlanPtr instance = withFreshIds(relation);
  instance->markAnalyzed();
  return instance;
}

}  // namespace

/// Replaces the name of a temporary view by its plan, qualified with the name.
Rule resolveTempViews(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveTempViews", [&](const UnresolvedRelation& relation) -> Rewrite {
    const NameParts& name = relation.multipartIdentifier;
    const PlanPtr view = context.catalog.lookupTempView(name);
    if (!view) return kNoChange;
    const auto* alias = view->as<SubqueryAlias>();
    if (alias && std::ranges::equal(alias->identifier, name, context.resolver)) {
      return newInstanceOf(view);
    }
    return make<SubqueryAlias>(name, newInstanceOf(view));
  });
}

/// Replaces the name of a table, or of files, by the relation that the catalog has for it.
Rule resolveRelations(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveRelations", [&](const UnresolvedRelation& relation) -> Rewrite {
    const NameParts& name = relation.multipartIdentifier;
    const PlanPtr table = context.catalog.lookupRelation(name);
    if (!table) throw errors::tableOrViewNotFound(name, context.catalog.relationNames());
    return newInstanceOf(table);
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
