#pragma once

#include <cstdint>
#include <string>

#include "catalyst/expressions/named_expressions.h"

namespace cerium {

enum class JoinType : uint8_t {
  kInner,
  kCross,
  kLeftOuter,
  kRightOuter,
  kFullOuter,
  kLeftSemi,
  kLeftAnti,
  /// Each left row once, with a column that says whether it has a match.
  kExistence,
};

inline bool isInnerLike(JoinType type) {
  return type == JoinType::kInner || type == JoinType::kCross;
}
inline bool isLeftSemiOrAnti(JoinType type) {
  return type == JoinType::kLeftSemi || type == JoinType::kLeftAnti;
}
/// Whether the right side only decides about left rows, and adds none of its columns.
inline bool isLeftExistence(JoinType type) {
  return isLeftSemiOrAnti(type) || type == JoinType::kExistence;
}

/// `exists` is the column that an existence join adds, and null for other joins.
std::string toString(JoinType type, const AttributePtr& exists = nullptr);
Attributes joinOutput(JoinType type, const Attributes& left, const Attributes& right,
                      const AttributePtr& exists);

}  // namespace cerium
