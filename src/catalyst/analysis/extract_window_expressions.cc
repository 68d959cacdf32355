#include <fmt/format.h>

#include "catalyst/analysis/analysis_errors.h"
#include "catalyst/analysis/semantic_map.h"
#include "catalyst/analysis/window_errors.h"
#include "catalyst/analysis/window_rules.h"
#include "catalyst/plans/unresolved.h"
#include "catalyst/plans/window.h"

namespace cerium::analysis {
namespace {

const WindowExpression* findWindow(const Expression& expression) {
  return expression.find<WindowExpression>([](const WindowExpression&) { return true; });
}

bool hasWindow(const ExprPtr& expression) { return findWindow(*expression) != nullptr; }

template <class T>
bool areSameKeys(const std::vector<Ptr<T>>& left, const std::vector<Ptr<T>>& right) {
  return std::ranges::equal(left, right,
                            [](const Ptr<T>& a, const Ptr<T>& b) { return a->semanticEquals(*b); });
}

/// Splits a select list in three: what is computed before the windows, the windows, and the rest.
class WindowExtractor {
 public:
  explicit WindowExtractor(const Expressions& selectList) {
    std::ranges::remove_copy_if(selectList, std::back_inserter(before_), hasWindow);
    inputs_ = SemanticMap(before_);
    for (const ExprPtr& entry : selectList) {
      if (!hasWindow(entry)) {
        after_.push_back(toAttribute(*entry));
      } else if (const auto* window = entry->to<Alias>().child->as<WindowExpression>()) {
        after_.push_back(addWindow(entry->withChild(overInputs(*window))));
      } else {
        after_.push_back(extract(entry));
      }
    }
  }

  const Expressions& before() const { return before_; }

  /// `plan` gives the columns of `before`.
  PlanPtr finish(PlanPtr plan) const {
    for (const Expressions& group : groups_) {
      const WindowSpecDefinition& spec = *windowOf(*group.front()).windowSpec;
      plan = make<Window>(group, spec.partitionSpec, spec.orderSpec, plan);
    }
    return make<Project>(after_, plan);
  }

 private:
  ExprPtr extract(const ExprPtr& part) {
    if (part->is<AttributeReference, AggregateExpression>()) return inputFor(part);
    const auto* window = part->as<WindowExpression>();
    if (window == nullptr) {
      return part->mapChildren([&](const ExprPtr& child) { return extract(child); });
    }
    const ExprPtr value = overInputs(*window);
    if (const AttributePtr known = windows_.find(*value)) return known;
    return addWindow(make<Alias>(value, fmt::format("_we{}", numWindows_)));
  }

  /// The window expression, reading only columns and constants.
  ExprPtr overInputs(const WindowExpression& window) {
    const auto input = [&](const ExprPtr& value) { return inputFor(value); };
    return window.with([&](WindowExpression& copy) {
      copy.windowFunction = window.windowFunction->mapChildren(input);
      copy.windowSpec = window.windowSpec->with([&](WindowSpecDefinition& spec) {
        for (ExprPtr& key : spec.partitionSpec) key = inputFor(key);
        for (Ptr<SortOrder>& key : spec.orderSpec) key = &key->mapChildren(input)->to<SortOrder>();
      });
    });
  }

  ExprPtr inputFor(const ExprPtr& value) {
    if (value->foldable() || value->is<OuterReference>()) return value;
    // A column keeps its id, by which a subquery may refer to it.
    if (const auto* column = value->as<AttributeReference>()) {
      if (!AttributeSet(toAttributes(before_)).contains(column)) before_.push_back(value);
      return value;
    }
    value->forEach<AggregateExpression>(checkHasNoWindow);
    if (const AttributePtr known = inputs_.find(*value)) return known;
    before_.push_back(make<Alias>(value, fmt::format("_w{}", numInputs_++)));
    const AttributePtr column = toAttribute(*before_.back());
    inputs_.insert(value, column);
    return column;
  }

  static void checkHasNoWindow(const AggregateExpression& call) {
    if (call.filter && hasWindow(call.filter)) {
      throw errors::invalidAggregateFilter(*call.filter, "CONTAINS_WINDOW_FUNCTION",
                                           "holds a window function");
    }
    if (const WindowExpression* window = findWindow(call)) throw errors::windowInAggregate(*window);
  }

  /// Windows with the same partitioning and order share an operator.
  AttributePtr addWindow(const ExprPtr& named) {
    const WindowSpecDefinition& spec = *windowOf(*named).windowSpec;
    const auto group = std::ranges::find_if(groups_, [&](const Expressions& each) {
      const WindowSpecDefinition& other = *windowOf(*each.front()).windowSpec;
      return areSameKeys(spec.partitionSpec, other.partitionSpec) &&
             areSameKeys(spec.orderSpec, other.orderSpec);
    });
    (group == groups_.end() ? groups_.emplace_back() : *group).push_back(named);
    ++numWindows_;
    AttributePtr column = toAttribute(*named);
    windows_.insert(&windowOf(*named), column);
    return column;
  }

  Expressions before_;
  std::vector<Expressions> groups_;
  Expressions after_;
  SemanticMap inputs_;
  SemanticMap windows_;
  int numInputs_ = 0;
  int numWindows_ = 0;
};

/// `plan` with `having` directly above its Aggregate. Null unless a Window lies on the way there.
PlanPtr sinkHaving(const UnresolvedHaving& having, const PlanPtr& plan, bool passedWindow) {
  if (plan->is<Aggregate>()) return passedWindow ? having.withChild(plan) : nullptr;
  if (!plan->is<Project, Window>()) return nullptr;
  const PlanPtr below =
      sinkHaving(having, plan->children().front(), passedWindow || plan->is<Window>());
  return below ? plan->withChild(below) : nullptr;
}

}  // namespace

/// Moves the window expressions of a select list into Window operators. One within another's
/// arguments goes to the list below, from which it is extracted in its turn.
///
///     Aggregate [a], [a, 1 + rank() OVER (ORDER BY sum(b)) AS r]
///
///     Project [a, (1 + _we0) AS r]
///     +- Window [rank(_w0) ... AS _we0], [_w0 ASC NULLS FIRST]
///        +- Aggregate [a], [a, sum(b) AS _w0]
Rule extractWindowExpressions() {
  return Rule::bottomUp(
      "ExtractWindowExpressions",
      [](const Project& project) -> Rewrite {
        if (!project.resolved() || std::ranges::none_of(project.projectList, hasWindow)) {
          return kNoChange;
        }
        const WindowExtractor parts(project.projectList);
        return parts.finish(
            project.with([&](Project& copy) { copy.projectList = parts.before(); }));
      },
      [](const Aggregate& aggregate) -> Rewrite {
        const Expressions& list = aggregate.aggregateExpressions;
        if (!aggregate.resolved() || std::ranges::none_of(list, hasWindow)) return kNoChange;
        const WindowExtractor parts(list);
        return parts.finish(
            aggregate.with([&](Aggregate& copy) { copy.aggregateExpressions = parts.before(); }));
      });
}

/// HAVING drops groups before the windows see them.
Rule pushHavingBelowWindows() {
  return Rule::bottomUp("PushHavingBelowWindows", [](const UnresolvedHaving& having) -> Rewrite {
    if (const WindowExpression* window = findWindow(*having.condition)) {
      throw errors::windowInClause(*window, "HAVING");
    }
    return sinkHaving(having, having.child, /*passedWindow=*/false);
  });
}

}  // namespace cerium::analysis
