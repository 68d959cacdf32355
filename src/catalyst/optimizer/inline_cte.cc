#include "catalyst/optimizer/inline_cte.h"

#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/subquery.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/rules.h"
#include "catalyst/plans/cte.h"
#include "catalyst/plans/fresh_ids.h"
#include "catalyst/plans/in_memory_relation.h"
#include "catalyst/plans/union_loop.h"

namespace cerium {
namespace {

/// Whether the node, whatever its children do, fails only if a sum or a product overflows.
bool failsOnlyByOverflow(const Expression& node) {
  if (!node.canThrow() || node.foldable() || node.is<SubqueryExpression>()) return true;
  if (const auto* call = node.as<AggregateExpression>()) {
    return call->function->name() == "sum" || call->function->name() == "avg";
  }
  if (const auto* arithmetic = node.as<BinaryArithmetic>()) {
    using enum ArithmeticOp;
    const ArithmeticOp op = arithmetic->op;
    return op == kAdd || op == kSubtract || op == kMultiply || arithmetic->right->foldable();
  }
  if (!node.is<Cast, ScalarFunctionCall>()) {
    return std::ranges::any_of(node.children(),
                               [](const ExprPtr& each) { return each->canThrow(); });
  }
  const auto asColumn = [](const ExprPtr& child) -> ExprPtr {
    if (child->foldable()) return child;
    return make<AttributeReference>("value", child->dataType());
  };
  return !node.mapChildren(asColumn)->canThrow();
}

bool dependsOnItsPlace(const LogicalPlan& plan) {
  return std::ranges::any_of(plan.expressions(), [](const ExprPtr& expression) {
    return expression->contains<OuterReference>();
  });
}

/// Decides which definitions are computed once, for all their references.
class CteSharing {
 public:
  CteSharing(const LogicalPlan& plan, bool sharesToSaveWork) : sharesToSaveWork_(sharesToSaveWork) {
    countReferences(plan, 1);
  }

  bool isShared(int64_t id) const { return shared_.contains(id); }

 private:
  /// Definitions that each use the last one twice would otherwise grow exponentially.
  static constexpr int64_t kMaxCopiedOperators = 1000;
  /// For a definition that cannot be shared: one that reads a recursion's rows or an outer column.
  static constexpr int64_t kMaxForcedCopies = 100'000;

  /// `plan` will stand in the query so many times. A definition comes after all that use it.
  void countReferences(const LogicalPlan& plan, int64_t copies) {
    if (!plan.mayContain<WithCTE, CTERelationRef>()) return;
    if (const auto* reference = plan.as<CTERelationRef>()) uses_[reference->cteId] += copies;
    if (const auto* with = plan.as<WithCTE>()) {
      for (const auto& each : with->cteDefs) definitions_[each->id] = each->child;
      countReferences(*with->plan, copies);
      for (const auto& each : with->cteDefs | std::views::reverse) decide(*each, copies);
      return;
    }
    for (const auto& inner : plan.innerChildren())
      countReferences(inner->to<LogicalPlan>(), copies);
    const int loops = plan.is<UnionLoop>() ? 1 : 0;
    enclosingLoops_ += loops;
    for (const PlanPtr& child : plan.children()) countReferences(*child, copies);
    enclosingLoops_ -= loops;
  }

  void decide(const CTERelationDef& definition, int64_t copiesOfScope) {
    const int64_t uses = uses_[definition.id];
    if (uses == 0) return;
    const bool isShared = uses > copiesOfScope && gainsFromSharing(*definition.child, uses);
    if (isShared) shared_.insert(definition.id);
    countReferences(*definition.child, isShared ? 1 : uses);
  }

  bool gainsFromSharing(const LogicalPlan& definition, int64_t uses) {
    const bool recurses = anyOperator(
        definition, [](const LogicalPlan& each) { return each.mayContain<UnionLoopRef>(); });
    if ((recurses && enclosingLoops_ > 0) || anyOperator(definition, dependsOnItsPlace)) {
      if (uses <= kMaxForcedCopies) return false;
      throw errors::notImplemented("so many uses of a correlated common table expression");
    }
    if (anyOperator(definition, [](const LogicalPlan& each) { return !each.deterministic(); })) {
      return true;
    }
    int64_t size = 0;
    definition.forEach([&](const LogicalPlan&) { ++size; });
    if (size * (uses - 1) > kMaxCopiedOperators) return true;
    // Without an aggregate the rows are as dear to keep as to compute, and a copy gets its own
    // filters. A recursion may need the LIMIT of each use to end. What is shared has each column
    // for each row that any use wants, so it must not be one that fails.
    return sharesToSaveWork_ && !recurses && !anyOperator(definition, mayNeedAGuard) &&
           anyOperator(definition,
                       [](const auto& each) { return each.template is<Aggregate>(); }) &&
           anyOperator(definition, [](const auto& each) {
             return each.template is<SourceRelation, InMemoryRelation>();
           });
  }

  /// Looks into the definitions that the plan refers to as well.
  bool anyOperator(const LogicalPlan& plan,
                   absl::FunctionRef<bool(const LogicalPlan&)> test) const {
    absl::flat_hash_set<int64_t> seen;
    const auto search = [&](this const auto& self, const LogicalPlan& root) -> bool {
      return root.exists([&](const LogicalPlan& each) {
        if (test(each)) return true;
        const auto* reference = each.as<CTERelationRef>();
        if (reference == nullptr || !seen.insert(reference->cteId).second) return false;
        const auto definition = definitions_.find(reference->cteId);
        return definition != definitions_.end() && self(*definition->second);
      });
    };
    return search(plan);
  }

  bool sharesToSaveWork_;
  int enclosingLoops_ = 0;
  absl::flat_hash_map<int64_t, PlanPtr> definitions_;
  absl::flat_hash_map<int64_t, int64_t> uses_;
  absl::flat_hash_set<int64_t> shared_;
};

class CteInliner {
 public:
  explicit CteInliner(CteSharing sharing) : sharing_(std::move(sharing)) {}

  PlanPtr run(const PlanPtr& plan) {
    PlanPtr inlined = inlineIn(plan);
    if (shared_.empty()) return inlined;
    return make<WithCTE>(shared_, inlined);
  }

 private:
  struct Definition {
    Ptr<CTERelationDef> node;
    /// Of subqueries around the definition.
    int depth = 0;
    bool isUsed = false;
  };

  PlanPtr inlineIn(const PlanPtr& plan) {
    if (!plan->mayContain<WithCTE, CTERelationRef>()) return plan;
    if (const auto* reference = plan->as<CTERelationRef>()) return expand(*reference);
    if (const auto* with = plan->as<WithCTE>()) {
      for (const auto& each : with->cteDefs) definitions_.try_emplace(each->id, each, depth_);
      return inlineIn(with->plan);
    }
    return plan->mapChildren([&](const PlanPtr& child) { return inlineIn(child); })
        ->transformExpressionsUp([&](const SubqueryExpression& subquery) -> Rewrite {
          ++depth_;
          const PlanPtr inlined = inlineIn(subquery.plan);
          --depth_;
          return subquery.withNewPlan(inlined);
        });
  }

  PlanPtr expand(const CTERelationRef& reference) {
    // In the plan of a subquery, a reference may be to what the whole query shares.
    const auto entry = definitions_.find(reference.cteId);
    if (entry == definitions_.end()) return &reference;
    const Ptr<CTERelationDef> definition = entry->second.node;
    if (depth_ > entry->second.depth && definition->exists(dependsOnItsPlace)) {
      throw errors::notImplemented("reading a correlated common table expression from a subquery");
    }
    const bool isFirstUse = !std::exchange(entry->second.isUsed, true);
    if (sharing_.isShared(definition->id)) {
      if (isFirstUse) {
        const PlanPtr inlined = definition->withChild(inlineIn(definition->child));
        shared_.emplace_back(&inlined->to<CTERelationDef>());
      }
      return &reference;
    }
    PlanPtr plan = inlineIn(definition->child);
    if (!isFirstUse) plan = withFreshIds(plan);
    if (reference.isUnlimitedRecursion) plan = withUnlimitedRecursion(plan);
    Expressions columns;
    for (size_t i = 0; i < reference.columns.size(); ++i) {
      columns.push_back(aliasAs(plan->output()[i], *reference.columns[i]));
    }
    return make<Project>(std::move(columns), plan);
  }

  CteSharing sharing_;
  int depth_ = 0;
  absl::flat_hash_map<int64_t, Definition> definitions_;
  /// Each comes after those that it uses.
  std::vector<Ptr<CTERelationDef>> shared_;
};

}  // namespace

bool mayNeedAGuard(const LogicalPlan& plan) {
  return std::ranges::any_of(plan.expressions(), [](const ExprPtr& expression) {
    return expression->exists([](const Expression& each) { return !failsOnlyByOverflow(each); });
  });
}

/// Replaces each reference to a common table expression by its definition, in subqueries too. One
/// that is used several times stays, in a WithCTE at the root, if it is nondeterministic, too large
/// to copy, or aggregates files and can fail only by overflow.
Rule inlineCte(const SqlConf& conf) {
  return Rule::wholePlan("InlineCTE", [&](const LogicalPlan& plan) -> Rewrite {
    if (!plan.mayContain<WithCTE>()) return kNoChange;
    return CteInliner({plan, conf.get(conf::kExchangeReuse)}).run(&plan);
  });
}

}  // namespace cerium
