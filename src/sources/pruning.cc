#include "sources/pruning.h"

#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "types/calendar.h"
#include "types/time_zone.h"

namespace cerium {
namespace {

/// The results that a condition may have for some row.
struct Outcomes {
  bool mayBeTrue = true;
  bool mayBeFalse = true;
  bool mayBeNull = true;
};

constexpr Outcomes kAlwaysFalse{false, true, false};
constexpr Outcomes kAlwaysNull{false, false, true};

Outcomes negate(Outcomes outcomes) {
  return {outcomes.mayBeFalse, outcomes.mayBeTrue, outcomes.mayBeNull};
}

Outcomes either(Outcomes left, Outcomes right) {
  return {left.mayBeTrue || right.mayBeTrue, left.mayBeFalse && right.mayBeFalse,
          left.mayBeNull || right.mayBeNull};
}

/// For a test that is NULL on NULL, given what it may be on the other values.
Outcomes onValues(const ValueRange& range, bool mayBeTrue, bool mayBeFalse) {
  return {range.mayHaveValues && mayBeTrue, range.mayHaveValues && mayBeFalse, range.mayHaveNulls};
}

Outcomes compareRange(const ValueRange& range, ComparisonOp op, const Value& constant) {
  if (op == ComparisonOp::kEqualNullSafe) {
    if (constant.isNull()) return {range.mayHaveNulls, range.mayHaveValues, false};
    const Outcomes equal = compareRange(range, ComparisonOp::kEqual, constant);
    return {equal.mayBeTrue, equal.mayBeFalse || equal.mayBeNull, false};
  }
  if (constant.isNull()) return kAlwaysNull;
  if (!range.bounds || range.bounds->min.type() != constant.type())
    return onValues(range, true, true);
  const std::weak_ordering low = compare(range.bounds->min, constant);
  const std::weak_ordering high = compare(range.bounds->max, constant);
  switch (op) {
    case ComparisonOp::kLess:
      return onValues(range, low < 0, high >= 0);
    case ComparisonOp::kLessOrEqual:
      return onValues(range, low <= 0, high > 0);
    case ComparisonOp::kGreater:
      return onValues(range, high > 0, low <= 0);
    case ComparisonOp::kGreaterOrEqual:
      return onValues(range, high >= 0, low < 0);
    default:
      return onValues(range, low <= 0 && high >= 0, low != 0 || high != 0);
  }
}

Outcomes startsWith(const ValueRange& range, const Value& prefix) {
  if (prefix.isNull()) return kAlwaysNull;
  if (!range.bounds) return onValues(range, true, true);
  const std::string& text = prefix.asBytes();
  const int low = range.bounds->min.asBytes().compare(0, text.size(), text);
  const int high = range.bounds->max.asBytes().compare(0, text.size(), text);
  return onValues(range, low <= 0 && high >= 0, low != 0 || high != 0);
}

/// Of the days that a zone's clocks show between two timestamps.
std::optional<ValueFilter::Bounds> boundsOfDays(const ValueFilter::Bounds& times,
                                                const TimeZone& zone) {
  constexpr int64_t kLimit = INT64_MAX - kMicrosPerDay;
  for (const Int128 micros : {times.min.asInt128(), times.max.asInt128()}) {
    if (micros < -kLimit || micros > kLimit) return std::nullopt;
  }
  const auto dayOf = [&](const Value& bound, int outwards) {
    const Timestamp time{bound.asInt64()};
    // Clocks that are turned back may cross midnight again.
    const Timestamp within{time.micros - (outwards * kMicrosPerDay)};
    const bool isSteady = zone.offsetSeconds(time) == zone.offsetSeconds(within);
    return Value::ofInteger(kDateType, dateOf(zone.toLocal(time)).days + (isSteady ? 0 : outwards));
  };
  return ValueFilter::Bounds{dayOf(times.min, -1), dayOf(times.max, 1)};
}

/// Only that of a timestamp to a date is known, which the optimizer cannot move to the constant.
ValueRange rangeOfCast(const Cast& cast, ValueRange range) {
  const DataType& from = cast.child->dataType();
  if (cast.type != kDateType || !from.isDatetime() || from == kDateType) return {};
  if (!range.bounds) return range;
  const std::optional<TimeZone> zone =
      from == kTimestampType ? TimeZone::find(cast.context.timeZone) : TimeZone();
  if (!zone || range.bounds->min.type() != from) return {};
  range.bounds = boundsOfDays(*range.bounds, *zone);
  return range;
}

class Judge {
 public:
  explicit Judge(RangeLookup rangeOf) : rangeOf_(rangeOf) {}

  Outcomes outcomesOf(const Expression& condition) const {
    if (const auto* all = condition.as<And>()) return negate(anyOf(all->operands, true));
    if (const auto* any = condition.as<Or>()) return anyOf(any->operands, false);
    if (const auto* negation = condition.as<Not>()) return negate(outcomesOf(*negation->child));
    if (const auto* test = condition.as<IsNull>()) return nullTest(*test->child);
    if (const auto* test = condition.as<IsNotNull>()) return negate(nullTest(*test->child));
    if (const auto* comparison = condition.as<BinaryComparison>()) return compared(*comparison);
    if (const auto* in = condition.as<In>()) return membership(*in);
    if (const auto* call = asCallOf(condition, "startswith")) return prefixTest(call->arguments);
    if (isFalseLiteral(condition)) return kAlwaysFalse;
    if (isNullLiteral(condition)) return kAlwaysNull;
    return compareRange(rangeOf(condition), ComparisonOp::kEqual, Value::ofBoolean(true));
  }

 private:
  ValueRange rangeOf(const Expression& expression) const {
    if (const auto* cast = expression.as<Cast>()) return rangeOfCast(*cast, rangeOf(*cast->child));
    const auto* column = expression.as<AttributeReference>();
    return column ? rangeOf_(*column) : ValueRange{};
  }

  Outcomes anyOf(const Expressions& operands, bool negated) const {
    Outcomes result = kAlwaysFalse;
    for (const ExprPtr& operand : operands) {
      const Outcomes outcomes = outcomesOf(*operand);
      result = either(result, negated ? negate(outcomes) : outcomes);
    }
    return result;
  }

  Outcomes nullTest(const Expression& child) const {
    const ValueRange range = rangeOf(child);
    return {range.mayHaveNulls, range.mayHaveValues, false};
  }

  Outcomes compared(const BinaryComparison& comparison) const {
    if (const auto* constant = comparison.right->as<Literal>()) {
      return compareRange(rangeOf(*comparison.left), comparison.op, constant->value);
    }
    if (const auto* constant = comparison.left->as<Literal>()) {
      return compareRange(rangeOf(*comparison.right), flip(comparison.op), constant->value);
    }
    return {};
  }

  Outcomes membership(const In& in) const {
    if (in.list.empty()) return {};
    const ValueRange range = rangeOf(*in.value);
    Outcomes result = kAlwaysFalse;
    for (const ExprPtr& element : in.list) {
      const auto* constant = element->as<Literal>();
      if (!constant) return {};
      result = either(result, compareRange(range, ComparisonOp::kEqual, constant->value));
    }
    return result;
  }

  Outcomes prefixTest(const Expressions& arguments) const {
    const auto* prefix = arguments[1]->as<Literal>();
    return prefix ? startsWith(rangeOf(*arguments[0]), prefix->value) : Outcomes{};
  }

  RangeLookup rangeOf_;
};

}  // namespace

ValueRange ValueRange::of(const Value& constant) {
  if (constant.isNull()) return {.mayHaveValues = false};
  // Nested values that differ in the NULLs that their types allow would not compare.
  if (constant.type().isNested()) return {.mayHaveNulls = false};
  return {.bounds = ValueFilter::Bounds{constant, constant}, .mayHaveNulls = false};
}

Verdict judge(const Expression& condition, RangeLookup rangeOf) {
  const Outcomes outcomes = Judge(rangeOf).outcomesOf(condition);
  if (!outcomes.mayBeTrue) return Verdict::kNoRowPasses;
  return outcomes.mayBeFalse || outcomes.mayBeNull ? Verdict::kUnknown : Verdict::kAllRowsPass;
}

Verdict judge(const std::optional<ValueFilter::Bounds>& filter, const ValueRange& range) {
  const bool mayPass =
      filter ? compareRange(range, ComparisonOp::kGreaterOrEqual, filter->min).mayBeTrue &&
                   compareRange(range, ComparisonOp::kLessOrEqual, filter->max).mayBeTrue
             : range.mayHaveValues;
  return mayPass ? Verdict::kUnknown : Verdict::kNoRowPasses;
}

}  // namespace cerium
