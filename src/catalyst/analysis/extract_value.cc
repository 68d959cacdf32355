#include "catalyst/analysis/extract_value.h"

#include "catalyst/analysis/nested_errors.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/literal.h"

namespace cerium {
namespace {

size_t findStructField(const Schema& fields, const std::string& name, NameResolver resolver) {
  const auto matches = [&](const StructField& field) { return resolver(field.name, name); };
  const auto count = std::ranges::count_if(fields, matches);
  if (count == 0) throw errors::fieldNotFound(name, fields);
  if (count > 1) throw errors::ambiguousReferenceToFields(name, count);
  return std::ranges::find_if(fields, matches) - fields.begin();
}

}  // namespace

ExprPtr extractValue(const ExprPtr& child, const ExprPtr& extraction, NameResolver resolver,
                     EvalMode mode) {
  const DataType& type = child->dataType();
  const auto* constant = extraction->as<Literal>();
  if (constant != nullptr && constant->dataType().isString() && !constant->value.isNull()) {
    const std::string& name = constant->value.asBytes();
    if (type.is(TypeKind::kStruct)) {
      return make<GetStructField>(child, findStructField(type.fields(), name, resolver), name);
    }
    if (type.is(TypeKind::kArray) && type.elementType().is(TypeKind::kStruct)) {
      const size_t ordinal = findStructField(type.elementType().fields(), name, resolver);
      return make<GetArrayStructFields>(child, ordinal, name);
    }
  }
  if (type.is(TypeKind::kArray)) return make<GetArrayItem>(child, extraction, mode);
  if (type.is(TypeKind::kMap)) return make<GetMapValue>(child, extraction, mode);
  if (type.is(TypeKind::kStruct)) throw errors::invalidExtractFieldType(*extraction);
  throw errors::invalidExtractBaseFieldType(*child);
}

ExprPtr extractFields(ExprPtr child, std::span<const std::string> names, NameResolver resolver,
                      EvalMode mode) {
  for (const std::string& name : names) {
    const ExprPtr extraction = literal(Value::ofString(name));
    child = child->resolved() ? extractValue(child, extraction, resolver, mode)
                              : make<UnresolvedExtractValue>(child, extraction);
  }
  return child;
}

}  // namespace cerium
