#include "catalyst/expressions/arithmetic.h"

#include <fmt/format.h>

#include <array>

#include "catalyst/expressions/type_checks.h"

namespace cerium {

CallSite BinaryArithmetic::callSite() const {
  return callSiteOf(callee(), {left, right}, {.mode = evalMode});
}

std::string BinaryArithmetic::format(Notation notation) const {
  constexpr std::array kSymbols{"+", "-", "*", "/", "div", "%"};
  return fmt::format("({} {} {})", left->format(notation), kSymbols[std::to_underlying(op)],
                     right->format(notation));
}

TypeMismatch BinaryArithmetic::wrongArgumentType(const CallSite& site, size_t index,
                                                 const DataType& expected) const {
  if (auto mismatch = checkSameOperandTypes(site.type(0), site.type(1))) return *mismatch;
  return wrongOperandType(expected, site.type(index));
}

}  // namespace cerium
