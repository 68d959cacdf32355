#pragma once

#include <deque>

#include "execution/pipeline/pipeline.h"
#include "execution/pipeline/query_context.h"

namespace cerium {

/// Turns an executed plan into the pipelines that run it and deliver its rows to `sink`.
std::deque<Pipeline> lowerToPipelines(const SparkPlan& plan, const std::shared_ptr<Sink>& sink,
                                      QueryContext& context);

}  // namespace cerium
