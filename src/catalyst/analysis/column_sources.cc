#include "catalyst/analysis/column_sources.h"

#include <ranges>

#include "catalyst/catalog/char_padding.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/v2_relations.h"
#include "catalyst/plans/view.h"
#include "functions/table_columns.h"
#include "text/json/metadata_json.h"

namespace cerium {

ColumnSources::ColumnSources(const LogicalPlan& plan, const SessionCatalog& catalog)
    : catalog_(catalog) {
  visit(plan);
}

void ColumnSources::visit(const TreeNode& node) {
  const auto* plan = node.as<LogicalPlan>();
  if (plan == nullptr && !node.mayContain<SourceRelation, CTERelationRef>()) return;
  node.forEachFieldNode([&](const TreeNode& field) { visit(field); });
  if (plan == nullptr || !plan->resolved()) return;

  if (const auto* files = plan->as<LogicalRelation>(); files && !files->tableName.empty()) {
    addTable(plan->output(), catalog_.findTable(catalog_.qualify(files->tableName)));
  } else if (const auto* v2 = plan->as<DataSourceV2Relation>()) {
    addTable(plan->output(),
             std::make_shared<CatalogTable>(CatalogTable{.columns = v2->table->columns()}));
  } else if (const auto* view = plan->as<View>()) {
    addTable(plan->output(), view->desc);
  } else if (const auto* definition = plan->as<CTERelationDef>()) {
    cteOutputs_[definition->id] = definition->output();
  } else if (const auto* use = plan->as<CTERelationRef>()) {
    for (const auto& [column, original] : std::views::zip(use->output(), cteOutputs_[use->cteId])) {
      addCopy(column->exprId, *original);
    }
  } else if (!sources_.empty()) {
    for (const ExprPtr& expression : plan->expressions()) {
      if (const auto* alias = expression->as<Alias>()) addCopy(alias->exprId, *alias->child);
    }
  }
}

/// Columns with nothing to tell are left out, so that most plans cost no more than the walk.
void ColumnSources::addTable(const Attributes& output, const CatalogTablePtr& table) {
  if (!table) return;
  tables_.push_back(table);
  for (const auto& [attribute, column] : std::views::zip(output, table->columns)) {
    if ((column.comment || column.defaultValue || column.type.limitsLength()) &&
        attribute->name == column.name && attribute->type.sameType(column.type.dataType)) {
      sources_[attribute->exprId] = &column;
    }
  }
}

void ColumnSources::addCopy(ExprId id, const Expression& original) {
  const ScalarFunctionCall* padding = asCallOf(original, kReadSidePadding);
  if (const CatalogColumn* column = find(padding ? *padding->arguments[0] : original)) {
    sources_[id] = column;
  }
}

const CatalogColumn* ColumnSources::find(const Expression& expression) const {
  auto found = sources_.end();
  if (const auto* column = expression.as<AttributeReference>())
    found = sources_.find(column->exprId);
  if (const auto* outer = expression.as<OuterReference>()) found = sources_.find(outer->exprId);
  return found == sources_.end() ? nullptr : found->second;
}

bool ColumnSources::hasCharColumns() const {
  return std::ranges::any_of(sources_,
                             [](const auto& entry) { return holdsChar(entry.second->type); });
}

CatalogColumns ColumnSources::describe(const LogicalPlan& plan, const SessionCatalog& catalog) {
  const ColumnSources sources(plan, catalog);
  CatalogColumns columns;
  for (const AttributePtr& attribute : plan.output()) {
    const CatalogColumn* source = sources.find(*attribute);
    std::optional<std::string> comment = commentOf(attribute->metadata);
    if (!comment && source != nullptr) comment = source->comment;
    columns.push_back({.name = attribute->name,
                       .type = source ? applyCharAsVarchar(source->type, catalog.conf())
                                      : DeclaredType::of(attribute->type),
                       .nullable = attribute->mayBeNull,
                       .comment = comment});
  }
  return columns;
}

}  // namespace cerium
