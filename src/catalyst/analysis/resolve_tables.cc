#include "catalyst/analysis/resolve_tables.h"

#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/replace_expressions.h"
#include "catalyst/plans/catalog_objects.h"
#include "catalyst/plans/time_travel.h"
#include "catalyst/plans/v2_relations.h"

namespace cerium::analysis {
namespace {

/// Null if the name is not for DataSource V2.
PlanPtr lookUpV2Relation(const NameParts& written, const ReadSpec& spec,
                         const AnalysisContext& context) {
  const std::optional<CatalogAndIdentifier> name = asV2Name(written, context.catalog);
  if (!name) return nullptr;
  if (const TablePtr table = context.catalog.catalogManager()->loadTable(*name, spec)) {
    return make<SubqueryAlias>(fullNameOf(*name->catalog, name->identifier),
                               relationOf(table, *name, context.catalog.conf()));
  }
  // Under any current catalog, a name such as parquet.`path` stands for files.
  if (context.catalog.lookupRelation(written)) return nullptr;
  throw context.catalog.catalogManager()->tableNotFound(written, *name);
}

Rewrite lookUpV2Table(const NameParts& written, const AnalysisContext& context) {
  const std::optional<CatalogAndIdentifier> name = asV2Name(written, context.catalog);
  if (!name) return kNoChange;
  TablePtr table = context.catalog.catalogManager()->loadTable(*name);
  if (!table) throw context.catalog.catalogManager()->tableNotFound(written, *name);
  return make<ResolvedV2Table>(name->catalog, name->identifier, std::move(table));
}

/// The one value of an analyzed Project over no input. The optimizer's first steps give `now()` and
/// 'yesterday' their values.
Value evaluateNow(PlanPtr plan, const AnalysisContext& context) {
  const auto valueOf = [&] { return plan->to<Project>().projectList.front()->to<Alias>().child; };
  if (const CatalogManager* manager = context.catalog.catalogManager();
      manager && mayContainSubquery(*valueOf())) {
    return manager->evaluateQuery(plan);
  }
  for (const Rule& rule : {replaceExpressions(), computeCurrentTime(), specialDatetimeValues()}) {
    plan = rule.apply(plan);
  }
  if (valueOf()->foldable()) return evaluateConstant(*valueOf());
  throw errors::invalidTimeTravelTimestamp("UNEVALUABLE", valueOf()->sql());
}

int64_t evaluateTimestamp(const ExprPtr& written, const AnalysisContext& context) {
  if (written->mayContain<CTERelationRef>()) {
    throw errors::notImplemented("a query of a CTE in TIMESTAMP AS OF");
  }
  const auto select = [&](const ExprPtr& value) {
    return Analyzer(context.catalog, context.conf)
        .executeAndCheck(
            make<Project>(Expressions{make<Alias>(value, "timestamp")}, make<OneRowRelation>()));
  };
  const auto refuse = [&](std::string_view subclass) {
    return errors::invalidTimeTravelTimestamp(subclass, written->sql()).at(written->origin());
  };
  const PlanPtr query = select(written);
  const auto* project = query->as<Project>();
  if (project == nullptr || !project->child->is<OneRowRelation>()) throw refuse("UNEVALUABLE");
  const ExprPtr& value = project->projectList.front()->to<Alias>().child;
  const DataType& type = value->dataType();
  if (!type.isString() && !type.isDatetime() && !type.isNumeric()) throw refuse("INPUT");
  if (!value->deterministic()) throw refuse("NON_DETERMINISTIC");
  EvalContext casting = context.evalContext;
  casting.mode = EvalMode::kLegacy;
  const Value timestamp =
      evaluateNow(select(castIfNeeded(value, kTimestampType, casting)), context);
  if (timestamp.isNull()) throw refuse("INPUT");
  return timestamp.asInt64();
}

ReadSpec specOfRead(const RelationTimeTravel& read, const AnalysisContext& context) {
  Properties options;
  for (const auto& [key, value] : read.options) options[key] = value;
  ReadSpec spec = readSpecOf(options, context.conf);
  if (!read.travels()) return spec;
  if (spec.version || spec.timestamp) throw errors::timeTravelGivenTwice();
  spec.version = read.version;
  if (read.timestamp) spec.timestamp = evaluateTimestamp(read.timestamp, context);
  return spec;
}

PlanPtr resolveRead(const RelationTimeTravel& read, const AnalysisContext& context) {
  const NameParts& name = read.multipartIdentifier;
  const SessionCatalog& catalog = context.catalog;
  const ReadSpec spec = specOfRead(read, context);
  const bool isTempView = catalog.lookupTempView(name) != nullptr;
  if (PlanPtr table = isTempView ? nullptr : lookUpV2Relation(name, spec, context)) return table;
  if (spec.version || spec.timestamp) {
    if (isTempView) throw errors::timeTravelUnsupported(name);
    if (const PlanPtr other = catalog.lookupRelation(name)) {
      const auto* alias = other->as<SubqueryAlias>();
      throw errors::timeTravelUnsupported(alias ? alias->identifier : name);
    }
  } else if (const CatalogManager* manager = catalog.catalogManager();
             manager && !isTempView && !asV2Name(name, catalog)) {
    if (PlanPtr table = manager->lookupV1Relation(name, spec.options)) return table;
  }
  // Options have no effect on a view.
  return makeAt<UnresolvedRelation>(read.origin(), name);
}

}  // namespace

Rule resolveTables(const AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveTables",
      [&](const UnresolvedRelation& relation) -> Rewrite {
        return lookUpV2Relation(relation.multipartIdentifier, {}, context);
      },
      [&](const UnresolvedTable& use) { return lookUpV2Table(use.multipartIdentifier, context); },
      [&](const UnresolvedTableOrView& use) {
        return lookUpV2Table(use.multipartIdentifier, context);
      });
}

Rule resolveTimeTravel(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveTimeTravel", [&](const RelationTimeTravel& read) -> Rewrite {
    return resolveRead(read, context);
  });
}

}  // namespace cerium::analysis
