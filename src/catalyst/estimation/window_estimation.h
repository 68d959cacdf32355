#pragma once

#include "catalyst/plans/statistics.h"
#include "catalyst/plans/window.h"

namespace cerium {

Statistics estimateWindow(const Window& window, const Statistics& input);
Statistics estimateWindowGroupLimit(const WindowGroupLimit& limit, const Statistics& input);

}  // namespace cerium
