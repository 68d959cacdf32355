#pragma once

#include "catalyst/plans/save_commands.h"

namespace cerium::v2 {

/// Raises if the command would add plain files to a Delta table's folder, where no reader of the
/// table would see them, or take files from it that the log still lists.
void checkIsNoDeltaFolder(const PathWritingCommand& command, const SqlConf& conf);

}  // namespace cerium::v2
