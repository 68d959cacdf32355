#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/aggregate_helper.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/expression_set.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

bool sameExpression(const ExprPtr& left, const ExprPtr& right) {
  return left == right || (left && right && left->semanticEquals(*right));
}

/// Whether two calls can read the same copy of the input.
bool sameInput(const AggregateExpression& left, const AggregateExpression& right) {
  if (left.isDistinct != right.isDistinct || !sameExpression(left.filter, right.filter)) {
    return false;
  }
  return !left.isDistinct || std::ranges::equal(left.arguments, right.arguments, sameExpression);
}

/// The planner handles one list of DISTINCT arguments, with no FILTER.
bool needsExpand(const Aggregate& aggregate) {
  auto calls = aggregateCallsOf(aggregate);
  std::erase_if(calls, [](const auto& call) { return !call->isDistinct; });
  return std::ranges::any_of(
      calls, [&](const auto& call) { return call->filter || !sameInput(*call, *calls.front()); });
}

class DistinctRewrite {
 public:
  explicit DistinctRewrite(const Aggregate& aggregate) : aggregate_(aggregate) {}

  PlanPtr run() {
    const SplitSelectList split = splitSelectList(aggregate_.aggregateExpressions);
    Substitution results;
    for (const ExprPtr& alias : split.calls) {
      results.emplace(toAttribute(*alias)->exprId, rewriteCall(callOf(alias)));
    }
    Expressions keys = concat(aggregate_.groupingExpressions, {gid_});
    for (const Copy& copy : copies_) {
      if (copy.firstCall->isDistinct) keys = concat(std::move(keys), toExpressions(copy.columns));
    }
    const PlanPtr distinctRows = make<Aggregate>(keys, concat(keys, regularCalls_), expand());
    return make<Aggregate>(aggregate_.groupingExpressions,
                           substituteInSelectList(split.results, results), distinctRows);
  }

 private:
  /// One of the rows that Expand makes from each input row.
  struct Copy {
    Ptr<AggregateExpression> firstCall;
    ExpressionSet arguments;
    Attributes columns;
  };

  static ExprPtr gidOf(size_t copy) { return literal(Value::ofInt(static_cast<int32_t>(copy))); }

  size_t copyFor(const AggregateExpression& call) {
    for (size_t i = 0; i < copies_.size(); ++i) {
      if (sameInput(*copies_[i].firstCall, call)) return i;
    }
    copies_.push_back({.firstCall = &call});
    return copies_.size() - 1;
  }

  /// Returns what stands for the call in the upper aggregate.
  ExprPtr rewriteCall(const AggregateExpression& call) {
    const size_t index = copyFor(call);
    Copy& copy = copies_[index];
    const ExprPtr isOwnCopy = equalTo(gid_, gidOf(index));
    ExprPtr overCopy = call.with([&](AggregateExpression& rewritten) {
      rewritten.isDistinct = false;
      rewritten.filter = isOwnCopy;
      for (ExprPtr& argument : rewritten.arguments) {
        if (argument->foldable()) continue;
        const size_t position = copy.arguments.findOrInsert(argument);
        if (position == copy.columns.size()) {
          copy.columns.push_back(make<AttributeReference>(argument->sql(), argument->dataType()));
        }
        argument = copy.columns[position];
      }
    });
    if (call.isDistinct) return overCopy;
    regularCalls_.emplace_back(make<Alias>(overCopy, call.sql()));
    return orResultOfNoRows(aggregateCall("first", {toAttribute(*regularCalls_.back())}, isOwnCopy),
                            call);
  }

  Expressions projectionOf(size_t index) const {
    const ExprPtr& filter = copies_[index].firstCall->filter;
    const auto ifPassing = [&](const ExprPtr& value) -> ExprPtr {
      if (!filter) return value;
      return make<If>(filter, value, nullLiteral(value->dataType()));
    };
    Expressions projection = concat(aggregate_.groupingExpressions, {ifPassing(gidOf(index))});
    for (const Copy& copy : copies_) {
      for (const ExprPtr& argument : copy.arguments.toVector()) {
        const bool isOwn = &copy == &copies_[index];
        projection.push_back(isOwn ? ifPassing(argument) : nullLiteral(argument->dataType()));
      }
    }
    return projection;
  }

  PlanPtr expand() const {
    Attributes columns = concat(toAttributes(aggregate_.groupingExpressions), {gid_});
    std::vector<Expressions> projections;
    for (size_t i = 0; i < copies_.size(); ++i) {
      columns = concat(std::move(columns), copies_[i].columns);
      projections.push_back(projectionOf(i));
    }
    return make<Expand>(projections, columns, aggregate_.child);
  }

  const Aggregate& aggregate_;
  /// Numbers the copies. It is NULL in a row that fails its copy's FILTER.
  AttributePtr gid_ = make<AttributeReference>("gid", kIntegerType);
  std::vector<Copy> copies_;
  Expressions regularCalls_;
};

}  // namespace

/// Gives each list of DISTINCT arguments its own copy of the input. A first aggregate removes the
/// duplicates from all copies at once, and computes the regular calls.
///
///     Aggregate [k], [count(DISTINCT a), count(DISTINCT b), sum(c)]
///
/// becomes
///
///     Aggregate [k], [count(a') FILTER (gid = 0), count(b') FILTER (gid = 1),
///     |               first(s) FILTER (gid = 2)]
///     +- Aggregate [k, gid, a', b'], [k, gid, a', b', sum(c') FILTER (gid = 2) AS s]
///        +- Expand [[k, 0, a, null, null], [k, 1, null, b, null], [k, 2, null, null, c]]
Rule rewriteDistinctAggregates() {
  return Rule::bottomUp("RewriteDistinctAggregates", [](const Aggregate& aggregate) -> Rewrite {
    if (!needsExpand(aggregate)) return kNoChange;
    return DistinctRewrite(aggregate).run();
  });
}

}  // namespace cerium
