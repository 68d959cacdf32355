#pragma once

#include "catalyst/optimizer/rules.h"
#include "catalyst/support/plan_test.h"

namespace cerium {

inline constexpr std::string_view kTables = "t(a INT, b INT), u(x INT, y INT), v(z INT)";

inline void expectRewrite(const Rule& rule, std::string_view sql, std::string_view after) {
  expectRewrite(rule, {.tables = kTables, .sql = sql, .after = after});
}

inline void expectNoRewrite(const Rule& rule, std::string_view sql) {
  expectRewrite(rule, {.tables = kTables, .sql = sql});
}

inline PlanPtr applyOnce(const Rule& rule, std::string_view sql) {
  return rule.apply(withoutSubqueryAliases(analyze(kTables, sql)));
}

/// For a rule that is not idempotent.
inline void expectOnePass(const Rule& rule, std::string_view sql, std::string_view after) {
  SCOPED_TRACE(sql);
  expectPlan(*applyOnce(rule, sql), after);
}

inline void expectNotImplemented(const Rule& rule, std::string_view sql) {
  try {
    ADD_FAILURE() << applyOnce(rule, sql)->treeString();
  } catch (const Error& error) {
    EXPECT_EQ(error.condition(), errors::notImplemented("").condition()) << error.what();
  }
}

}  // namespace cerium
