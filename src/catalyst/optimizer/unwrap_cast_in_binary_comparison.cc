#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/evaluator.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/optimizer/rules.h"

namespace cerium {
namespace {

bool isExactNumeric(const DataType& type) { return type.isIntegral() || type.isDecimal(); }

/// Whether the cast keeps different values different, and in their order.
bool isLossless(const DataType& from, const DataType& to) {
  if (from.is(TypeKind::kDate))
    return to.is(TypeKind::kTimestampNtz) || to.is(TypeKind::kTimestamp);
  if (from.isIntegral() && to.isIntegral()) return from.kind() < to.kind();
  if (from.isIntegral() && to.is(TypeKind::kDouble)) return !from.is(TypeKind::kLong);
  if (!isExactNumeric(from) || !to.isDecimal()) return false;
  const DataType exact = decimalTypeFor(from);
  return exact.scale() <= to.scale() &&
         exact.precision() - exact.scale() <= to.precision() - to.scale();
}

const Cast* asLosslessCast(const Expression& expression) {
  const auto* cast = expression.as<Cast>();
  if (cast == nullptr || cast->foldable() || !cast->deterministic()) return nullptr;
  return isLossless(cast->child->dataType(), cast->type) ? cast : nullptr;
}

Value tryCast(const Value& value, const DataType& type, EvalContext context) {
  context.mode = EvalMode::kTry;
  return evaluateConstant(*make<Cast>(literal(value), type, context));
}

/// A constant in the type of the cast's input.
struct Narrowed {
  /// The nearest value on one side of the constant. NULL if the constant is out of range.
  Value value;
  /// How that value, or else all values, compare with the constant.
  std::weak_ordering order;
};

Narrowed narrow(const Value& constant, const Cast& cast) {
  const Value value = tryCast(constant, cast.child->dataType(), cast.context);
  const Value wide = value.isNull() ? tryCast(Value::ofInt(0), cast.type, cast.context)
                                    : tryCast(value, cast.type, cast.context);
  return {value, compare(wide, constant)};
}

/// `result`, or NULL where the value is.
ExprPtr unlessNull(const ExprPtr& value, bool result) {
  const ExprPtr null = nullLiteral(kBooleanType);
  if (!value->nullable()) return booleanLiteral(result);
  return result ? disjunction({make<IsNotNull>(value), null})
                : conjunction({make<IsNull>(value), null});
}

ExprPtr unwrap(const Cast& cast, ComparisonOp op, const Value& constant) {
  using enum ComparisonOp;
  const auto [value, order] = narrow(constant, cast);
  if (!value.isNull() && order == 0) return make<BinaryComparison>(op, cast.child, literal(value));
  if (op == kEqualNullSafe) return booleanLiteral(false);
  if (op == kEqual) return unlessNull(cast.child, false);
  const bool wantsLess = op == kLess || op == kLessOrEqual;
  if (value.isNull()) return unlessNull(cast.child, wantsLess == (order < 0));
  if (order < 0) {
    return make<BinaryComparison>(wantsLess ? kLessOrEqual : kGreater, cast.child, literal(value));
  }
  return make<BinaryComparison>(wantsLess ? kLess : kGreaterOrEqual, cast.child, literal(value));
}

Rewrite unwrapIfConstant(const Expression& side, ComparisonOp op, const Expression& other) {
  const Cast* cast = asLosslessCast(side);
  const auto* constant = other.as<Literal>();
  if (cast == nullptr || constant == nullptr || constant->value.isNull()) return kNoChange;
  return unwrap(*cast, op, constant->value);
}

Rewrite unwrapIn(const In& in) {
  const Cast* cast = asLosslessCast(*in.value);
  const auto isLiteral = [](const ExprPtr& entry) { return entry->is<Literal>(); };
  if (cast == nullptr || in.list.empty() || !std::ranges::all_of(in.list, isLiteral)) {
    return kNoChange;
  }
  Expressions list;
  for (const ExprPtr& entry : in.list) {
    if (isNullLiteral(*entry)) {
      list.push_back(nullLiteral(cast->child->dataType()));
    } else if (const auto [value, order] = narrow(entry->to<Literal>().value, *cast); order == 0) {
      list.push_back(literal(value));
    }
  }
  if (list.empty()) return unlessNull(cast->child, false);
  return make<In>(cast->child, std::move(list));
}

}  // namespace

/// Casts the constant instead of the column, so that a scan can use the comparison. For an integer
/// `a`, `cast(a AS DECIMAL(11,1)) >= 2.4` becomes `a > 2`.
Rule unwrapCastInBinaryComparison() {
  return Rule::expressionsUp(
      "UnwrapCastInBinaryComparison",
      [](const BinaryComparison& comparison) {
        return unwrapIfConstant(*comparison.left, comparison.op, *comparison.right);
      },
      [](const BinaryComparison& comparison) {
        return unwrapIfConstant(*comparison.right, flip(comparison.op), *comparison.left);
      },
      [](const In& in) { return unwrapIn(in); });
}

}  // namespace cerium
