#pragma once

#include "catalyst/estimation/stats_estimator.h"
#include "catalyst/optimizer/join_graph.h"

namespace cerium {

/// The cheapest tree of joins for the graph, which may be bushy. It has all the columns of the
/// inputs, in any order.
PlanPtr findBestJoinOrder(const JoinGraph& graph, StatsEstimator& estimator);

}  // namespace cerium
