#include "catalyst/analysis/check_analysis.h"
#include "catalyst/analysis/recursive_ctes.h"
#include "catalyst/analysis/rules.h"
#include "catalyst/plans/unresolved.h"

namespace cerium::analysis {
namespace {

class CteSubstituter {
 public:
  explicit CteSubstituter(NameResolver resolver) : resolver_(resolver) {}

  Ptr<TreeNode> substitute(const TreeNode& node) {
    if (!node.mayContain<UnresolvedWith, UnresolvedRelation>()) return &node;
    if (const auto* with = node.as<UnresolvedWith>()) return define(*with);
    if (const auto* relation = node.as<UnresolvedRelation>()) return refer(*relation);
    return node.mapFieldNodes([&](const TreeNode& field) { return substitute(field); });
  }

 private:
  PlanPtr define(const UnresolvedWith& with) {
    std::vector<Ptr<CTERelationDef>> definitions;
    for (const Ptr<SubqueryAlias>& relation : with.cteRelations) {
      const size_t position = definitions.size();
      const int64_t id = newCteId();
      if (with.allowRecursion) idsOf(*relation).push_back(id);
      beingDefined_.insert(id);
      const PlanPtr body = &substitute(*relation)->to<LogicalPlan>();
      beingDefined_.erase(id);
      if (!with.allowRecursion) idsOf(*relation).push_back(id);
      const auto definition = make<CTERelationDef>(
          body, id, position < with.maxDepths.size() ? with.maxDepths[position] : std::nullopt);
      definitions.push_back(with.allowRecursion ? withUnionLoop(*definition) : definition);
    }
    const PlanPtr query = &substitute(*with.child)->to<LogicalPlan>();
    for (const Ptr<SubqueryAlias>& relation : with.cteRelations) idsOf(*relation).pop_back();
    return make<WithCTE>(std::move(definitions), query);
  }

  PlanPtr refer(const UnresolvedRelation& relation) const {
    const NameParts& name = relation.multipartIdentifier;
    const auto ids = inScope_.find(resolver_.keyOf(name.front()));
    if (name.size() > 1 || ids == inScope_.end() || ids->second.empty()) return &relation;
    const int64_t id = ids->second.back();
    return make<SubqueryAlias>(
        name, make<CTERelationRef>(Attributes{}, id, false, beingDefined_.contains(id)));
  }

  std::vector<int64_t>& idsOf(const SubqueryAlias& relation) {
    return inScope_[resolver_.keyOf(relation.identifier.back())];
  }

  NameResolver resolver_;
  /// The definitions of each name, with the innermost last.
  absl::flat_hash_map<std::string, std::vector<int64_t>> inScope_;
  absl::flat_hash_set<int64_t> beingDefined_;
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
Rule cteSubstitution(const AnalysisContext& context) {
  return Rule::wholePlan("CTESubstitution", [&](const LogicalPlan& plan) -> Rewrite {
    if (!plan.mayContain<UnresolvedWith>()) return kNoChange;
    return CteSubstituter(context.resolver).substitute(plan);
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
        const Attributes& columns = context.cteDefinitions.at(reference.cteId)->output();
        if (reference.recursive) return referToLoop(reference.cteId, columns);
        return reference.with([&](CTERelationRef& copy) {
          copy.columns = freshColumns(columns);
          copy.definitionResolved = true;
        });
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
