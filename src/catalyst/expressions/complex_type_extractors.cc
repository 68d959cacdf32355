#include "catalyst/expressions/complex_type_extractors.h"

#include <fmt/format.h>

#include "functions/function_registry.h"

namespace cerium {
namespace {

std::string formatSubscript(const Expression& child, const Expression& subscript,
                            Notation notation) {
  return fmt::format("{}[{}]", child.format(notation), subscript.format(notation));
}

template <class Extractor>
std::string formatFieldAccess(const Extractor& access, Notation notation) {
  const bool hasName = access.name || access.childrenResolved();
  return fmt::format("{}.{}", access.child->format(notation),
                     hasName ? access.fieldName() : fmt::format("_{}", access.ordinal));
}

}  // namespace

std::string UnresolvedExtractValue::format(Notation notation) const {
  return formatSubscript(*child, *extraction, notation);
}

std::string GetStructField::format(Notation notation) const {
  return formatFieldAccess(*this, notation);
}

std::string GetArrayStructFields::format(Notation notation) const {
  return formatFieldAccess(*this, notation);
}

DataType GetArrayStructFields::inferType() const {
  return DataType::array(field().type, child->dataType().containsNull() || field().nullable);
}

const ScalarFunction& GetArrayItem::callee() const {
  static const ScalarFunctionPtr kFunction = builtinScalar("$array_item");
  return *kFunction;
}

CallSite GetArrayItem::callSite() const {
  return callSiteOf(callee(), {child, ordinal}, {.mode = mode});
}

std::string GetArrayItem::format(Notation notation) const {
  return formatSubscript(*child, *ordinal, notation);
}

const ScalarFunction& GetMapValue::callee() const {
  static const ScalarFunctionPtr kFunction = builtinScalar("$map_value");
  return *kFunction;
}

CallSite GetMapValue::callSite() const {
  return callSiteOf(callee(), {child, key}, {.mode = mode});
}

std::string GetMapValue::format(Notation notation) const {
  return formatSubscript(*child, *key, notation);
}

}  // namespace cerium
