#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "base/thread_pool.h"
#include "catalog/catalog_state.h"
#include "catalog/table_files.h"
#include "catalyst/catalog/function_catalog.h"
#include "catalyst/catalog/session_catalog.h"
#include "sources/inference_limits.h"
#include "types/value.h"

namespace cerium {

/// A session's tables and views, as one statement sees them: it looks each name up once, however
/// often it is used. Its arguments must outlive it.
class Catalog final : public SessionCatalog, public FunctionCatalog {
 public:
  Catalog(CatalogState& state, const SqlConf& conf, ThreadPool& threads,
          InferenceLimits limits = {});
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;
  ~Catalog() override;

  PlanPtr lookupTempView(const NameParts& name) const override;
  PlanPtr lookupRelation(const NameParts& name) const override;
  std::vector<std::string> relationNames() const override;
  const FunctionRegistry& functions() const override { return FunctionRegistry::builtin(); }

  const SqlConf& conf() const override { return conf_; }
  std::string currentDatabase() const override { return currentDatabase_; }
  /// Raises for a name in another catalog.
  TableIdentifier qualify(const NameParts& name) const override;
  CatalogTablePtr findTempView(const NameParts& name) const override;
  CatalogTablePtr findTable(const TableIdentifier& name) const override;
  std::optional<CatalogFunction> findUserFunction(const NameParts& name,
                                                  bool isBuiltIn) const override;
  std::shared_ptr<const PythonTableFunction> findTableFunction(
      std::string_view name) const override {
    return state_.resources().findTableFunction(name);
  }

  /// Never null.
  const CatalogManager* catalogManager() const override { return manager_.get(); }

  /// Gives the one value of an analyzed query. Only the catalog of a running statement has one.
  using QueryRunner = std::function<Value(const PlanPtr&)>;
  void setQueryRunner(QueryRunner runner) { queryRunner_ = std::move(runner); }
  const QueryRunner& queryRunner() const { return queryRunner_; }

  ThreadPool& threads() const { return threads_; }
  CatalogState& state() const { return state_; }
  ExternalCatalog& external() const { return *external_; }
  /// As it is stored: in lower case, unless `spark.sql.caseSensitive` is set.
  std::string normalize(std::string_view name) const;

  /// The innermost view that is being analyzed, or null.
  const ParsedView* openView() const {
    return openViews_.empty() ? nullptr : &openViews_.back().view;
  }
  /// Analyzes the query of a view that is about to be made, and notes the temporary views it names.
  PlanPtr analyzeNewView(ParsedView& view) const;

  /// Lists the files of a table, whose definition need not be the stored one.
  PlanPtr planOfTable(const CatalogTable& table) const;
  /// Lists the files that the option `path` names. With no columns, it reads theirs.
  FileRelationPtr listFiles(const CatalogTable& source) const;

 private:
  /// A view that is being analyzed.
  struct OpenView {
    const ParsedView& view;
    /// Set for a new view, which may name any temporary view.
    std::set<TableIdentifier>* namedTempViews = nullptr;
  };

  ParsedViewPtr findParsedTempView(const NameParts& name) const;
  PlanPtr lookupFiles(const NameParts& name) const;
  PlanPtr planOfView(const ParsedView& view) const;
  PlanPtr analyzeView(const OpenView& open) const;

  CatalogState& state_;
  std::shared_ptr<ExternalCatalog> external_;
  const SqlConf& conf_;
  ThreadPool& threads_;
  InferenceLimits limits_;
  std::string currentDatabase_;
  std::unique_ptr<const CatalogManager> manager_;
  QueryRunner queryRunner_;

  mutable std::map<TableIdentifier, CatalogTablePtr> tables_;
  mutable std::map<NameParts, PlanPtr> plans_;
  /// Outermost first.
  mutable std::vector<OpenView> openViews_;
};

/// Whether a database or a table may have this name, which becomes that of its folder.
bool isValidObjectName(std::string_view name);

}  // namespace cerium
