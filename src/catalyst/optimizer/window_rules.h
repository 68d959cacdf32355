#pragma once

#include "base/sql_conf.h"
#include "catalyst/plans/window.h"
#include "catalyst/rules/rule.h"

namespace cerium {

Rule optimizeWindowFunctions();
Rule eliminateWindowPartitions();
Rule collapseWindow();
Rule transposeWindow();

/// These two come after the filters and the columns have settled.
Rule limitPushDownThroughWindow();
Rule inferWindowGroupLimit(const SqlConf& conf);

/// The partition keys that are columns. A filter on those keeps or drops whole partitions.
AttributeSet partitionColumns(const Window& window);

}  // namespace cerium
