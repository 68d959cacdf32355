#pragma once

#include "execution/lowering/pipeline_builder.h"
#include "planner/operators/scans.h"

namespace cerium {

Stream lowerFileScan(PipelineBuilder& builder, const FileSourceScanExec& scan,
                     const Demand& demand);
Stream lowerBatchScan(PipelineBuilder& builder, const BatchScanExec& scan, const Demand& demand);

}  // namespace cerium
