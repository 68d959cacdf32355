#include "catalyst/analysis/resolve_hints.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/unresolved.h"
#include "catalyst/plans/hints.h"
#include "catalyst/plans/plan_ids.h"
#include "catalyst/plans/repartition.h"
#include "catalyst/plans/time_travel.h"
#include "catalyst/plans/unresolved.h"

namespace cerium {
namespace errors {
namespace {

Error invalidJoinHintParameter(const UnresolvedHint& hint, const Expression& parameter) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1046",
          fmt::format("The {} hint takes names of tables, and {} is not one.", hint.name,
                      parameter.sql())};
}

Error invalidPartitionHintParameter(const UnresolvedHint& hint, const Expression& parameter) {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1047",
          fmt::format("The {} hint takes an INT and then names of columns, and {} fits neither.",
                      hint.name, parameter.sql())};
}

Error invalidCoalesceHintParameter() {
  return {ErrorKind::kAnalysis, "_LEGACY_ERROR_TEMP_1048",
          "The COALESCE hint takes just one INT, the number of partitions."};
}

Error tooFewPartitions(const UnresolvedHint& hint, int64_t count) {
  return {
      ErrorKind::kIllegalArgument, "INVALID_PARAMETER_VALUE.INTEGER",
      fmt::format("The {} hint needs at least 1 partition, and is given {}.", hint.name, count)};
}

}  // namespace
}  // namespace errors

namespace analysis {
namespace {

using HintResolver = std::function<PlanPtr(const UnresolvedHint&)>;

Ptr<TreeNode> replaceHints(const TreeNode& node, const HintResolver& resolve) {
  if (!node.mayContain<UnresolvedHint>()) return &node;
  Ptr<TreeNode> rewritten =
      node.mapFieldNodes([&](const TreeNode& field) { return replaceHints(field, resolve); });
  const auto* hint = rewritten->as<UnresolvedHint>();
  if (hint == nullptr) return rewritten;
  try {
    return inheritPlanId(*hint, resolve(*hint));
  } catch (const Error& error) {
    throw error.at(hint->origin());
  }
}

/// A rule that replaces each hint, the inner ones first, in subqueries too.
Rule hintRule(std::string name, HintResolver resolve) {
  return Rule::wholePlan(std::move(name),
                         [resolve = std::move(resolve)](const LogicalPlan& plan) -> Rewrite {
                           return replaceHints(plan, resolve);
                         });
}

/// A hint takes a name as it is, or in a string.
std::optional<NameParts> nameInHint(const Expression& parameter) {
  if (const auto* name = parameter.as<UnresolvedAttribute>()) return name->nameParts;
  const auto* text = parameter.as<Literal>();
  if (text == nullptr || !text->dataType().isString() || text->value.isNull()) return std::nullopt;
  NameParts parts = absl::StrSplit(text->value.asBytes(), '.');
  return parts;
}

/// Puts a join strategy on the tables and aliases that a hint names.
struct JoinHinter {
  PlanPtr apply(const PlanPtr& plan) const {
    const auto* earlier = plan->as<ResolvedHint>();
    const PlanPtr& input = earlier ? earlier->child : plan;
    if (isNamed(*input)) return make<ResolvedHint>(input, strategy);
    // The names within an aliased query are its own.
    if (earlier != nullptr || plan->is<SubqueryAlias>()) return plan;
    return plan->mapChildren([&](const PlanPtr& child) { return apply(child); });
  }

  bool isNamed(const LogicalPlan& plan) const {
    if (const auto* alias = plan.as<SubqueryAlias>()) return endsWithAName(alias->identifier);
    if (const auto* read = plan.as<RelationTimeTravel>()) {
      return endsWithAName(read->multipartIdentifier);
    }
    const auto* relation = plan.as<UnresolvedRelation>();
    return relation != nullptr && endsWithAName(relation->multipartIdentifier);
  }

  bool endsWithAName(const NameParts& identifier) const {
    return std::ranges::any_of(names, [&](const NameParts& name) {
      return name.size() <= identifier.size() &&
             std::ranges::equal(name, std::span(identifier).last(name.size()), resolver);
    });
  }

  JoinStrategyHint strategy;
  NameResolver resolver;
  std::vector<NameParts> names;
};

/// The number of partitions, if the first parameter is one.
std::optional<int> partitionCountOf(const UnresolvedHint& hint) {
  const auto* count = hint.parameters.empty() ? nullptr : hint.parameters.front()->as<Literal>();
  if (count == nullptr || !count->dataType().isIntegral() || count->dataType() == kLongType ||
      count->value.isNull()) {
    return std::nullopt;
  }
  if (count->value.asInt64() < 1) throw errors::tooFewPartitions(hint, count->value.asInt64());
  return static_cast<int>(count->value.asInt64());
}

Expressions partitionColumnsOf(const UnresolvedHint& hint) {
  Expressions columns;
  for (const ExprPtr& each : std::span(hint.parameters).subspan(partitionCountOf(hint) ? 1 : 0)) {
    const std::optional<NameParts> name = nameInHint(*each);
    if (!name) throw errors::invalidPartitionHintParameter(hint, *each);
    columns.push_back(makeAt<UnresolvedAttribute>(each->origin(), *name));
  }
  return columns;
}

PlanPtr resolvePartitionHint(const UnresolvedHint& hint) {
  const std::string name = absl::AsciiStrToUpper(hint.name);
  const bool isByRange = name == "REPARTITION_BY_RANGE";
  if (name == "COALESCE") {
    const std::optional<int> count = partitionCountOf(hint);
    if (!count || hint.parameters.size() > 1) throw errors::invalidCoalesceHintParameter();
    return makeAt<Repartition>(hint.origin(), *count, /*shuffle=*/false, hint.child);
  }
  if (name != "REPARTITION" && name != "REBALANCE" && !isByRange) return &hint;

  const std::optional<int> count = partitionCountOf(hint);
  Expressions keys = partitionColumnsOf(hint);
  if (name == "REBALANCE")
    return makeAt<RebalancePartitions>(hint.origin(), keys, hint.child, count);
  if (isByRange) {
    for (ExprPtr& key : keys) key = make<SortOrder>(key);
  } else if (count && keys.empty()) {
    return makeAt<Repartition>(hint.origin(), *count, /*shuffle=*/true, hint.child);
  }
  return makeAt<RepartitionByExpression>(hint.origin(), keys, hint.child, count);
}

}  // namespace

/// Drops all hints under `spark.sql.optimizer.disableHints`.
Rule disableHints(const AnalysisContext& context) {
  return hintRule("DisableHints", [&](const UnresolvedHint& hint) -> PlanPtr {
    return context.conf.get(conf::kDisableHints) ? hint.child : &hint;
  });
}

/// Moves BROADCAST, MERGE, SHUFFLE_HASH and SHUFFLE_REPLICATE_NL to the tables that they name. One
/// that names none is for its whole query, and of two for one table the first counts.
Rule resolveJoinStrategyHints(const AnalysisContext& context) {
  return hintRule("ResolveJoinStrategyHints", [&](const UnresolvedHint& hint) -> PlanPtr {
    const std::optional<JoinStrategyHint> strategy = joinStrategyOf(hint.name);
    if (!strategy) return &hint;
    if (hint.parameters.empty()) return make<ResolvedHint>(hint.child, *strategy);
    JoinHinter hinter{*strategy, context.resolver};
    for (const ExprPtr& parameter : hint.parameters) {
      const std::optional<NameParts> name = nameInHint(*parameter);
      if (!name) throw errors::invalidJoinHintParameter(hint, *parameter);
      hinter.names.push_back(*name);
    }
    return hinter.apply(hint.child);
  });
}

/// Turns COALESCE, REPARTITION, REPARTITION_BY_RANGE and REBALANCE into their operators.
Rule resolveCoalesceHints() { return hintRule("ResolveCoalesceHints", resolvePartitionHint); }

/// The hints that are left are unknown, and have no effect.
Rule removeAllHints() {
  return hintRule("RemoveAllHints", [](const UnresolvedHint& hint) { return hint.child; });
}

}  // namespace analysis
}  // namespace cerium
