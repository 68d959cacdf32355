#pragma once

#include <functional>

#include "base/sql_conf.h"
#include "catalyst/catalog/session_catalog.h"
#include "catalyst/plans/cte.h"

namespace cerium {

/// Spark's Resolver: whether two names are the same, under `spark.sql.caseSensitive`.
struct NameResolver {
  bool caseSensitive = false;

  bool operator()(std::string_view left, std::string_view right) const;
  /// Two names are the same if their keys are equal.
  std::string keyOf(std::string_view name) const;
};

/// Finds the column of an enclosing query, or the field of one, that a name stands for. Null if
/// there is none. The caller turns its attributes into outer references.
using OuterScope = std::function<ExprPtr(const NameParts&)>;

/// What the rules share while they analyze one query.
struct AnalysisContext {
  const SessionCatalog& catalog;
  const SqlConf& conf;
  NameResolver resolver;
  EvalContext evalContext;

  /// Resolves the calls and inserts the casts in an expression, as far as its names are bound.
  std::function<ExprPtr(const ExprPtr&)> resolveExpression;
  /// Runs the rules over the plan of a subquery.
  std::function<PlanPtr(const PlanPtr&)> resolveQuery;

  /// Set while a subquery is resolved.
  OuterScope outerScope;
  /// The enclosing query's columns for `target.*`, or none. It may be unset within a subquery too.
  std::function<Expressions(const NameParts& target)> outerStar;
  /// The definitions that resolution has passed, by id.
  absl::flat_hash_map<int64_t, Ptr<CTERelationDef>> cteDefinitions;

  bool ansi() const { return evalContext.ansi(); }

  /// The expression, cast if it has another type. A failed cast points at the expression's text.
  ExprPtr cast(const ExprPtr& expression, const DataType& type) const;
  /// The plan, under a Project that casts those of its columns that have other types.
  PlanPtr cast(const PlanPtr& plan, std::span<const DataType> types) const;
};

inline bool allResolved(const Expressions& expressions) {
  return std::ranges::all_of(expressions, [](const ExprPtr& each) { return each->resolved(); });
}

}  // namespace cerium
