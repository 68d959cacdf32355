#include "planner/strategies/recursion.h"

#include "planner/operators/union_loop.h"

namespace cerium {

/// The recursion is planned once, for all its levels.
Strategy recursion() {
  return Strategy(
      "Recursion",
      [](const UnionLoop& loop) -> Rewrite {
        return make<UnionLoopExec>(loop.id, planLater(loop.anchor), planLater(loop.recursion),
                                   loop.bounds, loop.output());
      },
      [](const UnionLoopRef& reference) -> Rewrite {
        return make<UnionLoopRefExec>(reference.loopId, reference.columns);
      });
}

}  // namespace cerium
