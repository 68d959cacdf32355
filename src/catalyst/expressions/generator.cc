#include "catalyst/expressions/generator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::string UnresolvedGenerator::format(Notation notation) const {
  return fmt::format("{}{}({})", notation == Notation::kPlan ? "'" : "", fmt::join(name, "."),
                     formatAll(arguments, notation));
}

std::string GeneratorOuter::format(Notation notation) const {
  return fmt::format("generatorouter({})", child->format(notation));
}

}  // namespace cerium
