#include "catalyst/expressions/generator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cerium {

std::string UnresolvedGenerator::format(Notation notation) const {
  return fmt::format("{}{}({})", notation == Notation::kPlan ? "'" : "", fmt::join(name, "."),
                     formatAll(arguments, notation));
}

std::string GeneratorCall::format(Notation notation) const {
  const std::string text = generator->format(notation);
  return outer ? fmt::format("generatorouter({})", text) : text;
}

}  // namespace cerium
