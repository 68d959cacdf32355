#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/optimizer/alias_helper.h"
#include "catalyst/optimizer/predicate_helper.h"
#include "catalyst/optimizer/window_rules.h"

namespace cerium {
namespace {

bool sameWindowKey(const ExprPtr& left, const ExprPtr& right) {
  return left->semanticEquals(*right);
}

/// The window below `upper`, if that reads nothing which it computes. Otherwise null. A projection
/// that only picks columns may stand between the two.
const Window* independentWindowBelow(const Window& upper) {
  const auto* between = upper.child->as<Project>();
  if (between != nullptr && !onlyPicksColumns(*between)) return nullptr;
  const auto* lower = (between ? between->child : upper.child)->as<Window>();
  if (lower == nullptr || !allDeterministic(concat(upper.expressions(), lower->expressions())) ||
      upper.references().intersects(AttributeSet(toAttributes(lower->windowExpressions)))) {
    return nullptr;
  }
  return lower;
}

}  // namespace

AttributeSet partitionColumns(const Window& window) {
  AttributeSet columns;
  for (const ExprPtr& key : window.partitionSpec) {
    if (const auto* column = key->as<AttributeReference>()) columns.insert(column);
  }
  return columns;
}

/// `first` over a frame of rows is `nth_value(…, 1)`, which looks up one row and aggregates none.
Rule optimizeWindowFunctions() {
  return Rule::expressionsUp(
      "OptimizeWindowFunctions", [](const WindowExpression& window) -> Rewrite {
        const auto* call = window.windowFunction->as<WindowAggregate>();
        if (call == nullptr || window.windowSpec->orderSpec.empty() ||
            window.windowSpec->frameSpecification->frameType != FrameType::kRows ||
            (call->function->name() != "first" && call->function->name() != "first_value")) {
          return kNoChange;
        }
        const Value ignoreNulls = evaluateConstant(*call->arguments[1]);
        if (ignoreNulls.isNull()) return kNoChange;
        const Expressions arguments = {call->arguments[0], literal(Value::ofInt(1))};
        return make<WindowExpression>(
            make<WindowFunction>(WindowFunctionKind::kNthValue, arguments, ignoreNulls.asBoolean()),
            window.windowSpec);
      });
}

/// Removes the partition keys that are constant.
Rule eliminateWindowPartitions() {
  return Rule::bottomUp("EliminateWindowPartitions", [](const Window& window) -> Rewrite {
    Expressions keys = window.partitionSpec;
    if (std::erase_if(keys, [](const ExprPtr& key) { return key->foldable(); }) == 0) {
      return kNoChange;
    }
    return window.with([&](Window& copy) { copy.partitionSpec = keys; })
        ->transformExpressionsUp([&](const WindowSpecDefinition& spec) -> Rewrite {
          return spec.with([&](WindowSpecDefinition& copy) { copy.partitionSpec = keys; });
        });
  });
}

/// Makes one operator of two with the same partitioning and order.
Rule collapseWindow() {
  return Rule::bottomUp("CollapseWindow", [](const Window& upper) -> Rewrite {
    const Window* lower = independentWindowBelow(upper);
    if (lower == nullptr ||
        !std::ranges::equal(upper.partitionSpec, lower->partitionSpec, sameWindowKey) ||
        !std::ranges::equal(upper.orderSpec, lower->orderSpec, sameWindowKey)) {
      return kNoChange;
    }
    return projectTo(upper.output(), lower->with([&](Window& copy) {
      copy.windowExpressions.append_range(upper.windowExpressions);
    }));
  });
}

/// Puts a window below one that is partitioned by more keys, so that one exchange serves both.
Rule transposeWindow() {
  return Rule::bottomUp("TransposeWindow", [](const Window& upper) -> Rewrite {
    const Window* lower = independentWindowBelow(upper);
    const auto isKeyOfLower = [&](const ExprPtr& key) {
      return std::ranges::any_of(lower->partitionSpec, std::bind_front(sameWindowKey, key));
    };
    if (lower == nullptr || upper.partitionSpec.size() >= lower->partitionSpec.size() ||
        !std::ranges::all_of(upper.partitionSpec, isKeyOfLower)) {
      return kNoChange;
    }
    return make<Project>(toExpressions(upper.output()),
                         lower->withChild(upper.withChild(lower->child)));
  });
}

}  // namespace cerium
