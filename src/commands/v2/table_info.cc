#include "commands/v2/table_info.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/format.h>

#include <ranges>

#include "catalog/locations.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/analysis/store_assignment.h"
#include "catalyst/analysis/table_fields.h"
#include "catalyst/catalog/partitioning.h"
#include "catalyst/catalog/table_settings.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/connector/store_options.h"
#include "catalyst/expressions/python_udf.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "commands/constant_values.h"
#include "functions/cast/cast.h"
#include "text/json/metadata_json.h"
#include "types/quoting.h"

namespace cerium::v2 {
namespace {

/// In lower case. In another catalog than the session's, it may be empty.
std::string providerOf(const ResolvedV2Identifier& name, const CatalogTable& definition,
                       const SqlConf& conf) {
  std::string provider = definition.hiveStorage ? "" : definition.provider;
  if (provider.empty() && isSessionCatalog(*name.catalog)) {
    provider = isPathIdentifier(name.identifier) ? name.identifier.namespaceParts.front()
                                                 : conf.get(kDefaultDataSource);
  }
  const std::string_view shortName = v2ProviderName(provider);
  return shortName.empty() ? absl::AsciiStrToLower(provider) : std::string(shortName);
}

/// One that is relative starts in the table's database, or else in the warehouse.
std::string locationOf(const ResolvedV2Identifier& name, const std::string& written,
                       const Catalog& catalog) {
  if (written.empty()) return {};
  const bool isInDatabase = isSessionCatalog(*name.catalog) && !isPathIdentifier(name.identifier);
  const std::string database = isInDatabase
                                   ? catalog.normalize(name.identifier.namespaceParts.front())
                                   : std::string(kDefaultDatabase);
  return resolveLocation(written, catalog.external().getDatabase(database).location);
}

/// Moves those that DataSource V2 knows into the definition's own fields, and drops the others.
void takeReservedProperties(CatalogTable& definition) {
  for (const std::string_view key : kReservedTableProperties) {
    const auto entry = definition.properties.extract(std::string(key));
    if (!entry) continue;
    if (key == "comment" && !definition.comment) definition.comment = entry.mapped();
    if (key == "location" && definition.location.empty()) definition.location = entry.mapped();
    if (key == "provider" && definition.provider.empty()) definition.provider = entry.mapped();
  }
}

/// As in Spark, each of a statement's OPTIONS is kept twice. Delta takes its own properties from a
/// writer's options too, and what it needs to reach its store.
Properties propertiesOf(const CatalogTable& definition, bool hasWriterOptions) {
  Properties properties = definition.properties;
  for (const auto& [key, value] : definition.options) {
    if (definition.provider == "delta" && isStoreOption(key)) {
      properties["option." + key] = value;
    } else if (!hasWriterOptions) {
      properties[key] = value;
      properties["option." + key] = value;
    } else if (definition.provider == "delta" && absl::StartsWithIgnoreCase(key, "delta.")) {
      properties.emplace(key, value);
    }
  }
  if (definition.comment) properties["comment"] = *definition.comment;
  return properties;
}

void checkGeneratedColumn(const CatalogColumn& column, const CatalogColumns& columns,
                          CommandContext& context) {
  const NameResolver resolver{context.conf().get(conf::kCaseSensitive)};
  const auto refuse = [&](std::string_view fault) {
    return errors::invalidGenerationExpression(column, fault);
  };
  parseExpression(*column.generationExpression, context.conf())
      ->forEach<UnresolvedAttribute>([&](const UnresolvedAttribute& name) {
        const CatalogColumn* read = findColumn(columns, name.nameParts.front(), resolver);
        if (read && read->generationExpression) throw refuse("reads a generated column");
      });
  const ExprPtr value = analyzeStoredExpression(
      *column.generationExpression, make<LocalRelation>(toAttributes(toSchema(columns))), refuse,
      context);
  if (!value->deterministic()) throw refuse("is not deterministic");
  if (!canUpCast(value->dataType(), column.type.dataType)) {
    throw refuse(fmt::format("has type {}", quoteType(value->dataType())));
  }
}

void checkColumns(const ResolvedV2Identifier& name, const TableInfo& info,
                  CommandContext& context) {
  const NameResolver resolver{context.conf().get(conf::kCaseSensitive)};
  if (const auto repeated = findRepeatedName(toSchema(info.columns), resolver)) {
    throw errors::columnNamedTwice(*repeated);
  }
  for (const CatalogColumn& column : info.columns) {
    if (column.type.dataType.contains(TypeKind::kCalendarInterval)) {
      throw errors::intervalInTable(column.name);
    }
    if (info.provider != "delta" && (column.defaultValue || column.generationExpression)) {
      throw errors::tableLacks(quoteNameParts(fullNameOf(*name.catalog, name.identifier)),
                               column.defaultValue ? "DEFAULT" : "generated columns");
    }
    analyzeDefault(column, context.catalog());
    if (column.generationExpression) checkGeneratedColumn(column, info.columns, context);
  }
}

void resolveLayout(TableInfo& info, NameResolver resolver) {
  for (Transform& transform : info.partitioning) {
    const auto column = findNestedField(info.columns, transform.column, resolver);
    if (!column) throw errors::noColumnToPartitionBy(transform.column);
    transform.column = column->path;
  }
  for (const Transform& transform : info.partitioning) {
    if (std::ranges::count(info.partitioning, transform) > 1) {
      throw errors::transformListedTwice(transform);
    }
  }
  for (NameParts& name : info.clusteringColumns) {
    const auto column = findNestedField(info.columns, name, resolver);
    if (!column) throw errors::noColumnToClusterBy(name, /*isNewTable=*/true);
    name = column->path;
  }
}

/// Spark's own members say what a CatalogColumn has fields for, and a format's own say where the
/// column was in another table.
bool isAttachedByUser(std::string_view key) {
  constexpr std::array kPrefixes = {"__", "delta.", "CURRENT_DEFAULT", "EXISTS_DEFAULT"};
  return key != "comment" && std::ranges::none_of(kPrefixes, [&](std::string_view prefix) {
           return key.starts_with(prefix);
         });
}

}  // namespace

TableInfo tableInfoOf(const ResolvedV2Identifier& name, CatalogTable definition,
                      const UnresolvedTableSpec& spec, CommandContext& context) {
  for (const UnresolvedTableSpec::Option& option : spec.options) {
    applyOption(definition, option, context);
  }
  takeReservedProperties(definition);
  definition.provider = providerOf(name, definition, context.conf());
  TableInfo info{.columns = definition.columns,
                 .partitioning = spec.partitioning,
                 .clusteringColumns = spec.clusteringColumns,
                 .properties = propertiesOf(definition, spec.hasWriterOptions),
                 .provider = definition.provider,
                 .location = locationOf(name, definition.location, context.catalog())};
  info.partitioning.append_range(transformsOf(definition));
  checkColumns(name, info, context);
  resolveLayout(info, {context.conf().get(conf::kCaseSensitive)});
  return info;
}

CatalogColumns columnsOfQuery(const LogicalPlan& query, const Catalog& catalog) {
  CatalogColumns columns = ColumnSources::describe(query, catalog);
  for (const auto& [column, attribute] : std::views::zip(columns, query.output())) {
    column.nullable = true;
    column.type = column.type.asNullable();
    column.metadata = filterMembers(attribute->metadata, isAttachedByUser);
  }
  return columns;
}

ExprPtr analyzeStoredExpression(const std::string& text, const PlanPtr& input,
                                absl::FunctionRef<Error(std::string_view)> refuse,
                                CommandContext& context) {
  const ExprPtr parsed = parseExpression(text, context.conf());
  if (parsed->contains<SubqueryExpression>()) throw refuse("holds a subquery");
  const PlanPtr plan =
      Analyzer(context.catalog(), context.conf())
          .executeAndCheck(make<Project>(Expressions{make<Alias>(parsed, "value")}, input));
  const auto* project = plan->as<Project>();
  if (project == nullptr || !project->child->equals(*input)) throw refuse("does not go row by row");
  const ExprPtr value = stripAlias(project->projectList.front());
  if (value->contains<PythonUDF>()) throw refuse("calls a Python function");
  return value;
}

}  // namespace cerium::v2
