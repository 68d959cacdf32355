#pragma once

#include "base/sql_conf.h"
#include "catalyst/catalog/catalog_table.h"
#include "catalyst/plans/cached_data.h"

namespace cerium {

struct TableContext;

/// A table of DataSource V2, by either of these that is not empty.
struct V2TableName {
  /// With its catalog's.
  NameParts name;
  std::string location;
};

/// The caches, as one session sees them. Plans must be analyzed.
class CachedQueries {
 public:
  virtual ~CachedQueries() = default;

  /// The rows are built when they are first read. With no level, the settings give it. A query that
  /// reads one of the session's own temporary views is cached only while the session lasts.
  virtual void cacheQuery(const PlanPtr& plan, std::string tableName,
                          std::optional<StorageLevel> level, const SqlConf& conf) = 0;
  /// With `cascade`, also each cached query that has this one as a part.
  virtual void uncacheQuery(const PlanPtr& plan, bool cascade) = 0;
  /// Null if the query is not cached.
  virtual CachedDataPtr lookupCachedData(const PlanPtr& plan) const = 0;
  /// The plan with each cached query in it replaced by its rows.
  virtual PlanPtr useCachedData(const PlanPtr& plan) const = 0;
  virtual void clearCache() = 0;

  // These take each cached query that reads the table, the view or the files. To recache is to
  // drop the rows, which the next query then builds from the files that are there now. It gives the
  // plans of those queries.

  virtual void uncacheTableOrView(const TableIdentifier& name) = 0;
  virtual Plans recacheTableOrView(const TableIdentifier& name) = 0;
  /// Those that have this query as a part, under whatever name.
  virtual Plans recacheByPlan(const PlanPtr& plan) = 0;
  /// Those at this local path, or beneath it.
  virtual Plans recacheByPath(const std::string& path) = 0;

  virtual void uncacheV2Table(const V2TableName& table) = 0;
  /// Leaves alone those that have the table as it is now.
  virtual void recacheV2Table(const V2TableName& table, const TableContext& context) = 0;

  /// The caches of a view follow it to its new name.
  virtual void renameView(const TableIdentifier& oldName, const CatalogTablePtr& view) = 0;
};

}  // namespace cerium
