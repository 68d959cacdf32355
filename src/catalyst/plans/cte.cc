#include "catalyst/plans/cte.h"

#include <fmt/format.h>

#include <atomic>

namespace cerium {

int64_t newCteId() {
  static std::atomic<int64_t> next = 0;
  return next.fetch_add(1, std::memory_order_relaxed);
}

std::string CTERelationDef::argString() const { return fmt::format("{}, false", id); }

std::string CTERelationRef::argString() const {
  return fmt::format("{}, {}, {}, false, {}", cteId, definitionResolved, formatList(columns),
                     recursive);
}

}  // namespace cerium
