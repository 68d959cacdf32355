#pragma once

// Tests state a plan as SQL over tables such as "t(a INT, b INT), u(c STRING NOT NULL)", and
// compare it as text.

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>

#include "catalyst/analysis/simple_analyzer.h"

namespace cerium {

/// Tables with no rows, and any views that a test adds.
class TestCatalog : public EmptyCatalog {
 public:
  explicit TestCatalog(std::string_view tables);

  void addTable(const std::string& name, const PlanPtr& relation);
  void addTempView(const std::string& name, std::string_view sql, const SqlConf& conf = {});

  PlanPtr lookupTempView(const NameParts& name) const override;
  PlanPtr lookupRelation(const NameParts& name) const override;
  std::vector<std::string> relationNames() const override;

 private:
  std::map<std::string, PlanPtr> tables_;
  std::map<std::string, PlanPtr> views_;
};

PlanPtr analyze(const SessionCatalog& catalog, std::string_view sql, const SqlConf& conf = {});
PlanPtr analyze(std::string_view tables, std::string_view sql, const SqlConf& conf = {});

/// The plan without SubqueryAliases, in its subqueries too.
PlanPtr withoutSubqueryAliases(const PlanPtr& plan);

/// The tree, with the ids of columns and of CTEs numbered from 1 by their first appearance.
std::string planText(const QueryPlan& plan);
/// The text without its blank lines, and without the indentation of its first line.
std::string stripIndent(std::string_view text);

/// Expects the plan's text to be `expected`, however that is indented.
void expectPlan(const QueryPlan& plan, std::string_view expected);

struct RewriteCase {
  std::string_view tables;
  std::string_view sql;
  /// Not checked if empty.
  std::string_view before;
  /// If empty, the rule must change nothing.
  std::string_view after;
};

/// Analyzes the SQL, drops subquery aliases and replaceable expressions, and runs the one rule. The
/// result must keep the names and types of the output, lack no input, and be the rule's fixed
/// point.
void expectRewrite(const Rule& rule, const RewriteCase& test);

}  // namespace cerium
