#include "catalyst/optimizer/replace_input_file.h"

#include "catalyst/analysis/check_input_file.h"
#include "catalyst/catalog/metadata_columns.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/generate.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/lateral_join.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium {
namespace {

/// Makes the value of one of the functions a column.
class InputFileColumn {
 public:
  explicit InputFileColumn(std::string_view function) : function_(function) {}

  /// The plan with that column among its output, or null if its rows come from no file.
  PlanPtr addTo(const PlanPtr& plan) {
    if (!plan->mayContain<SourceRelation>()) return nullptr;
    if (const auto* table = plan->as<LogicalRelation>()) return addToFiles(*table);
    if (const auto* table = plan->as<DataSourceV2Relation>()) return addToTable(*table);
    if (const auto* all = plan->as<Union>()) return addToUnion(*all);
    if (!plan->is<Project, Filter, Generate, Sample, ResolvedHint, Join, LateralJoin>()) {
      return nullptr;
    }
    const PlanPtr wider = addToChildrenOf(*plan);
    const auto* project = wider ? wider->as<Project>() : nullptr;
    if (project == nullptr) return wider && wider->outputSet().contains(column_) ? wider : nullptr;
    return project->with([&](Project& copy) { copy.projectList.push_back(columnIn(*copy.child)); });
  }

  /// Null if no child's rows come from a file.
  PlanPtr addToChildrenOf(const LogicalPlan& plan) {
    const PlanPtr wider = plan.mapChildren([&](const PlanPtr& child) {
      const PlanPtr added = addTo(child);
      return added ? added : child;
    });
    return wider.get() == &plan ? nullptr : wider;
  }

  /// The function's value, for an operator above `plan`.
  ExprPtr valueIn(const LogicalPlan& plan) const {
    const AttributePtr column = columnIn(plan);
    if (!column) return nullptr;
    return column->mayBeNull ? ExprPtr(make<Coalesce>(Expressions{column, withoutFile()})) : column;
  }

  ExprPtr withoutFile() const {
    return literal(function_ == "input_file_name" ? Value::ofString("") : Value::ofLong(-1));
  }

 private:
  /// As nullable as the joins below have made it.
  AttributePtr columnIn(const LogicalPlan& plan) const {
    const std::optional<size_t> ordinal = ordinalOf(column_->exprId, plan.output());
    return ordinal ? plan.output()[*ordinal] : nullptr;
  }

  PlanPtr withColumn(const LogicalPlan& shown, const ExprPtr& value, const PlanPtr& child) {
    Expressions columns = toExpressions(shown.output());
    columns.push_back(make<Alias>(value, std::string(function_)));
    column_ = toAttribute(*columns.back());
    return make<Project>(std::move(columns), child);
  }

  PlanPtr addToFiles(const LogicalRelation& table) {
    const PlanPtr wider = withMetadataColumn(table);
    return wider ? fromMetadata(table, wider->output().back(), wider) : nullptr;
  }

  /// A table offers the same struct as files do, or else only the path.
  PlanPtr addToTable(const DataSourceV2Relation& table) {
    const Schema offered = table.table->metadataColumns();
    const auto found = std::ranges::find_if(offered, [](const StructField& column) {
      return column.name == kMetadataColumn || column.name == "_file";
    });
    if (found == offered.end()) return nullptr;
    Attributes columns = table.columns;
    const auto nameOf = [](const AttributePtr& column) { return column->name; };
    const size_t place = std::ranges::find(columns, found->name, nameOf) - columns.begin();
    if (place == columns.size()) columns.append_range(toAttributes(Schema{*found}));
    const PlanPtr wider = table.with([&](DataSourceV2Relation& copy) { copy.columns = columns; });
    if (found->name == kMetadataColumn) return fromMetadata(table, columns[place], wider);
    if (function_ != "input_file_name") {
      throw errors::notImplemented(fmt::format("{} over {}", function_, table.table->name()));
    }
    return withColumn(table, columns[place], wider);
  }

  PlanPtr fromMetadata(const LogicalPlan& table, const AttributePtr& metadata,
                       const PlanPtr& wider) {
    const auto field = [&](std::string_view name) {
      const Schema& fields = metadata->type.fields();
      return make<GetStructField>(
          metadata, std::ranges::find(fields, name, &StructField::name) - fields.begin());
    };
    if (function_ != "input_file_name") {
      return withColumn(table, field(function_.substr(std::string_view("input_").size())), wider);
    }
    // Over plain files, the function writes file:///a where the metadata has file:/a.
    if (table.is<DataSourceV2Relation>()) return withColumn(table, field("file_path"), wider);
    const Expressions arguments = {field("file_path"), literal(Value::ofString("^file:/+")),
                                   literal(Value::ofString("file:///")), literal(Value::ofInt(1))};
    return withColumn(table, call("regexp_replace", arguments), wider);
  }

  PlanPtr addToUnion(const Union& all) {
    const PlanPtr wider = all.mapChildren([&](const PlanPtr& child) {
      const PlanPtr added = addTo(child);
      return added ? withColumn(*child, valueIn(*added), added)
                   : withColumn(*child, withoutFile(), child);
    });
    column_ = wider->output().back();
    return wider;
  }

  std::string_view function_;
  AttributePtr column_;
};

PlanPtr replaceCalls(const PlanPtr& plan, std::string_view function) {
  const auto isCall = [&](const Expression& each) { return asCallOf(each, function) != nullptr; };
  const auto hasCall = [&](const ExprPtr& each) { return each->exists(isCall); };
  if (std::ranges::none_of(plan->expressions(), hasCall)) return plan;
  InputFileColumn column(function);
  const PlanPtr wider = column.addToChildrenOf(*plan);
  if (!wider) return plan;
  ExprPtr value;
  for (const PlanPtr& child : wider->children()) value = value ? value : column.valueIn(*child);
  return wider->transformExpressionsUp(
      [&](const ScalarFunctionCall& each) -> Rewrite { return isCall(each) ? value : kNoChange; });
}

}  // namespace

Rule replaceInputFileExpressions() {
  return Rule::bottomUp("ReplaceInputFileExpressions", [](const LogicalPlan& plan) -> Rewrite {
    if (plan.deterministic()) return kNoChange;
    // A CTE may have hidden a second source from the analyzer.
    checkInputFileCalls(plan);
    PlanPtr replaced = &plan;
    for (const std::string_view function : kInputFileFunctions) {
      replaced = replaceCalls(replaced, function);
    }
    if (replaced->output().size() == plan.output().size()) return replaced;
    return make<Project>(toExpressions(plan.output()), replaced);
  });
}

}  // namespace cerium
