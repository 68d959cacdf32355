#include "catalog/catalog.h"

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "catalog/catalog_errors.h"
#include "catalyst/analysis/analyzer.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/relations.h"
#include "sources/data_source.h"

namespace cerium {
namespace {

/// Spark's default for spark.sql.view.maxNestedViewDepth.
constexpr size_t kMaxViewDepth = 100;

/// In Spark, these make format.`path` a name of files, whether or not Cerium reads them yet.
constexpr auto kFileFormats = std::to_array<std::string_view>(
    {"parquet", "csv", "json", "orc", "text", "xml", "binaryfile", "delta"});

}  // namespace

PlanPtr Catalog::lookupTempView(const NameParts& name) const {
  if (name.size() != 1) return nullptr;
  const std::string key = normalize(name.front());
  const TempViewPtr view = tempViews_.find(key);
  if (!view) return nullptr;
  PlanPtr& plan = resolved_[{key}];
  if (!plan) plan = withViewColumns(key, *view, analyzeView(key, *view));
  return plan;
}

PlanPtr Catalog::lookupRelation(const NameParts& name) const {
  if (name.size() != 2 || !std::ranges::contains(kFileFormats, absl::AsciiStrToLower(name[0]))) {
    return nullptr;
  }
  PlanPtr& plan = resolved_[name];
  if (!plan) plan = loadFiles(name[0], {{"path", name[1]}}, std::nullopt);
  return plan->to<LogicalRelation>().newInstance();
}

void Catalog::createTempView(const std::string& name, PlanPtr query,
                             std::vector<std::string> columnNames, bool replace) {
  const std::string key = normalize(name);
  if (!replace && tempViews_.find(key)) throw errors::tempViewAlreadyExists(name);
  TempView view{.plan = std::move(query), .conf = conf_, .columnNames = std::move(columnNames)};
  view.querySchema = analyzeView(key, view)->schema();

  if (view.columnNames.empty()) {
    for (const StructField& column : view.querySchema) view.columnNames.push_back(column.name);
  }
  if (view.columnNames.size() != view.querySchema.size()) {
    throw errors::viewColumnCountMismatch(name, view.columnNames.size(), view.querySchema.size());
  }
  absl::flat_hash_set<std::string> seen;
  for (const std::string& column : view.columnNames) {
    if (!seen.insert(normalize(column)).second) throw errors::duplicateViewColumn(name, column);
  }
  if (!tempViews_.add(key, std::move(view), replace)) throw errors::tempViewAlreadyExists(name);
}

bool Catalog::dropTempView(const NameParts& name) {
  return name.size() == 1 && tempViews_.remove(normalize(name.front()));
}

PlanPtr Catalog::loadFiles(std::string_view format,
                           const std::map<std::string, std::string>& options,
                           std::optional<Schema> userSchema) const {
  const FileRelationPtr relation =
      resolveRelation(format, options, std::move(userSchema), conf_, threads_);
  return make<LogicalRelation>(toAttributes(relation->schema()), relation);
}

std::string Catalog::normalize(std::string_view name) const {
  return conf_.get(conf::kCaseSensitive) ? std::string(name) : absl::AsciiStrToLower(name);
}

PlanPtr Catalog::analyzeView(const std::string& name, const TempView& view) const {
  const bool recursive = std::ranges::contains(openViews_, name);
  openViews_.push_back(name);
  const absl::Cleanup close = [&] { openViews_.pop_back(); };
  if (recursive) throw errors::recursiveView(openViews_);
  if (openViews_.size() > kMaxViewDepth + 1)
    throw errors::viewsNestedTooDeeply(name, kMaxViewDepth);
  if (view.plan->analyzed()) return view.plan;
  return Analyzer(*this, view.conf).executeAndCheck(view.plan);
}

PlanPtr Catalog::withViewColumns(const std::string& name, const TempView& view,
                                 PlanPtr query) const {
  absl::flat_hash_map<std::string, Attributes> unclaimed;
  for (const AttributePtr& column : query->output() | std::views::reverse) {
    unclaimed[normalize(column->name)].push_back(column);
  }
  Expressions columns;
  for (const auto& [original, columnName] : std::views::zip(view.querySchema, view.columnNames)) {
    Attributes& candidates = unclaimed[normalize(original.name)];
    if (candidates.empty()) throw errors::viewLostColumn(name, original.name);
    const AttributePtr column = candidates.back();
    candidates.pop_back();
    if (!column->type.sameType(original.type)) {
      throw errors::notImplemented(
          fmt::format("a change of type in the column `{}` under the view `{}`", columnName, name));
    }
    columns.push_back(column->name == columnName ? ExprPtr(column)
                                                 : make<Alias>(column, columnName));
  }
  if (columns == toExpressions(query->output())) return query;
  const PlanPtr projected = make<Project>(std::move(columns), std::move(query));
  projected->markAnalyzed();
  return projected;
}

}  // namespace cerium
