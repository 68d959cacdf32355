#pragma once

#include "sources/io/file_system.h"

namespace cerium {

/// This machine's disks. It also serves the URLs that `cerium.paths.map` maps in these settings.
FileSystemPtr makeLocalFileSystem(const SqlConf& conf);

}  // namespace cerium
