#pragma once

#include "base/error.h"

namespace cerium::errors {

inline Error scalarSubqueryTooManyRows() {
  return {ErrorKind::kExecution, "SCALAR_SUBQUERY_TOO_MANY_ROWS",
          "A subquery that is used as a value gave more than one row."};
}

}  // namespace cerium::errors
