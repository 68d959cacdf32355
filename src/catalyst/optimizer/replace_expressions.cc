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

ExprPtr replacementOf(const RuntimeReplaceable& expression) { return expression.replacement(); }

/// The constant text that is cast to a date or a timestamp.
std::optional<std::string> datetimeTextOf(const Cast& cast) {
  if (!cast.type.isDatetime() || !cast.child->dataType().isString() || !cast.child->foldable())
    return std::nullopt;
  const Ptr<TreeNode> replaced = replaceAll<RuntimeReplaceable>(*cast.child, replacementOf);
  const auto& child = replaced->to<Expression>();
  // A constant that can fail is left for the rows that reach it.
  if (child.canThrow()) return std::nullopt;
  const Value text = evaluateConstant(child);
  return text.isNull() ? std::nullopt : std::optional<std::string>(text.asBytes());
}

/// Null unless the cast is of a special word.
ExprPtr specialValueOf(const Cast& cast) {
  const std::optional<std::string> word = datetimeTextOf(cast);
  if (!word) return nullptr;
  const TimeZone zone = TimeZone::of(cast.context.timeZone);
  const std::optional<Timestamp> instant = parseSpecialTimestamp(*word, zone);
  const std::optional<TimestampNtz> clock = parseSpecialTimestampNtz(*word, zone);
  if (!instant || !clock) return nullptr;
  if (cast.type == kTimestampType)
    return literal(Value::ofInteger(kTimestampType, instant->micros));
  return castIfNeeded(literal(Value::ofInteger(kTimestampNtzType, clock->micros)), cast.type,
                      cast.context);
}

}  // namespace

Rule replaceExpressions() {
  return Rule::wholePlan("ReplaceExpressions", [](const LogicalPlan& plan) -> Rewrite {
    return replaceAll<RuntimeReplaceable>(plan, replacementOf);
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
  return Rule::wholePlan("SpecialDatetimeValues", [](const LogicalPlan& plan) -> Rewrite {
    // The clock moves, and the copies of a condition must stay alike.
    std::vector<std::pair<ExprPtr, ExprPtr>> known;
    return replaceAll<Cast>(plan, [&](const Cast& cast) -> ExprPtr {
      for (const auto& [earlier, value] : known) {
        if (earlier->semanticEquals(cast)) return value;
      }
      const ExprPtr value = specialValueOf(cast);
      return value ? known.emplace_back(&cast, value).second : &cast;
    });
  });
}

}  // namespace cerium
