#pragma once

#include "catalyst/plans/unresolved.h"

namespace cerium {

/// A namespace whose name never starts with a catalog's, as after USE NAMESPACE. With no parts, the
/// current catalog itself.
class NamespaceInCurrentCatalog final : public Node<NamespaceInCurrentCatalog, UnresolvedPlan> {
 public:
  NameParts parts;
  auto fields(this auto& self) { return std::tie(self.parts); }

 private:
  std::string argString() const override { return quoteNameParts(parts); }
};

}  // namespace cerium
