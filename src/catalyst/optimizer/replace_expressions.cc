#include "catalyst/optimizer/replace_expressions.h"

#include <chrono>

#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/runtime_replaceable.h"
#include "types/datetime_text.h"

namespace cerium {
namespace {

/// Replaces each `T` in a plan and in its subqueries, inner ones first.
template <class T>
Ptr<TreeNode> replaceAll(const TreeNode& tree, absl::FunctionRef<ExprPtr(const T&)> replace) {
  if (!tree.mayContain<T>()) return &tree;
  const Ptr<TreeNode> node =
      tree.mapFieldNodes([&](const TreeNode& field) { return replaceAll(field, replace); });
  const T* match = node->as<T>();
  return match ? Ptr<TreeNode>(replace(*match)) : node;
}

Value now() {
  const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
  return Value::ofInteger(
      kTimestampType, std::chrono::duration_cast<std::chrono::microseconds>(sinceEpoch).count());
}

}  // namespace

Rule replaceExpressions() {
  return Rule::wholePlan("ReplaceExpressions", [](const LogicalPlan& plan) -> Rewrite {
    return replaceAll<RuntimeReplaceable>(
        plan, [](const RuntimeReplaceable& each) { return each.replacement(); });
  });
}

Rule computeCurrentTime() {
  return Rule::wholePlan("ComputeCurrentTime", [](const LogicalPlan& plan) -> Rewrite {
    const ExprPtr instant = literal(now());
    return replaceAll<CurrentTime>(plan, [&](const CurrentTime& each) {
      return castIfNeeded(instant, each.type, each.context);
    });
  });
}

Rule specialDatetimeValues() {
  return Rule::expressionsUp("SpecialDatetimeValues", [](const Cast& cast) -> Rewrite {
    const Expression& child = *cast.child;
    if (!cast.type.isDatetime() || !child.dataType().isString() || !child.foldable())
      return kNoChange;
    // A constant that can fail is left for the rows that reach it.
    if (child.canThrow()) return kNoChange;
    const Value word = evaluateConstant(child);
    if (word.isNull()) return kNoChange;
    const TimeZone zone = TimeZone::of(cast.context.timeZone);
    const std::optional<Timestamp> instant = parseSpecialTimestamp(word.asBytes(), zone);
    const std::optional<TimestampNtz> clock = parseSpecialTimestampNtz(word.asBytes(), zone);
    if (!instant || !clock) return kNoChange;
    if (cast.type == kTimestampType)
      return literal(Value::ofInteger(kTimestampType, instant->micros));
    return castIfNeeded(literal(Value::ofInteger(kTimestampNtzType, clock->micros)), cast.type,
                        cast.context);
  });
}

}  // namespace cerium
