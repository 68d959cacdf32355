#pragma once

#include "execution/window/frames.h"

namespace cerium {

/// Aggregates each row's frame, in time linear in the number of rows. Only a frame's own result is
/// ever finished, so a sum that overflows on the way to it raises nothing.
WindowColumn aggregateFrames(const WindowPartitions& partitions, const WindowAggregate& aggregate,
                             Frames frames);

}  // namespace cerium
