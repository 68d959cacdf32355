#include "catalyst/analysis/row_level_target.h"

#include <ranges>

#include "catalyst/analysis/hidden_output.h"
#include "catalyst/catalog/char_padding.h"
#include "catalyst/catalog/row_level_errors.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/python_udf.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/view.h"

namespace cerium {
namespace {

std::string_view statementOf(const RowLevelCommand& command) {
  if (command.is<DeleteFromTable>()) return "DELETE";
  return command.is<UpdateTable>() ? "UPDATE" : "MERGE";
}

/// Whether it has one row for each of its child's, and the same one each time.
bool keepsRows(const LogicalPlan& plan) {
  if (const auto* view = plan.as<View>()) return view->desc->identifier.isTemporary();
  return plan.is<SubqueryAlias, Project, ProjectWithHiddenOutput, ResolvedHint>() &&
         plan.deterministic() && plan.innerChildren().empty();
}

}  // namespace

RowLevelTarget::RowLevelTarget(const RowLevelCommand& command)
    : statement_(statementOf(command)),
      output_(command.children().front()->output()),
      definitions_(toExpressions(output_)),
      rowId_(toAttributes(Schema{{std::string(kRowIdFile), kStringType, false},
                                 {std::string(kRowIdPosition), kLongType, false}})) {
  descendTo(*command.children().front(), {});
  if (!command.is<DeleteFromTable>() && !keepsColumns()) {
    throw errors::targetChangesColumns(table(), statement_);
  }
}

/// `name` is the innermost that the target has had so far.
void RowLevelTarget::descendTo(const LogicalPlan& plan, NameParts name) {
  if (const auto* alias = plan.as<SubqueryAlias>()) name = alias->identifier;
  if (keepsRows(plan)) {
    definitions_ = substitute(definitions_, aliasesOf(plan.expressions()));
    descendTo(*plan.children().front(), std::move(name));
    return;
  }
  relation_ = plan.as<DataSourceV2Relation>();
  if (relation_ && table().supports(TableCapability::kWrite)) return;
  if (const auto* filter = plan.as<Filter>()) {
    descendTo(*filter->child, std::move(name));
    throw errors::targetHidesRows(table(), statement_);
  }
  throw errors::unsupportedRowLevelTarget(name, statement_);
}

bool RowLevelTarget::keepsColumns() const {
  const CatalogColumns declared = table().columns();
  const auto isKept = [&](size_t i) {
    const AttributeSet inputs = definitions_[i]->references();
    return output_[i]->name == declared[i].name && inputs.size() == 1 &&
           inputs.contains(relation_->columns[i]) &&
           (definitions_[i]->is<AttributeReference>() || holdsChar(declared[i].type));
  };
  return output_.size() >= declared.size() &&
         std::ranges::all_of(std::views::iota(size_t{0}, declared.size()), isKept);
}

Attributes RowLevelTarget::storedColumns() const {
  return {std::from_range, relation_->columns | std::views::take(table().schema().size())};
}

ExprPtr RowLevelTarget::boundOf(const ExprPtr& condition) const {
  Expressions filters = filtersAmong(condition);
  return filters.empty() ? booleanLiteral(true) : conjunction(std::move(filters));
}

bool RowLevelTarget::canEvaluate(const ExprPtr& condition) const {
  return filtersAmong(condition).size() == splitConjunctivePredicates(condition).size();
}

Expressions RowLevelTarget::filtersAmong(const ExprPtr& condition) const {
  Expressions filters =
      substitute(splitConjunctivePredicates(condition), byPosition(output_, definitions_));
  const AttributeSet stored(storedColumns());
  std::erase_if(filters, [&](const ExprPtr& filter) {
    return filter->contains<SubqueryExpression, PythonUDF>() || !filter->deterministic() ||
           !filter->references().subsetOf(stored);
  });
  return filters;
}

PlanPtr RowLevelTarget::rowsWithIds() const {
  PlanPtr scan =
      relation_->with([&](DataSourceV2Relation& copy) { copy.columns.append_range(rowId_); });
  AttributeSet given(scan->output());
  Expressions columns = toExpressions(scan->output());
  for (const auto& [column, definition] : std::views::zip(output_, definitions_)) {
    if (given.insert(column)) columns.push_back(aliasAs(definition, *column));
  }
  if (columns.size() == scan->output().size()) return scan;
  return make<Project>(std::move(columns), scan);
}

}  // namespace cerium
