#pragma once

#include "catalyst/plans/logical_plan.h"

namespace cerium {

/// A plan of one row that does the work of several.
struct MergedPlan {
  struct Source {
    /// Its position among the plans that were given.
    size_t index = 0;
    /// Where each of its columns stands in the merged plan.
    std::vector<size_t> ordinals;
  };

  PlanPtr plan;
  std::vector<Source> sources;
};

/// Finds the plans that aggregate the same tables without keys, and that are cheaper to compute in
/// one pass. Any other plan is in none of the results.
std::vector<MergedPlan> mergePlans(const Plans& plans);

}  // namespace cerium
