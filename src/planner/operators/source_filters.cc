#include "planner/operators/source_filters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "catalyst/expressions/function_call.h"
#include "catalyst/expressions/literal.h"
#include "catalyst/expressions/named_expressions.h"
#include "catalyst/expressions/predicates.h"

namespace cerium {
namespace {

using Text = std::optional<std::string>;

Text describeTest(std::string_view name, const ExprPtr& column, const ExprPtr& operand = nullptr) {
  const auto* attribute = column->as<AttributeReference>();
  if (attribute == nullptr || (operand && !operand->is<Literal>())) return std::nullopt;
  return fmt::format("{}({}{})", name, quoteNameParts({attribute->name}),
                     operand ? "," + operand->toString() : "");
}

Text describeComparison(const BinaryComparison& comparison) {
  constexpr std::array kNames = {"EqualTo",         "EqualNullSafe", "LessThan",
                                 "LessThanOrEqual", "GreaterThan",   "GreaterThanOrEqual"};
  if (comparison.left->is<Literal>()) {
    return describeTest(kNames.at(std::to_underlying(flip(comparison.op))), comparison.right,
                        comparison.left);
  }
  return describeTest(kNames.at(std::to_underlying(comparison.op)), comparison.left,
                      comparison.right);
}

Text describeIn(const In& in) {
  const auto* attribute = in.value->as<AttributeReference>();
  if (attribute == nullptr) return std::nullopt;
  std::vector<std::string> values;
  for (const ExprPtr& value : in.list) {
    if (!value->is<Literal>()) return std::nullopt;
    values.push_back(value->toString());
  }
  return fmt::format("In({}, [{}])", quoteNameParts({attribute->name}), fmt::join(values, ","));
}

Text describeConnective(std::string_view name, const Expressions& operands) {
  Text text;
  for (const ExprPtr& operand : operands) {
    const Text next = describeAsSourceFilter(*operand);
    if (!next) return std::nullopt;
    text = text ? fmt::format("{}({},{})", name, *text, *next) : next;
  }
  return text;
}

Text describeStringTest(const Expression& predicate) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kTests = {
      {{"startswith", "StringStartsWith"},
       {"endswith", "StringEndsWith"},
       {"contains", "StringContains"}}};
  for (const auto& [function, name] : kTests) {
    if (const ScalarFunctionCall* test = asCallOf(predicate, function)) {
      return describeTest(name, test->arguments[0], test->arguments[1]);
    }
  }
  return std::nullopt;
}

}  // namespace

Text describeAsSourceFilter(const Expression& predicate) {
  if (const auto* test = predicate.as<IsNull>()) return describeTest("IsNull", test->child);
  if (const auto* test = predicate.as<IsNotNull>()) return describeTest("IsNotNull", test->child);
  if (const auto* test = predicate.as<BinaryComparison>()) return describeComparison(*test);
  if (const auto* test = predicate.as<In>()) return describeIn(*test);
  if (const auto* all = predicate.as<And>()) return describeConnective("And", all->operands);
  if (const auto* any = predicate.as<Or>()) return describeConnective("Or", any->operands);
  if (const auto* negation = predicate.as<Not>()) {
    return describeAsSourceFilter(*negation->child).transform([](const std::string& inner) {
      return fmt::format("Not({})", inner);
    });
  }
  if (predicate.is<AttributeReference>()) {
    return describeTest("EqualTo", &predicate, booleanLiteral(true));
  }
  return describeStringTest(predicate);
}

}  // namespace cerium
