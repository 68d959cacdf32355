#include "catalyst/plans/join_type.h"

#include <array>

namespace cerium {

std::string toString(JoinType type, const AttributePtr& exists) {
  if (type == JoinType::kExistence) return "ExistenceJoin(" + exists->toString() + ")";
  constexpr std::array kNames = {"Inner",     "Cross",    "LeftOuter", "RightOuter",
                                 "FullOuter", "LeftSemi", "LeftAnti"};
  return kNames.at(static_cast<size_t>(type));
}

Attributes joinOutput(JoinType type, const Attributes& left, const Attributes& right,
                      const AttributePtr& exists) {
  Attributes output;
  const auto append = [&](const Attributes& side, bool isPadded) {
    for (const AttributePtr& column : side) {
      output.push_back(isPadded ? column->withNullability(true) : column);
    }
  };
  append(left, type == JoinType::kRightOuter || type == JoinType::kFullOuter);
  if (type == JoinType::kExistence) output.push_back(exists);
  if (!isLeftExistence(type)) {
    append(right, type == JoinType::kLeftOuter || type == JoinType::kFullOuter);
  }
  return output;
}

}  // namespace cerium
