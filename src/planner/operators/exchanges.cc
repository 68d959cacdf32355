#include "planner/operators/exchanges.h"

#include <array>

namespace cerium {

std::string ShuffleExchangeExec::argString() const {
  constexpr std::array kOrigins = {"ENSURE_REQUIREMENTS", "REPARTITION_BY_COL",
                                   "REPARTITION_BY_NUM", "REBALANCE_PARTITIONS_BY_NONE",
                                   "REBALANCE_PARTITIONS_BY_COL"};
  return partitioning.toString() + ", " + kOrigins.at(std::to_underlying(shuffleOrigin));
}

}  // namespace cerium
