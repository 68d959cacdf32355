#pragma once

#include "execution/lowering/pipeline_builder.h"

namespace cerium {

/// Nothing unless `plan` is a UnionLoopExec, or scans rows that a loop gives to its recursion.
std::optional<Stream> lowerRecursion(PipelineBuilder& builder, const SparkPlan& plan);

}  // namespace cerium
