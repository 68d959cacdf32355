#include "catalyst/connector/transform.h"

#include <fmt/format.h>

namespace cerium {

std::string Transform::describe() const {
  std::string reference = quoteNameParts(column);
  if (isIdentity()) return reference;
  return fmt::format("{}({}{})", name, argument ? fmt::format("{}, ", *argument) : "", reference);
}

}  // namespace cerium
