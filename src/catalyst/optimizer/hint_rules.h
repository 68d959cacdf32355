#pragma once

#include "catalyst/rules/rule.h"

namespace cerium {

/// What becomes of a hint that has no join above it.
enum class UnusedHints : bool {
  kDrop,
  /// The plan may be that of a subquery, which is yet to become a join.
  kKeep,
};

// eliminate_resolved_hint.cc
Rule eliminateResolvedHint(UnusedHints unused);

// repartitions.cc
Rule collapseRepartition();
Rule optimizeRepartition();

}  // namespace cerium
