#pragma once

#include "catalyst/expressions/window_expressions.h"
#include "execution/window/window_partitions.h"

namespace cerium {

/// Each row's frame. Neither end of a frame comes before that of the frame before it.
using Frames = TrackedArray<RowRange>;

Frames computeFrames(const WindowPartitions& partitions, const WindowSpecDefinition& spec,
                     const EvalContext& context);

}  // namespace cerium
