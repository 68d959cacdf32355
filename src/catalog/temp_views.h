#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/sql_conf.h"
#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// As in Spark, a view that was written in SQL is analyzed again for each query, and so follows the
/// views and files that it names.
struct TempView {
  /// As it was parsed. A plan that is resolved already stays as it is.
  PlanPtr plan;
  /// The settings under which it was made.
  SqlConf conf;
  /// The columns that the plan had then.
  Schema querySchema;
  /// What the view calls them.
  std::vector<std::string> columnNames;
};

using TempViewPtr = std::shared_ptr<const TempView>;

/// A session's temporary views. Several threads may use it at once.
class TempViews {
 public:
  TempViewPtr find(const std::string& name) const;
  /// False if the name is taken and must not be replaced.
  bool add(const std::string& name, TempView view, bool replace);
  bool remove(const std::string& name);
  std::vector<std::string> names() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, TempViewPtr> views_;
};

}  // namespace cerium
