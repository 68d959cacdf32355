#pragma once

#include "catalog/external_catalog.h"
#include "catalog/temp_views.h"
#include "catalyst/catalog/session_resources.h"

namespace cerium {

/// What a session's catalog keeps from one statement to the next. Several threads may use it at
/// once.
class CatalogState {
 public:
  /// The views are those of the process, and must outlive it.
  explicit CatalogState(TempViews& globalTempViews) : globalTempViews_(globalTempViews) {}

  /// The catalog of the settings' warehouse. The last one that was asked for stays open.
  std::shared_ptr<ExternalCatalog> external(const SqlConf& conf) {
    const std::scoped_lock lock(mutex_);
    if (!external_ || !external_->serves(conf)) {
      external_ = std::make_shared<ExternalCatalog>(conf.get(conf::kWarehousePath), conf);
    }
    return external_;
  }

  /// Those of `global_temp`, or with no database the session's own.
  TempViews& tempViews(std::string_view database = {}) {
    return database.empty() ? tempViews_ : globalTempViews_;
  }

  SessionResources& resources() { return resources_; }

  /// The current catalog's name and, unless it is the session catalog, the namespace that USE chose
  /// in it, if any.
  NameParts catalogAndNamespace(const SqlConf& conf) const {
    constexpr ConfEntry<std::string> kDefaultCatalog{"spark.sql.defaultCatalog"};
    const std::scoped_lock lock(mutex_);
    return catalogAndNamespace_.empty() ? NameParts{conf.get(kDefaultCatalog)}
                                        : catalogAndNamespace_;
  }
  void setCatalogAndNamespace(NameParts parts) {
    const std::scoped_lock lock(mutex_);
    catalogAndNamespace_ = std::move(parts);
  }

  /// As in Spark, a change of catalog also takes the session catalog back to its first database.
  void setCurrentCatalog(const std::string& name, const SqlConf& conf) {
    constexpr ConfEntry<std::string> kFirstDatabase{
        "spark.sql.catalog.spark_catalog.defaultDatabase"};
    if (catalogAndNamespace(conf).front() == name) return;
    setCatalogAndNamespace({name});
    setCurrentDatabase(conf.get(kFirstDatabase));
  }

  std::set<std::string> usedCatalogs() const {
    const std::scoped_lock lock(mutex_);
    return usedCatalogs_;
  }
  void noteUseOfCatalog(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    usedCatalogs_.insert(name);
  }

  /// That of the session catalog.
  std::string currentDatabase() const {
    const std::scoped_lock lock(mutex_);
    return currentDatabase_;
  }
  void setCurrentDatabase(std::string name) {
    const std::scoped_lock lock(mutex_);
    currentDatabase_ = std::move(name);
  }

 private:
  TempViews& globalTempViews_;
  TempViews tempViews_;
  SessionResources resources_;
  mutable std::mutex mutex_;
  std::shared_ptr<ExternalCatalog> external_;
  std::string currentDatabase_{kDefaultDatabase};
  NameParts catalogAndNamespace_;
  std::set<std::string> usedCatalogs_;
};

}  // namespace cerium
