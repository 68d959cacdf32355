#include "catalog/views.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <array>
#include <ranges>

#include "base/older_defaults.h"
#include "base/settings.h"
#include "catalog/catalog.h"
#include "catalog/store_errors.h"
#include "catalyst/analysis/analysis_context.h"
#include "catalyst/analysis/column_sources.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/catalog/view_settings.h"
#include "catalyst/connector/catalog_manager.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/up_cast.h"
#include "catalyst/parser/parser.h"
#include "catalyst/plans/basic_operators.h"
#include "text/json/metadata_json.h"

namespace cerium {
namespace {

/// Among a view's settings, as Spark has it among its properties.
std::string namespaceKey(size_t part) {
  return fmt::format("view.catalogAndNamespace.part.{}", part);
}

bool isCaptured(const Setting& setting) {
  constexpr auto kTuning = std::to_array<std::string_view>(
      {"spark.sql.catalog", "spark.sql.optimizer.", "spark.sql.execution.", "spark.sql.shuffle.",
       "spark.sql.autoBroadcastJoinThreshold", "spark.sql.warehouse.", "spark.sql.defaultCatalog"});
  return (setting.support == Support::kHonoured || setting.support == Support::kKeptByCalls) &&
         setting.key.starts_with("spark.sql.") &&
         std::ranges::none_of(
             kTuning, [&](std::string_view prefix) { return setting.key.starts_with(prefix); });
}

ExprPtr withViewType(const ExprPtr& column, const DataType& type, const ParsedView& view) {
  const ViewSchemaMode mode = view.desc->view.schemaMode;
  if (column->dataType().sameType(type) || mode == ViewSchemaMode::kTypeEvolution) return column;
  if (mode == ViewSchemaMode::kBinding) return make<UpCast>(column, type.asNullable());
  EvalContext context = EvalContext::from(view.conf);
  context.mode = EvalMode::kAnsi;
  return make<Cast>(column, type.asNullable(), context);
}

bool isSameViewColumn(const CatalogColumn& left, const CatalogColumn& right) {
  return left.name == right.name && left.type.sql() == right.type.sql() &&
         left.nullable == right.nullable && left.comment == right.comment;
}

}  // namespace

Properties captureSettings(const SqlConf& conf) {
  Properties settings;
  for (const Setting& setting : allSettings()) {
    // The defaults of these two differ among machines and among releases of Spark.
    const bool always =
        setting.key == conf::kSessionTimeZone.key || setting.key == conf::kAnsiEnabled.key;
    if (always || (isCaptured(setting) && isChosen(conf, setting.key))) {
      settings.emplace(setting.key, *conf.getString(setting.key));
    }
  }
  return settings;
}

void captureNamespace(ViewDefinition& view, const Catalog& catalog) {
  view.database = catalog.currentDatabase();
  auto [current, parts] = catalog.catalogManager()->currentNamespace();
  if (isSessionCatalog(*current)) return;
  parts.insert(parts.begin(), current->name());
  for (size_t i = 0; i < parts.size(); ++i) view.settings[namespaceKey(i)] = parts[i];
}

NameParts catalogAndNamespaceOf(const ViewDefinition& view) {
  NameParts parts;
  while (view.settings.contains(namespaceKey(parts.size()))) {
    parts.push_back(view.settings.at(namespaceKey(parts.size())));
  }
  return parts.empty() ? NameParts{std::string(kSessionCatalogName), view.database} : parts;
}

ParsedView parseView(const CatalogTablePtr& view, const SqlConf& reader) {
  ParsedView parsed{.desc = view};
  if (!reader.get(conf::kViewSchemaModes)) {
    const auto plain = std::make_shared<CatalogTable>(*view);
    plain->view.schemaMode = reader.get(conf::kViewSchemaCompensation)
                                 ? ViewSchemaMode::kCompensation
                                 : ViewSchemaMode::kBinding;
    parsed.desc = plain;
  }
  if (reader.get(conf::kViewUsesCurrentSettings)) {
    parsed.conf = reader;
  } else {
    for (const auto& [key, value] : view->view.settings) parsed.conf.set(key, value);
  }
  parsed.plan = parsePlan(view->view.text, parsed.conf);
  return parsed;
}

bool keepsItsPlan(const ParsedView& view) {
  // A text that needs no analysis, such as SELECT 1 AS a, is marked as analyzed too.
  return view.desc->view.text.empty() && view.plan->analyzed();
}

PlanPtr withViewColumns(const ParsedView& view, const PlanPtr& query) {
  const CatalogTable& desc = *view.desc;
  if (desc.view.schemaMode == ViewSchemaMode::kEvolution || keepsItsPlan(view)) return query;
  const NameResolver resolver{view.conf.get(conf::kCaseSensitive)};
  absl::flat_hash_map<std::string, Attributes> unclaimed;
  for (const AttributePtr& column : query->output() | std::views::reverse) {
    unclaimed[resolver.keyOf(column->name)].push_back(column);
  }
  Expressions columns;
  for (const auto& [queryName, column] :
       std::views::zip(desc.view.queryColumnNames, desc.columns)) {
    Attributes& candidates = unclaimed[resolver.keyOf(queryName)];
    if (candidates.empty()) throw errors::viewLostColumn(desc.identifier, queryName);
    const AttributePtr source = candidates.back();
    candidates.pop_back();
    const ExprPtr value = withViewType(source, column.type.dataType, view);
    // The comment is the view's own, whatever has since become of the table's.
    const bool keepsMetadata = value == source && commentOf(source->metadata) == column.comment;
    std::optional<Metadata> metadata;
    if (!keepsMetadata) metadata = commentMetadata(column.comment);
    const bool unchanged = keepsMetadata && source->name == column.name;
    columns.push_back(
        unchanged ? value : make<Alias>(value, column.name, newExprId(), NameParts(), metadata));
  }
  if (columns == toExpressions(query->output())) return query;
  return make<Project>(std::move(columns), query);
}

CatalogTablePtr syncViewSchema(const CatalogTablePtr& view, const LogicalPlan& plan,
                               const Catalog& catalog) {
  const ViewSchemaMode mode = view->view.schemaMode;
  if (mode != ViewSchemaMode::kEvolution && mode != ViewSchemaMode::kTypeEvolution) return view;
  CatalogTable evolved = *view;
  evolved.columns = ColumnSources::describe(plan, catalog);
  if (mode == ViewSchemaMode::kEvolution) {
    evolved.view.queryColumnNames.assign_range(evolved.columns |
                                               std::views::transform(&CatalogColumn::name));
  } else {
    for (const auto& [column, old] : std::views::zip(evolved.columns, view->columns)) {
      column.comment = old.comment;
    }
  }
  if (std::ranges::equal(evolved.columns, view->columns, isSameViewColumn)) return view;
  try {
    catalog.external().alterTable(view->identifier, [&](CatalogTable& stored) {
      // Another session may have replaced the view meanwhile.
      if (stored.view.text != view->view.text || stored.view.schemaMode != mode) return;
      stored.columns = evolved.columns;
      stored.view.queryColumnNames = evolved.view.queryColumnNames;
    });
  } catch (const Error& error) {
    if (!errors::isCatalogUnwritable(error)) throw;
  }
  return std::make_shared<const CatalogTable>(std::move(evolved));
}

}  // namespace cerium
