#pragma once

#include <string>
#include <vector>

#include "catalyst/plans/logical_plan.h"
#include "functions/function_registry.h"

namespace cerium {

/// What the analyzer needs to know of a session's tables, views and functions.
class SessionCatalog {
 public:
  virtual ~SessionCatalog() = default;

  /// The analyzed plan of a temporary view, or null. Each lookup may give the same ids.
  virtual PlanPtr lookupTempView(const NameParts& name) const = 0;

  /// A table, or the files that a name such as parquet.`path` stands for. Null if there is neither.
  virtual PlanPtr lookupRelation(const NameParts& name) const = 0;

  /// For suggestions, when a name is not found.
  virtual std::vector<std::string> relationNames() const = 0;

  virtual const FunctionRegistry& functions() const = 0;
};

}  // namespace cerium
