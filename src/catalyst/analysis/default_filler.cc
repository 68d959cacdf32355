#include "catalyst/analysis/default_filler.h"

#include <absl/strings/match.h>

#include "catalyst/analysis/insert_errors.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

bool isDefaultKeyword(const UnresolvedAttribute& name) {
  return name.nameParts.size() == 1 && absl::EqualsIgnoreCase(name.nameParts[0], "default");
}

class DefaultFiller {
 public:
  DefaultFiller(const ColumnList& columns, bool byName, const AnalysisContext& context)
      : columns_(columns), byName_(byName), context_(context) {}

  PlanPtr fill(const PlanPtr& query) const {
    if (const auto* values = query->as<UnresolvedInlineTable>()) {
      return values->with([&](UnresolvedInlineTable& copy) {
        for (Expressions& row : copy.rows) {
          for (size_t i = 0; i < row.size(); ++i) row[i] = stripAlias(fill(row[i], i, copy.names));
        }
      });
    }
    if (const auto* project = query->as<Project>()) {
      return project->with([&](Project& copy) {
        Expressions& list = copy.projectList;
        for (size_t i = 0; i < list.size(); ++i) list[i] = fill(list[i], i, {});
      });
    }
    if (const auto* with = query->as<WithCTE>()) {
      return with->with([&](WithCTE& copy) { copy.plan = fill(copy.plan); });
    }
    if (!query->is<SubqueryAlias, UnresolvedSubqueryColumnAliases, GlobalLimit, LocalLimit, Offset,
                   Sort>()) {
      return query;
    }
    return query->withChild(fill(query->children().front()));
  }

 private:
  ExprPtr fill(const ExprPtr& entry, size_t index, std::span<const std::string> names) const {
    if (!entry->exists<UnresolvedAttribute>(isDefaultKeyword)) return entry;
    const ExprPtr value = entry->is<Alias, UnresolvedAlias>() ? entry->children().front() : entry;
    if (!value->is<UnresolvedAttribute>()) throw errors::misplacedDefault().at(entry->origin());

    std::string name = index < names.size() ? names[index] : "DEFAULT";
    if (const auto* alias = entry->as<Alias>()) name = alias->name;
    for (size_t i = 0; i < columns_.size(); ++i) {
      const CatalogColumn& column = *columns_[i];
      if (byName_ ? !context_.resolver(column.name, name) : i != index) continue;
      if (!column.nullable && !column.defaultValue) {
        throw errors::noDefaultAvailable(column.name).at(entry->origin());
      }
      return make<Alias>(analyzeDefault(column, context_.catalog), name);
    }
    // A later rule reports that there is no such column.
    return make<Alias>(nullLiteral(kNullType), name);
  }

  const ColumnList& columns_;
  bool byName_;
  const AnalysisContext& context_;
};

}  // namespace

PlanPtr fillDefaults(const PlanPtr& query, const ColumnList& columns, bool byName,
                     const AnalysisContext& context) {
  return DefaultFiller(columns, byName, context).fill(query);
}

}  // namespace cerium::analysis
