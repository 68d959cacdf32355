#include "catalyst/expressions/cast.h"

#include <fmt/format.h>

#include "functions/cast/cast.h"

namespace cerium {

std::optional<TypeMismatch> Cast::checkInputDataTypes() const {
  return checkCast(child->dataType(), type, context.mode);
}

std::string Cast::format(Notation notation) const {
  const bool isTry = context.mode == EvalMode::kTry;
  if (notation == Notation::kPlan) {
    return fmt::format("{}({} as {})", isTry ? "try_cast" : "cast", child->toString(),
                       type.simpleString());
  }
  if (!userSpecified || type.isNested()) return child->sql();
  return fmt::format("{}({} AS {})", isTry ? "TRY_CAST" : "CAST", child->sql(), type.sql());
}

bool Cast::inferNullable() const {
  return child->nullable() || castMayGiveNull(child->dataType(), type, context.mode);
}

bool Cast::inferCanThrow() const {
  return child->canThrow() || castCanThrow(child->dataType(), type, context.mode);
}

ExprPtr castIfNeeded(ExprPtr expression, const DataType& type, const EvalContext& context) {
  if (expression->dataType() == type) return expression;
  return make<Cast>(expression, type, context)->withOrigin(expression->origin());
}

}  // namespace cerium
