#pragma once

#include "catalyst/expressions/unresolved.h"

namespace cerium {

/// A cast that must lose nothing. ResolveUpCast makes it a Cast, or refuses it.
class UpCast final : public Node<UpCast, UnresolvedExpression> {
 public:
  ExprPtr child;
  DataType target;
  auto fields(this auto& self) { return std::tie(self.child, self.target); }

  std::string format(Notation notation) const override {
    return "upcast(" + child->format(notation) + ", " + target.simpleString() + ")";
  }
};

}  // namespace cerium
