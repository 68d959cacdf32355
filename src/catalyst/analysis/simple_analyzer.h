#pragma once

#include "catalyst/analysis/analyzer.h"

namespace cerium {

/// A catalog that has the built-in functions and nothing else.
class EmptyCatalog : public SessionCatalog {
 public:
  PlanPtr lookupTempView(const NameParts& /*name*/) const override { return nullptr; }
  PlanPtr lookupRelation(const NameParts& /*name*/) const override { return nullptr; }
  std::vector<std::string> relationNames() const override { return {}; }
  const FunctionRegistry& functions() const override { return FunctionRegistry::builtin(); }
};

/// Analyzes plans that name no table, under the default settings.
class SimpleAnalyzer {
 public:
  PlanPtr executeAndCheck(const PlanPtr& plan) const {
    return Analyzer(catalog_, conf_).executeAndCheck(plan);
  }

 private:
  EmptyCatalog catalog_;
  SqlConf conf_;
};

}  // namespace cerium
