#include <fmt/format.h>

#include "catalyst/analysis/extract_value.h"
#include "catalyst/analysis/nested_rules.h"
#include "catalyst/expressions/complex_type_creator.h"
#include "catalyst/expressions/complex_type_extractors.h"
#include "catalyst/expressions/lambda_function.h"
#include "catalyst/expressions/lateral_column_alias_reference.h"
#include "catalyst/expressions/literal.h"

namespace cerium::analysis {
namespace {

/// The name that a value brings to a struct's field, if it has one.
std::optional<std::string> ownNameOf(const Expression& value) {
  if (value.is<AttributeReference, Alias, OuterReference>()) return toAttribute(value)->name;
  if (const auto* variable = value.as<NamedLambdaVariable>()) return variable->name;
  if (const auto* use = value.as<LateralColumnAliasReference>()) return use->nameParts.back();
  if (const auto* field = value.as<GetStructField>()) return field->fieldName();
  if (const auto* fields = value.as<GetArrayStructFields>()) return fields->fieldName();
  const auto* lookUp = value.as<GetMapValue>();
  const auto* key = lookUp ? lookUp->key->as<Literal>() : nullptr;
  if (key == nullptr || !key->dataType().isString() || key->value.isNull()) return std::nullopt;
  return key->value.asBytes();
}

}  // namespace

/// Decides by the type of `a` what `a.b` or `a[b]` means.
Rule resolveExtractValue(const AnalysisContext& context) {
  return Rule::bottomUp("ResolveExtractValue", [&](const UnresolvedExtractValue& step) -> Rewrite {
    return extractValue(step.child, step.extraction, context.resolver, context.evalContext.mode);
  });
}

/// Names each field of `struct(a, t.b, 1)` after its value, or else by its position: a, b, col3.
Rule resolveCreateNamedStruct() {
  return Rule::bottomUp("ResolveCreateNamedStruct", [](const CreateStruct& row) -> Rewrite {
    std::vector<std::string> names;
    for (const ExprPtr& element : row.elements) {
      names.push_back(ownNameOf(*element).value_or(fmt::format("col{}", names.size() + 1)));
    }
    return make<CreateNamedStruct>(std::move(names), row.elements, !row.isRowConstructor);
  });
}

}  // namespace cerium::analysis
