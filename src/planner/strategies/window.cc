#include "planner/strategies/window.h"

#include "planner/operators/window.h"

namespace cerium {

Strategy windowStrategy() {
  return Strategy(
      "Window",
      [](const Window& window) -> Rewrite {
        return make<WindowExec>(window.windowExpressions, window.partitionSpec, window.orderSpec,
                                planLater(window.child));
      },
      [](const WindowGroupLimit& limit) -> Rewrite {
        return make<WindowGroupLimitExec>(limit.partitionSpec, limit.orderSpec,
                                          limit.rankLikeFunction, limit.limit,
                                          planLater(limit.child));
      });
}

}  // namespace cerium
