#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "catalyst/catalog/catalog_table.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// A view, ready to be analyzed. As in Spark, that happens again for each statement, so a view
/// follows the tables, views and files that it names.
struct ParsedView {
  CatalogTablePtr desc;
  /// As it was parsed. A plan that is analyzed already stays as it is.
  PlanPtr plan;
  /// The settings under which it was made.
  SqlConf conf;
  /// The temporary views that it named then. Its other names never come to mean one.
  std::set<TableIdentifier> tempViews;
};

using ParsedViewPtr = std::shared_ptr<const ParsedView>;

/// The temporary views of a session, or the global ones. Several threads may use it at once.
class TempViews {
 public:
  ParsedViewPtr find(const std::string& name) const;
  /// Raises if its name is taken and must not be replaced.
  void add(ParsedView view, bool replace);
  bool remove(const std::string& name);
  std::vector<TableIdentifier> names() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, ParsedViewPtr> views_;
};

}  // namespace cerium
