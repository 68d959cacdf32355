#pragma once

#include "execution/pipeline/pipeline.h"
#include "execution/pipeline/query_context.h"
#include "planner/operators/subquery.h"

namespace cerium {

/// Takes the one column of a subquery, and leaves its outcome in the context.
std::shared_ptr<Sink> makeSubquerySink(const SparkPlan& subquery, SubqueryResult result,
                                       const QueryContext& context);

}  // namespace cerium
