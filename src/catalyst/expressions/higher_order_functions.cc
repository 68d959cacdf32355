#include "catalyst/expressions/higher_order_functions.h"

#include <fmt/format.h>

#include "catalyst/expressions/type_checks.h"
#include "functions/collection/collection_types.h"
#include "types/quoting.h"

namespace cerium {

bool HigherOrderFunction::takesPredicate() const {
  using enum HigherOrderKind;
  return kind == kFilter || kind == kExists || kind == kForAll || kind == kMapFilter;
}

std::optional<TypeMismatch> HigherOrderFunction::checkInputDataTypes() const {
  using enum HigherOrderKind;
  const DataType& result = lambda().dataType();
  if (takesPredicate()) return checkBoolean(1, lambda());
  if (kind == kTransformKeys) return checkMapKeyType(result);
  if (kind == kAggregate && !equalsStructurally(arguments[1]->dataType(), result)) {
    return unexpectedInputType(2, arguments[1]->dataType().sql(), result).error();
  }
  if (kind == kArraySort && result != kIntegerType) {
    return TypeMismatch{"UNEXPECTED_RETURN_TYPE",
                        fmt::format("A comparator must give an INT, and gives {}.", result.sql()),
                        {{"functionName", quoteIdentifier(name)},
                         {"expectedType", quoteType(kIntegerType)},
                         {"actualType", quoteType(result)}}};
  }
  return std::nullopt;
}

std::string HigherOrderFunction::format(Notation notation) const {
  return fmt::format("{}({}, {})", name, formatAll(arguments, notation),
                     formatAll(functions, notation));
}

DataType HigherOrderFunction::inferType() const {
  using enum HigherOrderKind;
  const DataType& input = arguments.front()->dataType();
  const Expression& result = *functions.back();
  switch (kind) {
    case kTransform:
    case kZipWith:
      return DataType::array(result.dataType(), result.nullable());
    case kFilter:
    case kArraySort:
    case kMapFilter:
      return input;
    case kExists:
    case kForAll:
    case kAggregate:
      return result.dataType();
    case kTransformKeys:
      return DataType::map(result.dataType(), input.valueType(), input.containsNull());
    case kTransformValues:
    case kMapZipWith:
      return DataType::map(lambda().arguments.front()->dataType(), result.dataType(),
                           result.nullable());
  }
  std::unreachable();
}

bool HigherOrderFunction::inferNullable() const {
  using enum HigherOrderKind;
  if (kind == kExists || kind == kForAll || kind == kAggregate) {
    return arguments.front()->nullable() || functions.back()->nullable();
  }
  return arguments.front()->nullable() || arguments.back()->nullable();
}

bool HigherOrderFunction::inferCanThrow() const {
  return kind == HigherOrderKind::kTransformKeys ||
         (kind == HigherOrderKind::kArraySort && lambda().nullable()) ||
         Expression::inferCanThrow();
}

}  // namespace cerium
