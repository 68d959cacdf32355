#include "catalyst/analysis/expression_functions.h"

#include <absl/strings/ascii.h>

#include "catalyst/analysis/nested_functions.h"
#include "catalyst/analysis/window_rules.h"
#include "catalyst/expressions/arithmetic.h"
#include "catalyst/expressions/cast.h"
#include "catalyst/expressions/conditional_expressions.h"
#include "catalyst/expressions/grouping.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/predicates.h"
#include "catalyst/expressions/runtime_replaceable.h"
#include "catalyst/expressions/unresolved.h"

namespace cerium {
namespace {

using Call = ExpressionFunction::Call;

constexpr size_t kAny = std::numeric_limits<size_t>::max();

/// A function that keeps its name in a result, and runs as what `kDefine` makes of it.
template <ExprPtr (*kDefine)(const Call&)>
ExprPtr definedAs(const Call& call) {
  const ExprPtr definition = kDefine({call.name, argumentRefs(call.arguments), call.context});
  return make<RuntimeReplaceable>(call.name, call.arguments, definition);
}

template <class Operator>
ExprPtr unary(const Call& call) {
  return make<Operator>(call.arguments[0]);
}

template <ComparisonOp kOp>
ExprPtr comparison(const Call& call) {
  return make<BinaryComparison>(kOp, call.arguments[0], call.arguments[1]);
}

template <ArithmeticOp kOp>
ExprPtr arithmetic(const Call& call) {
  return make<BinaryArithmetic>(kOp, call.arguments[0], call.arguments[1], call.context.mode);
}

ExprPtr between(const Call& call) {
  const Expressions& operands = call.arguments;
  return conjunction(
      {make<BinaryComparison>(ComparisonOp::kGreaterOrEqual, operands[0], operands[1]),
       make<BinaryComparison>(ComparisonOp::kLessOrEqual, operands[0], operands[2])});
}

ExprPtr coalesce(const Call& call) { return make<Coalesce>(call.arguments); }

ExprPtr groupingId(const Call& call) { return make<GroupingID>(call.arguments); }

ExprPtr ifElse(const Call& call) {
  return make<If>(call.arguments[0], call.arguments[1], call.arguments[2]);
}

ExprPtr ifNotNullElse(const Call& call) {
  return make<If>(make<IsNotNull>(call.arguments[0]), call.arguments[1], call.arguments[2]);
}

ExprPtr nullIf(const Call& call) {
  const ExprPtr& value = call.arguments[0];
  return make<If>(equalTo(value, call.arguments[1]), nullLiteral(value->dataType()), value);
}

ExprPtr nullIfZero(const Call& call) {
  return nullIf({.arguments = {call.arguments[0], literal(Value::ofInt(0))}});
}

ExprPtr zeroIfNull(const Call& call) {
  return make<Coalesce>(Expressions{call.arguments[0], literal(Value::ofInt(0))});
}

template <TypeKind kKind>
ExprPtr castTo(const Call& call) {
  const DataType type = kKind == TypeKind::kDecimal ? DataType::decimal(10, 0) : DataType(kKind);
  return make<Cast>(call.arguments[0], type, call.context);
}

template <TypeKind kKind>
ExprPtr currentTime(const Call& call) {
  return make<CurrentTime>(call.name == "curdate" ? "current_date" : call.name, DataType(kKind),
                           call.context);
}

using FunctionTable = absl::flat_hash_map<std::string_view, ExpressionFunction>;

FunctionTable withOtherFamilies(FunctionTable functions) {
  for (const auto& entry : analysis::nestedFunctions()) functions.insert(entry);
  for (const auto& entry : analysis::windowFunctions()) functions.insert(entry);
  for (const auto& entry : analysis::timeWindowFunctions()) functions.insert(entry);
  return functions;
}

const FunctionTable& table() {
  static const FunctionTable kFunctions = withOtherFamilies({
      {"between", {3, 3, definedAs<between>}},
      {"coalesce", {1, kAny, coalesce}},
      {"div", {2, 2, arithmetic<ArithmeticOp::kIntegralDivide>}},
      {"equal_null", {2, 2, definedAs<comparison<ComparisonOp::kEqualNullSafe>>}},
      {"grouping", {1, 1, unary<Grouping>}},
      {"grouping_id", {0, kAny, groupingId}},
      {"if", {3, 3, ifElse}},
      {"ifnull", {2, 2, definedAs<coalesce>}},
      {"isnotnull", {1, 1, unary<IsNotNull>}},
      {"isnull", {1, 1, unary<IsNull>}},
      {"mod", {2, 2, definedAs<arithmetic<ArithmeticOp::kRemainder>>}},
      {"not", {1, 1, unary<Not>}},
      {"nullif", {2, 2, definedAs<nullIf>}},
      {"nullifzero", {1, 1, definedAs<nullIfZero>}},
      {"nvl", {2, 2, definedAs<coalesce>}},
      {"nvl2", {3, 3, definedAs<ifNotNullElse>}},
      {"zeroifnull", {1, 1, definedAs<zeroIfNull>}},

      {"bigint", {1, 1, castTo<TypeKind::kLong>}},
      {"binary", {1, 1, castTo<TypeKind::kBinary>}},
      {"boolean", {1, 1, castTo<TypeKind::kBoolean>}},
      {"date", {1, 1, castTo<TypeKind::kDate>}},
      {"decimal", {1, 1, castTo<TypeKind::kDecimal>}},
      {"double", {1, 1, castTo<TypeKind::kDouble>}},
      {"float", {1, 1, castTo<TypeKind::kFloat>}},
      {"int", {1, 1, castTo<TypeKind::kInteger>}},
      {"smallint", {1, 1, castTo<TypeKind::kShort>}},
      {"string", {1, 1, castTo<TypeKind::kString>}},
      {"timestamp", {1, 1, castTo<TypeKind::kTimestamp>}},
      {"tinyint", {1, 1, castTo<TypeKind::kByte>}},

      {"curdate", {0, 0, currentTime<TypeKind::kDate>}},
      {"current_date", {0, 0, currentTime<TypeKind::kDate>}},
      {"current_timestamp", {0, 0, currentTime<TypeKind::kTimestamp>}},
      {"localtimestamp", {0, 0, currentTime<TypeKind::kTimestampNtz>}},
      {"now", {0, 0, currentTime<TypeKind::kTimestamp>}},
  });
  return kFunctions;
}

}  // namespace

const ExpressionFunction* findExpressionFunction(std::string_view name) {
  const auto entry = table().find(absl::AsciiStrToLower(name));
  return entry == table().end() ? nullptr : &entry->second;
}

std::vector<std::string> expressionFunctionNames() {
  std::vector<std::string> names;
  for (const auto& [name, function] : table()) names.emplace_back(name);
  return names;
}

ExprPtr functionWithoutParentheses(const NameParts& name) {
  if (name.size() > 1) return nullptr;
  const std::string word = absl::AsciiStrToLower(name.front());
  if (word == "grouping__id") return make<Alias>(make<GroupingID>(), word);
  if (word != "current_date" && word != "current_timestamp") return nullptr;
  return make<UnresolvedFunction>(name);
}

}  // namespace cerium
