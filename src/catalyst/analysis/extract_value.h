#pragma once

#include "catalyst/analysis/analysis_context.h"

namespace cerium {

/// Spark's ExtractValue: one step of `a.b` or `a[b]`, over resolved operands. It gives a
/// GetStructField, a GetArrayStructFields, a GetArrayItem or a GetMapValue, or raises. The last two
/// are resolved only once the analyzer has cast the subscript, if that has another type.
ExprPtr extractValue(const ExprPtr& child, const ExprPtr& extraction, NameResolver resolver,
                     EvalMode mode = EvalMode::kAnsi);

/// Applies the parts of a name that follow its column: `b` and `c` in `t.a.b.c`. From a step that
/// is not resolved yet, the rest are UnresolvedExtractValues.
ExprPtr extractFields(ExprPtr child, std::span<const std::string> names, NameResolver resolver,
                      EvalMode mode = EvalMode::kAnsi);

}  // namespace cerium
