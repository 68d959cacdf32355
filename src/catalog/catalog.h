#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "base/thread_pool.h"
#include "catalog/temp_views.h"
#include "catalyst/catalog/session_catalog.h"

namespace cerium {

/// A session's tables and views, as one statement sees them. Its arguments must outlive it.
class Catalog final : public SessionCatalog {
 public:
  Catalog(TempViews& tempViews, const SqlConf& conf, ThreadPool& threads)
      : tempViews_(tempViews), conf_(conf), threads_(threads) {}

  PlanPtr lookupTempView(const NameParts& name) const override;
  PlanPtr lookupRelation(const NameParts& name) const override;
  std::vector<std::string> relationNames() const override { return tempViews_.names(); }
  const FunctionRegistry& functions() const override { return FunctionRegistry::builtin(); }

  /// With no `columnNames`, the view takes its query's.
  void createTempView(const std::string& name, PlanPtr query, std::vector<std::string> columnNames,
                      bool replace);
  /// False if there is no such view.
  bool dropTempView(const NameParts& name);

  PlanPtr loadFiles(std::string_view format, const std::map<std::string, std::string>& options,
                    std::optional<Schema> userSchema) const;

 private:
  std::string normalize(std::string_view name) const;
  PlanPtr analyzeView(const std::string& name, const TempView& view) const;
  /// Picks the view's columns from its query's by name, because those may have changed.
  PlanPtr withViewColumns(const std::string& name, const TempView& view, PlanPtr query) const;

  TempViews& tempViews_;
  const SqlConf& conf_;
  ThreadPool& threads_;

  /// A statement resolves each name once, however often it uses it.
  mutable std::map<NameParts, PlanPtr> resolved_;
  /// The views that are being analyzed, outermost first.
  mutable std::vector<std::string> openViews_;
};

}  // namespace cerium
