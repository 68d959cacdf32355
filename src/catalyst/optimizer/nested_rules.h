#pragma once

// The optimizer's rules for nested values and generators.

#include "catalyst/plans/basic_operators.h"
#include "catalyst/plans/generate.h"
#include "catalyst/rules/rule.h"

namespace cerium {

// complex_types.cc
Rule simplifyExtractValueOps();
Rule optimizeUpdateFields();
Rule replaceUpdateFieldsExpression();

// generate.cc
Rule inferFiltersFromGenerate();
/// The case of PushDownPredicates for a Generate.
Rewrite pushThroughGenerate(const Filter& filter, const Generate& generate);

}  // namespace cerium
