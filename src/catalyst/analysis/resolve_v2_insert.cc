// Decides which rows of a table of DataSource V2 a write replaces.

#include <absl/strings/match.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalyst/analysis/table_output_resolver.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/analysis/v2_write_rules.h"
#include "catalyst/catalog/alter_errors.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/python_udf.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/insert_commands.h"
#include "catalyst/plans/v2_write_commands.h"

namespace cerium::analysis {
namespace {

using PartitionValues = std::vector<UnresolvedPartitionSpec::Entry>;

/// The values of a PARTITION clause, with the table's spelling and types. As in Spark, a value goes
/// through its text.
PartitionValues staticPartitionsOf(const UnresolvedPartitionSpec& spec, const Table& table,
                                   const AnalysisContext& context) {
  const CatalogColumns columns = table.columns();
  const Transforms partitioning = table.partitioning();
  const EvalContext casting = context.evalContext.with(EvalMode::kAnsi);
  PartitionValues values;
  for (const auto& [name, written] : spec.entries) {
    const CatalogColumn* column = findColumn(columns, name, context.resolver);
    if (!column || !std::ranges::contains(partitioning, Transform{"identity", {column->name}})) {
      throw errors::nonPartitionColumn(name).at(spec.origin());
    }
    if (!written) continue;
    const ExprPtr text = castIfNeeded(literal(*written), kStringType, casting);
    values.push_back(
        {column->name, evaluateConstant(*castIfNeeded(text, column->type.dataType, casting))});
  }
  return values;
}

/// The table that an INSERT names, by itself or through a temporary view that was made USING its
/// format. Null if that is not of DataSource V2.
Ptr<ResolvedV2Table> v2TargetOf(const PlanPtr& name, const AnalysisContext& context) {
  const auto* view = name->as<ResolvedTable>();
  if (view == nullptr || v2ProviderName(view->table->provider).empty()) {
    return name->as<ResolvedV2Table>();
  }
  const CatalogManager& catalogs = *context.catalog.catalogManager();
  const CatalogAndIdentifier source =
      catalogs.resolveSource(view->table->provider, view->table->location);
  const TablePtr table =
      catalogs.loadTable(source, {.options = storeOptionsOf(view->table->options)});
  if (!table) throw errors::tableIsGone(view->table->identifier);
  return make<ResolvedV2Table>(source.catalog, source.identifier, table);
}

PlanPtr rowsWhere(const ExprPtr& condition, const ResolvedV2Table& target, const SqlConf& conf) {
  return make<Filter>(condition,
                      relationOf(target.table, {target.catalog, target.identifier}, conf));
}

PlanPtr overwriteOfPartitions(const InsertIntoStatement& insert, const ResolvedV2Table& target,
                              const ColumnMatching& matching, const SqlConf& conf) {
  Expressions conditions;
  std::vector<std::string> texts;
  for (const auto& [name, value] : matching.staticPartitions) {
    const ExprPtr column = make<UnresolvedAttribute>(NameParts{name});
    conditions.push_back(value->isNull() ? make<IsNull>(column) : equalTo(column, literal(*value)));
    texts.push_back(fmt::format("{} <=> {}", quoteNameParts({name}), value->sql()));
  }
  WriteOptions options = insert.writeOptions;
  PlanPtr rows;
  if (!conditions.empty()) {
    options.parameters["predicate"] = fmt::to_string(fmt::join(texts, " AND "));
    rows = rowsWhere(conjunction(std::move(conditions)), target, conf);
  }
  return make<OverwriteByExpression>(&target, insert.query, matching, std::move(options), rows);
}

PlanPtr asDynamicOverwrite(const V2WriteCommand& write) {
  return make<OverwritePartitionsDynamic>(write.table, write.query, write.matching,
                                          write.writeOptions);
}

/// Delta's options come before the session's setting.
PlanPtr applyDeltaOptions(const OverwriteByExpression& write, const AnalysisContext& context) {
  const WriteOptions& options = write.writeOptions;
  const bool isPartitioned = !write.target()->partitioning().empty();
  if (const std::optional<std::string> condition = options.get("replaceWhere")) {
    if (isPartitioned && options.get("partitionOverwriteMode") &&
        overwritesDynamically(options, context.conf)) {
      throw errors::replaceWhereWithDynamicOverwrite();
    }
    return write.with([&](OverwriteByExpression& copy) {
      copy.replacedRows = rowsWhere(parseExpression(*condition, context.conf),
                                    write.table->to<ResolvedV2Table>(), context.conf);
      copy.writeOptions.parameters["predicate"] = *condition;
      copy.writeOptions.erase("replaceWhere");
    });
  }
  if (options.getBoolean("overwriteSchema").value_or(false)) {
    throw errors::notImplemented("the option overwriteSchema outside save() and saveAsTable()");
  }
  return overwritesDynamically(options, context.conf) && isPartitioned ? asDynamicOverwrite(write)
                                                                       : &write;
}

void checkOverwriteCondition(const OverwriteByExpression& write) {
  if (isDelta(*write.target()) && write.writeOptions.get("replaceWhere")) {
    throw errors::replaceWhereWithCondition();
  }
  if (!write.replacedRows->resolved()) return;
  const auto* filter = write.replacedRows->as<Filter>();
  // AddMetadataColumns puts a Project on top.
  if (filter == nullptr) throw errors::cannotOverwriteBy("a metadata column");
  if (filter->condition->contains<PythonUDF>())
    throw errors::cannotOverwriteBy("a Python function");
  if (filter->condition->contains<SubqueryExpression>()) throw errors::overwriteBySubquery();
  if (!filter->deterministic()) throw errors::nondeterministicOverwrite(filter->condition->sql());
}

}  // namespace

/// Makes an AppendData, an OverwriteByExpression or an OverwritePartitionsDynamic of an INSERT.
Rule resolveV2InsertInto(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveV2InsertInto", [&](const InsertIntoStatement& insert) -> Rewrite {
    using enum ColumnMatching::Mode;
    const auto* spec = insert.table->as<UnresolvedPartitionSpec>();
    const Ptr<ResolvedV2Table> target = v2TargetOf(spec ? spec->table : insert.table, context);
    if (!target) return kNoChange;
    if (insert.ifPartitionNotExists) throw errors::ifPartitionNotExists(target->table->name());
    ColumnMatching matching{insert.byName ? kByName : kByPosition, insert.userSpecifiedCols};
    if (spec) matching.staticPartitions = staticPartitionsOf(*spec, *target->table, context);

    const WriteOptions& options = insert.writeOptions;
    if (!insert.overwrite) return make<AppendData>(target, insert.query, matching, options);
    // Delta's own options come first, so ResolveOverwriteOptions decides for those.
    const bool hasDeltaOption = isDelta(*target->table) && (options.get("replaceWhere") ||
                                                            options.get("partitionOverwriteMode"));
    if (!hasDeltaOption && overwritesDynamically({}, context.conf)) {
      return make<OverwritePartitionsDynamic>(target, insert.query, matching, options);
    }
    return overwriteOfPartitions(insert, *target, matching, context.conf);
  });
}

/// Narrows an overwrite of all rows as the options of the table's format ask.
Rule resolveOverwriteOptions(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveOverwriteOptions",
      [&](const OverwriteByExpression& write) -> Rewrite {
        if (!write.table->is<ResolvedV2Table>()) return kNoChange;
        if (write.replacedRows) {
          checkOverwriteCondition(write);
          return kNoChange;
        }
        if (isDelta(*write.target())) return applyDeltaOptions(write, context);
        const std::string mode = write.writeOptions.get("overwrite-mode").value_or("");
        return absl::EqualsIgnoreCase(mode, "dynamic") ? asDynamicOverwrite(write) : kNoChange;
      },
      [&](const OverwritePartitionsDynamic& write) -> Rewrite {
        if (!write.table->is<ResolvedV2Table>() || !isDelta(*write.target())) return kNoChange;
        if (write.writeOptions.get("replaceWhere"))
          throw errors::replaceWhereWithDynamicOverwrite();
        if (!write.target()->partitioning().empty()) return kNoChange;
        // To Delta, such a table is overwritten even by no rows.
        return make<OverwriteByExpression>(write.table, write.query, write.matching,
                                           write.writeOptions);
      });
}

}  // namespace cerium::analysis
