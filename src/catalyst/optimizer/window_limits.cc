// The rules that spare a window the rows past its first few.

#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/window_rules.h"
#include "catalyst/plans/relations.h"

namespace cerium {
namespace {

using enum WindowFunctionKind;

/// The function, if it is row_number, rank or dense_rank. Otherwise null.
const WindowFunction* asRankLike(const ExprPtr& named) {
  const auto* function = windowOf(*named).windowFunction->as<WindowFunction>();
  const bool isRankLike =
      function != nullptr &&
      (function->kind == kRowNumber || function->kind == kRank || function->kind == kDenseRank);
  return isRankLike ? function : nullptr;
}

/// Whether a row's value depends on no row after its peers. It must not be able to fail either,
/// since a row past the limit may get a false one.
bool needsNoLaterRows(const ExprPtr& named) {
  const WindowExpression& window = windowOf(*named);
  const auto* function = window.windowFunction->as<WindowFunction>();
  if (function != nullptr && function->kind != kNthValue) return asRankLike(named) != nullptr;
  return isBoundary(*window.windowSpec->frameSpecification->upper, FrameBoundary::kCurrentRow) &&
         isFreeToMove(named);
}

/// The greatest value of `rank` that passes a comparison with a constant.
std::optional<int64_t> limitSetBy(const Expression& conjunct, ExprId rank) {
  using enum ComparisonOp;
  const auto* comparison = conjunct.as<BinaryComparison>();
  if (comparison == nullptr) return std::nullopt;
  const bool isReversed = comparison->left->is<Literal>();
  const auto* column =
      (isReversed ? comparison->right : comparison->left)->as<AttributeReference>();
  const auto* bound = (isReversed ? comparison->left : comparison->right)->as<Literal>();
  if (!column || column->exprId != rank || !bound || bound->value.isNull()) return std::nullopt;
  const ComparisonOp op = comparison->op;
  if (op == (isReversed ? kGreater : kLess)) return bound->value.asInt64() - 1;
  if (op == kEqual || op == (isReversed ? kGreaterOrEqual : kLessOrEqual)) {
    return bound->value.asInt64();
  }
  return std::nullopt;
}

struct RankLimit {
  const WindowFunction* function;
  int64_t limit;
};

std::optional<RankLimit> tightestRankLimit(const Filter& filter, const Window& window) {
  const AttributeSet computed(toAttributes(window.windowExpressions));
  std::optional<RankLimit> tightest;
  for (const ExprPtr& conjunct : splitConjunctivePredicates(filter.condition)) {
    // Until a limit has dropped them, a conjunct sees rows whose values may be false.
    if (!conjunct->deterministic() ||
        (conjunct->canThrow() && conjunct->references().intersects(computed))) {
      break;
    }
    for (const ExprPtr& named : window.windowExpressions) {
      const WindowFunction* function = asRankLike(named);
      const auto limit =
          function ? limitSetBy(*conjunct, toAttribute(*named)->exprId) : std::nullopt;
      if (limit && (!tightest || *limit < tightest->limit)) tightest = {function, *limit};
    }
  }
  return tightest;
}

/// The window over only its first rows. It has no partition keys.
PlanPtr overFirstRows(const Window& window, int64_t count) {
  return window.withChild(makeLimit(literal(Value::ofInt(static_cast<int32_t>(count))),
                                    make<Sort>(window.orderSpec, /*global=*/true, window.child)));
}

bool isLimitedAlready(const Window& window, int64_t count) {
  return window.child->is<WindowGroupLimit>() || window.maxRows().value_or(count + 1) <= count;
}

/// Null if the limit cannot pass.
PlanPtr pushLimitThroughWindow(const LocalLimit& limit, const Window& window) {
  const int64_t count = limit.limitExpr->to<Literal>().value.asInt64();
  if (!window.partitionSpec.empty() || window.orderSpec.empty() ||
      isLimitedAlready(window, count) ||
      !std::ranges::all_of(window.windowExpressions, asRankLike)) {
    return nullptr;
  }
  return overFirstRows(window, count);
}

}  // namespace

/// The ranks of the first rows of the whole input need only those rows.
Rule limitPushDownThroughWindow() {
  return Rule::topDown(
      "LimitPushDownThroughWindow",
      [](const LocalLimit& limit, const Window& window) -> Rewrite {
        const PlanPtr pushed = pushLimitThroughWindow(limit, window);
        return pushed ? limit.withChild(pushed) : kNoChange;
      },
      [](const LocalLimit& limit, const Project& project, const Window& window) -> Rewrite {
        const PlanPtr pushed = pushLimitThroughWindow(limit, window);
        return pushed ? limit.withChild(project.withChild(pushed)) : kNoChange;
      });
}

/// Lets a filter on a rank drop rows before they are sorted.
///
///     Filter (r <= 3)                          Filter (r <= 3)
///     +- Window [rank(b) AS r], [a], [b]  =>   +- Window [rank(b) AS r], [a], [b]
///                                                 +- WindowGroupLimit [a], [b], rank(b), 3
Rule inferWindowGroupLimit(const SqlConf& conf) {
  const int64_t threshold = conf.get(conf::kWindowGroupLimitThreshold);
  return Rule::bottomUp(
      "InferWindowGroupLimit", [=](const Filter& filter, const Window& window) -> Rewrite {
        if (threshold < 0 || window.orderSpec.empty() ||
            !std::ranges::all_of(window.windowExpressions, needsNoLaterRows)) {
          return kNoChange;
        }
        const std::optional<RankLimit> found = tightestRankLimit(filter, window);
        if (!found || found->limit > threshold) return kNoChange;
        const auto [function, limit] = *found;
        if (limit <= 0) return make<LocalRelation>(filter.output());
        if (isLimitedAlready(window, limit)) return kNoChange;
        if (window.partitionSpec.empty() && function->kind == kRowNumber &&
            std::ranges::all_of(window.windowExpressions, asRankLike)) {
          return filter.withChild(overFirstRows(window, limit));
        }
        return filter.withChild(window.withChild(make<WindowGroupLimit>(
            window.partitionSpec, window.orderSpec, function, limit, window.child)));
      });
}

}  // namespace cerium
