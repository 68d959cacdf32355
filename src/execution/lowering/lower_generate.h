#pragma once

#include "execution/lowering/pipeline_builder.h"
#include "planner/operators/generate.h"

namespace cerium {

Stream lowerGenerate(PipelineBuilder& builder, const GenerateExec& generate, const Demand& demand);

}  // namespace cerium
