#include "catalyst/plans/lateral_join.h"

namespace cerium {

bool LateralJoin::duplicateResolved() const {
  return !left->outputSet().intersects(right->plan->outputSet());
}

std::optional<Attributes> LateralJoin::computeOutput() const {
  return joinOutput(joinType, left->output(), right->plan->output(), nullptr);
}

std::string LateralJoin::argString() const {
  return right->toString() + ", " + cerium::toString(joinType) +
         (condition ? ", " + condition->toString() : "");
}

}  // namespace cerium
