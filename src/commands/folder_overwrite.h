#pragma once

// Spark's overwrite of a path removes whatever is there. A path with a variable that is not set, or
// one level too few, then costs a project or a warehouse. So only data is replaced here.

#include <absl/functional/function_ref.h>

#include <filesystem>

#include "catalog/catalog.h"
#include "sources/location.h"

namespace cerium {

/// Has `fill` write to an empty folder that no reader sees, and then puts its contents in place of
/// all that is at `location`, which may be a file or missing. It happens as a whole or not at all,
/// but in an object store, where it is a StoreCommit.
///
/// Raises UNSUPPORTED_OVERWRITE.PATH if that would remove the current folder, the home folder, a
/// bucket, a warehouse, the folder of a database or of a managed table below the target, or a file
/// that is not data. `cerium.write.overwriteAnyFile` allows the last.
void overwriteFolder(const Location& location, const Catalog& catalog,
                     absl::FunctionRef<void(const std::filesystem::path&)> fill);

}  // namespace cerium
