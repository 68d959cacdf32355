#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/duplicate_columns.h"
#include "catalyst/analysis/name_errors.h"
#include "catalyst/analysis/recursive_ctes.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/connector/catalog_errors.h"
#include "catalyst/plans/plan_ids.h"
#include "catalyst/plans/time_travel.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

constexpr ConfEntry<std::string> kCtePrecedencePolicy{"spark.sql.legacy.ctePrecedencePolicy"};

class CteSubstituter {
 public:
  explicit CteSubstituter(const AnalysisContext& context)
      : resolver_(context.resolver), policy_(context.conf.get(kCtePrecedencePolicy)) {}

  Ptr<TreeNode> substitute(const TreeNode& node) {
    if (!node.mayContain<UnresolvedWith, UnresolvedRelation, RelationTimeTravel>()) return &node;
    if (const auto* with = node.as<UnresolvedWith>()) return inheritPlanId(*with, define(*with));
    if (const auto* relation = node.as<UnresolvedRelation>())
      return inheritPlanId(*relation, refer(*relation));
    if (const auto* read = node.as<RelationTimeTravel>()) return inheritPlanId(*read, refer(*read));
    return node.mapFieldNodes([&](const TreeNode& field) -> Ptr<TreeNode> {
      if (node.is<Expression>() && field.is<LogicalPlan>()) return substituteNested(field);
      return substitute(field);
    });
  }

 private:
  struct Definition {
    int64_t id = 0;
    /// How many definitions and subquery expressions its WITH stands in.
    int depth = 0;
  };

  /// For the query of a definition or of a subquery expression.
  PlanPtr substituteNested(const TreeNode& query) {
    if (const auto* with = query.as<UnresolvedWith>(); with && policy_ == "EXCEPTION") {
      for (const Ptr<SubqueryAlias>& relation : with->cteRelations) {
        if (namesakesOf(*relation).empty()) continue;
        throw errors::ambiguousAliasInNestedCte(relation->identifier.back()).at(with->origin());
      }
    }
    ++depth_;
    PlanPtr result = &substitute(query)->to<LogicalPlan>();
    --depth_;
    return result;
  }

  PlanPtr define(const UnresolvedWith& with) {
    if (with.allowRecursion && policy_ == "LEGACY") throw errors::recursiveCteInLegacyMode();
    std::vector<Ptr<CTERelationDef>> definitions;
    const int enclosingDepth = std::exchange(definingDepth_, depth_);
    for (const Ptr<SubqueryAlias>& relation : with.cteRelations) {
      const size_t position = definitions.size();
      const int64_t id = newCteId();
      if (with.allowRecursion) namesakesOf(*relation).push_back({id, depth_});
      beingDefined_.insert(id);
      const PlanPtr body = relation->withChild(substituteNested(*relation->child));
      beingDefined_.erase(id);
      if (!with.allowRecursion) namesakesOf(*relation).push_back({id, depth_});
      const auto definition = make<CTERelationDef>(
          body, id, position < with.maxDepths.size() ? with.maxDepths[position] : std::nullopt);
      definitions.push_back(with.allowRecursion ? withUnionLoop(*definition) : definition);
    }
    definingDepth_ = enclosingDepth;
    const PlanPtr query = &substitute(*with.child)->to<LogicalPlan>();
    for (const Ptr<SubqueryAlias>& relation : with.cteRelations) namesakesOf(*relation).pop_back();
    return make<WithCTE>(std::move(definitions), query);
  }

  PlanPtr refer(const UnresolvedRelation& relation) const {
    const NameParts& name = relation.multipartIdentifier;
    const auto found = inScope_.find(resolver_.keyOf(name.front()));
    if (name.size() > 1 || found == inScope_.end()) return &relation;
    const Definition* meant = nullptr;
    for (const Definition& each : found->second) {
      const bool losesUnderLegacy =
          each.depth < definingDepth_ || (meant && meant->depth < each.depth);
      if (policy_ != "LEGACY" || !losesUnderLegacy) meant = &each;
    }
    if (meant == nullptr) return &relation;
    const int64_t id = meant->id;
    return make<SubqueryAlias>(
        name, make<CTERelationRef>(Attributes{}, id, false, beingDefined_.contains(id)));
  }

  PlanPtr refer(const RelationTimeTravel& read) const {
    PlanPtr reference = refer(*make<UnresolvedRelation>(read.multipartIdentifier));
    if (reference->is<UnresolvedRelation>()) return &read;
    if (!read.travels()) return reference;
    throw errors::timeTravelUnsupported(read.multipartIdentifier).at(read.origin());
  }

  std::vector<Definition>& namesakesOf(const SubqueryAlias& relation) {
    return inScope_[resolver_.keyOf(relation.identifier.back())];
  }

  NameResolver resolver_;
  std::string policy_;
  /// The definitions of each name, with the innermost last.
  absl::flat_hash_map<std::string, std::vector<Definition>> inScope_;
  absl::flat_hash_set<int64_t> beingDefined_;
  int depth_ = 0;
  /// That of the innermost WITH whose definitions are being visited.
  int definingDepth_ = 0;
};

/// A column that stands twice keeps one id, so that its name does not become ambiguous.
Attributes freshColumns(const Attributes& columns) {
  AttributeMap<ExprId> ids;
  Attributes fresh;
  for (const AttributePtr& column : columns) {
    const ExprId id = ids.try_emplace(column->exprId, newExprId()).first->second;
    fresh.push_back(make<AttributeReference>(column->name, column->type, column->mayBeNull, id));
  }
  return fresh;
}

/// Any column of a later level may be NULL, whatever the anchor gives.
PlanPtr referToLoop(int64_t loopId, const Attributes& anchor) {
  Attributes columns;
  for (const AttributePtr& column : anchor) {
    columns.push_back(make<AttributeReference>(column->name, column->type.asNullable()));
  }
  return make<UnionLoopRef>(std::move(columns), loopId);
}

}  // namespace

/// Turns each WITH into definitions, and each use of their names into a reference. A name means the
/// innermost definition before it, and only then a table. Under RECURSIVE, a definition is in scope
/// within itself too.
///
/// Under the LEGACY precedence policy, a name within a definition or a subquery expression means
/// the one outside it instead, and the definitions of a WITH there see no name from outside.
/// EXCEPTION refuses a WITH that starts either by reusing such a name.
Rule cteSubstitution(const AnalysisContext& context) {
  return Rule::wholePlan("CTESubstitution", [&](const LogicalPlan& plan) -> Rewrite {
    if (!plan.mayContain<UnresolvedWith>()) return kNoChange;
    return CteSubstituter(context).substitute(plan);
  });
}

/// Gives a reference the columns of its definition, which resolution has always passed by then.
Rule resolveWithCte(AnalysisContext& context) {
  return Rule::bottomUp(
      "ResolveWithCTE",
      [&](const CTERelationDef& definition) -> Rewrite {
        checkResolved(*definition.child);
        context.cteDefinitions[definition.id] = &definition;
        return kNoChange;
      },
      [&](const CTERelationRef& reference) -> Rewrite {
        if (reference.definitionResolved) return kNoChange;
        const LogicalPlan& definition = *context.cteDefinitions.at(reference.cteId);
        const Attributes& columns = definition.output();
        if (reference.recursive) return referToLoop(reference.cteId, columns);
        const PlanPtr bound = reference.with([&](CTERelationRef& copy) {
          copy.columns = freshColumns(columns);
          copy.definitionResolved = true;
        });
        return withDuplicatesOf(definition, bound);
      },
      [&](const UnionLoop& loop) -> Rewrite {
        if (loop.resolved() || !loop.childrenResolved()) return kNoChange;
        return resolveUnionLoop(loop, context);
      });
}

/// Lifts the row limit of the recursive definitions that the query under a LIMIT ALL reads.
Rule applyLimitAll() {
  return Rule::bottomUp("ApplyLimitAll", [](const LimitAll& limit) -> Rewrite {
    return limit.child->transformUp([](const CTERelationRef& reference) -> Rewrite {
      return reference.with([](CTERelationRef& copy) { copy.isUnlimitedRecursion = true; });
    });
  });
}

}  // namespace cerium::analysis
