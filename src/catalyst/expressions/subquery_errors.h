#pragma once

#include "base/error.h"
#include "catalyst/expressions/named_expressions.h"

namespace cerium::errors {

inline Error scalarSubqueryTooManyRows() {
  return {ErrorKind::kExecution, "SCALAR_SUBQUERY_TOO_MANY_ROWS",
          "A subquery that is used as a value gave more than one row."};
}

inline Error correlatedReferenceDataType(const OuterReference& outer) {
  return Error(
             ErrorKind::kAnalysis,
             "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE",
             "This subquery cannot depend on the whole of the outer column `" + outer.name +
                 "`, because values of type " + outer.type.sql() + " cannot be compared.")
      .at(outer.origin());
}

}  // namespace cerium::errors
