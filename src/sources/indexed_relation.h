#pragma once

#include "sources/file_format.h"

namespace cerium {

/// The list of files is fixed here. Each scan reads them as they are when it gets to them.
///
/// The partition columns come after `dataSchema`, but for one that is also in it. That one keeps
/// its place, and takes its values from the folders.
FileRelationPtr makeRelation(FileFormatPtr format, std::string root, FileIndexPtr index,
                             Schema dataSchema, const SqlConf& conf, ThreadPool& threads);

}  // namespace cerium
