#include "catalyst/expressions/type_checks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "functions/adapter/declarations.h"
#include "types/quoting.h"

namespace cerium {

std::optional<TypeMismatch> checkBoolean(size_t index, const Expression& input) {
  if (input.dataType().is(TypeKind::kBoolean)) return std::nullopt;
  return unexpectedInputType(index, kBooleanType.sql(), input.dataType()).error();
}

std::optional<TypeMismatch> checkSameOperandTypes(const DataType& left, const DataType& right) {
  if (left.sameType(right)) return std::nullopt;
  return differentOperandTypes(left, right).error();
}

TypeMismatch wrongOperandType(const DataType& required, const DataType& actual) {
  return wrongOperandType(required.sql(), actual).error();
}

std::optional<TypeMismatch> checkSameTypes(std::string_view function, const Expressions& inputs) {
  const auto isLikeFirst = [&](const ExprPtr& input) {
    return input->dataType().sameType(inputs.front()->dataType());
  };
  if (std::ranges::all_of(inputs, isLikeFirst)) return std::nullopt;
  std::vector<std::string> names;
  for (const ExprPtr& input : inputs) names.push_back(quoteType(input->dataType()));
  const std::string types = fmt::format("[{}]", fmt::join(names, ", "));
  return TypeMismatch{
      "DATA_DIFF_TYPES",
      fmt::format("The inputs of {} need one type, and have {}.", quoteIdentifier(function), types),
      {{"functionName", quoteIdentifier(function)}, {"dataType", types}}};
}

std::optional<TypeMismatch> checkOrderable(std::string_view function, const DataType& type) {
  if (type.isOrderable()) return std::nullopt;
  return TypeMismatch{"INVALID_ORDERING_TYPE",
                      fmt::format("{} needs values that have an order, and those of {} have none.",
                                  quoteIdentifier(function), quoteType(type)),
                      {{"functionName", quoteIdentifier(function)}, {"dataType", quoteType(type)}}};
}

}  // namespace cerium
