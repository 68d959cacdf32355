#pragma once

#include "sources/io/bucket.h"

namespace cerium {

/// A bucket as folders and files. A folder exists if it has a marker, or anything lies within it.
FileSystemPtr makeObjectFileSystem(BucketPtr bucket);

}  // namespace cerium
