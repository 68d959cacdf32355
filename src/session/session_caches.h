#pragma once

#include "commands/cached_queries.h"
#include "session/cache_manager.h"

namespace cerium {

/// One session's way to the manager, which must outlive it. The caches of the session's temporary
/// views go with it.
class SessionCaches final : public CachedQueries {
 public:
  explicit SessionCaches(CacheManager& manager) : manager_(manager) {}
  SessionCaches(const SessionCaches&) = delete;
  SessionCaches& operator=(const SessionCaches&) = delete;
  ~SessionCaches() override { manager_.disown(this); }

  void cacheQuery(const PlanPtr& plan, std::string tableName, std::optional<StorageLevel> level,
                  const SqlConf& conf) override;
  void uncacheQuery(const PlanPtr& plan, bool cascade) override {
    manager_.uncacheQuery(plan, cascade);
  }
  CachedDataPtr lookupCachedData(const PlanPtr& plan) const override {
    return manager_.lookupCachedData(plan);
  }
  PlanPtr useCachedData(const PlanPtr& plan) const override { return manager_.useCachedData(plan); }
  void clearCache() override;

  void uncacheTableOrView(const TableIdentifier& name) override;
  Plans recacheTableOrView(const TableIdentifier& name) override;
  Plans recacheByPlan(const PlanPtr& plan) override { return manager_.recacheByPlan(plan); }
  Plans recacheByPath(const std::string& path) override;
  void uncacheV2Table(const V2TableName& table) override;
  void recacheV2Table(const V2TableName& table, const TableContext& context) override;
  void renameView(const TableIdentifier& oldName, const CatalogTablePtr& view) override;

 private:
  bool reads(const CacheManager::Entry& entry, const TableIdentifier& name) const;

  CacheManager& manager_;
};

}  // namespace cerium
