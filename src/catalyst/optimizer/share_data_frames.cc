#include <map>

#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/data_frame_rules.h"
#include "catalyst/optimizer/inline_cte.h"
#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/plans/in_memory_relation.h"
#include "catalyst/plans/union_loop.h"

namespace cerium {
namespace {

/// InlineCTE shares a definition on the same terms. This one must also mean the same at the root.
bool gainsFromSharing(const Aggregate& aggregate) {
  return aggregate.deterministic() &&
         !aggregate.mayContain<OuterReference, CTERelationRef, UnionLoopRef>() &&
         aggregate.contains<SourceRelation, InMemoryRelation>() && !aggregate.exists(mayNeedAGuard);
}

class AggregateSharer {
 public:
  PlanPtr share(const LogicalPlan& plan) {
    count(plan);
    if (std::ranges::none_of(std::views::values(dataFrames_), &DataFrame::isShared)) return &plan;
    const PlanPtr query = &replace(plan)->to<LogicalPlan>();
    return make<WithCTE>(definitions_, query);
  }

 private:
  struct DataFrame {
    Ptr<Aggregate> first;
    bool isShared = false;
    std::optional<int64_t> cteId;
  };

  /// Null unless the node is the Aggregate of a DataFrame, as that first stood in the query.
  DataFrame* dataFrameOf(const TreeNode& node) {
    const auto* aggregate = node.as<Aggregate>();
    if (aggregate == nullptr || !node.origin().planId) return nullptr;
    DataFrame& known = dataFrames_.try_emplace(*node.origin().planId, aggregate).first->second;
    return known.first->sameResult(*aggregate) ? &known : nullptr;
  }

  /// What lies within a shared aggregate counts once.
  void count(const TreeNode& node) {
    if (!node.mayContain<Aggregate>()) return;
    if (node.is<Aggregate>() && node.origin().planId) {
      const bool isRepeated = dataFrames_.contains(*node.origin().planId);
      if (DataFrame* known = dataFrameOf(node); known != nullptr && isRepeated) {
        known->isShared = known->isShared || gainsFromSharing(*known->first);
        if (known->isShared) return;
      }
    }
    node.forEachFieldNode([&](const TreeNode& field) { count(field); });
  }

  Ptr<TreeNode> replace(const TreeNode& node) {
    if (!node.mayContain<Aggregate>()) return &node;
    const auto replaceWithin = [&] {
      return node.mapFieldNodes([&](const TreeNode& field) { return replace(field); });
    };
    DataFrame* known = dataFrameOf(node);
    if (known == nullptr || !known->isShared) return replaceWithin();
    if (!known->cteId) {
      const PlanPtr body = withFreshIds(&replaceWithin()->to<LogicalPlan>());
      known->cteId = definitions_.emplace_back(make<CTERelationDef>(body))->id;
    }
    return make<CTERelationRef>(node.to<Aggregate>().output(), *known->cteId,
                                /*definitionResolved=*/true);
  }

  std::map<int64_t, DataFrame> dataFrames_;
  /// Each comes after those that it uses.
  std::vector<Ptr<CTERelationDef>> definitions_;
};

}  // namespace

/// A DataFrame that a query uses twice is what a common table expression is in SQL. This makes one
/// of each that aggregates files, so that it is computed once.
Rule shareAggregatedDataFrames(const SqlConf& conf) {
  return Rule::wholePlan("ShareAggregatedDataFrames", [&](const LogicalPlan& plan) -> Rewrite {
    return conf.get(conf::kExchangeReuse) ? AggregateSharer().share(plan) : kNoChange;
  });
}

}  // namespace cerium
