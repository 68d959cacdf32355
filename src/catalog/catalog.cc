#include "catalog/catalog.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>

#include <algorithm>

#include "catalog/relist_files.h"
#include "catalog/v2/configured_catalogs.h"
#include "catalog/views.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/analysis/table_relations.h"
#include "catalyst/catalog/catalog_errors.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/estimation/analyzed_relation.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "catalyst/plans/view.h"
#include "sources/data_source.h"
#include "sources/file_format.h"

namespace cerium {
namespace {

constexpr ConfEntry<bool> kRunSqlOnFiles{"spark.sql.runSQLOnFiles"};

}  // namespace

bool isValidObjectName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char byte) {
    return absl::ascii_isalnum(byte) || byte == '_';
  });
}

Catalog::Catalog(CatalogState& state, const SqlConf& conf, ThreadPool& threads,
                 InferenceLimits limits)
    : state_(state),
      external_(state.external(conf)),
      conf_(conf),
      threads_(threads),
      limits_(std::move(limits)),
      currentDatabase_(state.currentDatabase()),
      manager_(std::make_unique<ConfiguredCatalogs>(*this, external_)) {}

Catalog::~Catalog() = default;

std::string Catalog::normalize(std::string_view name) const {
  const SqlConf& conf = openViews_.empty() ? conf_ : openViews_.back().view.conf;
  return conf.get(conf::kCaseSensitive) ? std::string(name) : absl::AsciiStrToLower(name);
}

/// Within a view, a name means what it meant where the view was made.
TableIdentifier Catalog::qualify(const NameParts& name) const {
  if (const TableCatalogPtr owner = manager_->resolveIdentifier(name).catalog;
      !isSessionCatalog(*owner)) {
    throw errors::missingCatalogAbility(*owner, "VIEWS");
  }
  TableIdentifier identifier = SessionCatalog::qualify(name);
  if (name.size() == 1 && !openViews_.empty()) {
    identifier.database = openViews_.back().view.desc->view.database;
  }
  return {.database = normalize(identifier.database), .table = normalize(identifier.table)};
}

ParsedViewPtr Catalog::findParsedTempView(const NameParts& name) const {
  const bool global = name.size() == 2 && normalize(name[0]) == kGlobalTempDatabase;
  if (name.size() != 1 && !global) return nullptr;
  ParsedViewPtr view =
      state_.tempViews(global ? kGlobalTempDatabase : "").find(normalize(name.back()));
  if (!view || openViews_.empty()) return view;
  const OpenView& reader = openViews_.back();
  if (reader.namedTempViews) reader.namedTempViews->insert(view->desc->identifier);
  return reader.view.tempViews.contains(view->desc->identifier) ? view : nullptr;
}

CatalogTablePtr Catalog::findTempView(const NameParts& name) const {
  const ParsedViewPtr view = findParsedTempView(name);
  return view ? view->desc : nullptr;
}

CatalogTablePtr Catalog::findTable(const TableIdentifier& name) const {
  if (!isValidObjectName(name.table)) return nullptr;
  if (!tables_.contains(name)) tables_.emplace(name, external().findTable(name));
  return tables_.at(name);
}

std::optional<CatalogFunction> Catalog::findUserFunction(const NameParts& name,
                                                         bool isBuiltIn) const {
  if (name.size() == 1) {
    std::optional<CatalogFunction> temporary = state_.resources().findFunction(name.front());
    if (temporary || isBuiltIn) return temporary;
  }
  if (!isSessionCatalog(*manager_->resolveIdentifier(name).catalog)) return std::nullopt;
  const auto [database, function] = qualify(name);
  return external().findFunction(database, function);
}

PlanPtr Catalog::lookupTempView(const NameParts& name) const {
  const ParsedViewPtr view = findParsedTempView(name);
  if (!view) return nullptr;
  PlanPtr& plan = plans_[view->desc->identifier.nameParts()];
  if (!plan) plan = planOfView(*view);
  return plan;
}

PlanPtr Catalog::lookupRelation(const NameParts& name) const {
  if (manager_->isV2Name(manager_->resolveIdentifier(name))) {
    return v2ProviderName(name[0]).empty() ? lookupFiles(name) : nullptr;
  }
  const CatalogTablePtr table = findTable(qualify(name));
  if (!table) return lookupFiles(name);
  const NameParts fullName = table->identifier.nameParts();
  PlanPtr& plan = plans_[fullName];
  if (!plan) plan = table->isView() ? planOfView(parseView(table, conf_)) : planOfTable(*table);
  return make<SubqueryAlias>(fullName, plan);
}

std::vector<std::string> Catalog::relationNames() const {
  std::vector<std::string> names;
  for (const TableIdentifier& view : state_.tempViews().names()) names.push_back(view.table);
  for (const CatalogTable& table : external().listTables(normalize(currentDatabase_))) {
    names.push_back(table.identifier.table);
  }
  return names;
}

FileRelationPtr Catalog::listFiles(const CatalogTable& source) const {
  std::optional<Schema> schema;
  if (!source.columns.empty()) schema = toSchema(source.columns);
  return resolveRelation(source.provider, source.options, std::move(schema), conf_, threads_, {},
                         limits_);
}

PlanPtr Catalog::lookupFiles(const NameParts& name) const {
  if (name.size() != 2 || !conf_.get(kRunSqlOnFiles) || !isFileFormatName(name[0])) return nullptr;
  if (!v2ProviderName(name[0]).empty()) {
    if (external().findDatabase(normalize(name[0]))) return nullptr;
    throw errors::pathNotAbsolute(name[0], name[1]);
  }
  PlanPtr& plan = plans_[name];
  if (!plan) {
    const FileRelationPtr files = listFiles({.provider = name[0], .options = {{"path", name[1]}}});
    plan = make<LogicalRelation>(toAttributes(files->schema()), files);
  }
  return plan;
}

PlanPtr Catalog::planOfTable(const CatalogTable& table) const {
  FileTable source = fileTableOf(table, conf_);
  source.existenceDefaults = existenceDefaultsOf(table, *this);
  const FileRelationPtr files =
      withCatalogStatistics(openTable(source, conf_, threads_), table.stats);
  return withReadSidePadding(
      make<LogicalRelation>(toAttributes(files->schema()), files, table.identifier.nameParts()),
      table.columns, conf_);
}

PlanPtr Catalog::planOfView(const ParsedView& view) const {
  if (keepsItsPlan(view)) return make<View>(view.desc, withCurrentTables(view.plan, *this));
  PlanPtr columns = withViewColumns(view, analyzeView({view}));
  if (!columns->resolved()) columns = Analyzer(*this, view.conf).executeAndCheck(columns);
  return make<View>(syncViewSchema(view.desc, *columns, *this), columns);
}

PlanPtr Catalog::analyzeNewView(ParsedView& view) const {
  return analyzeView({.view = view, .namedTempViews = &view.tempViews});
}

PlanPtr Catalog::analyzeView(const OpenView& open) const {
  const TableIdentifier& name = open.view.desc->identifier;
  const auto nameOf = [](const OpenView& each) { return each.view.desc->identifier; };
  const bool recursive = std::ranges::contains(openViews_, name, nameOf);
  openViews_.push_back(open);
  const absl::Cleanup close = [&] { openViews_.pop_back(); };
  if (recursive) {
    std::vector<std::string> cycle;
    for (const OpenView& each : openViews_) cycle.push_back(nameOf(each).quoted());
    throw errors::recursiveView(cycle);
  }
  const auto maxDepth = static_cast<size_t>(conf_.get(conf::kMaxViewDepth));
  const size_t numNew = openViews_.front().namedTempViews != nullptr ? 1 : 0;
  if (openViews_.size() - numNew > maxDepth) throw errors::viewsNestedTooDeeply(name, maxDepth);
  return Analyzer(*this, open.view.conf).executeAndCheck(open.view.plan);
}

}  // namespace cerium
