#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cerium {

/// What to tell a running session that sets one of the keys that Spark fixes when it starts, such
/// as `spark.executor.memory`. Nothing for any other key.
std::optional<std::string> staticSettingWarning(std::string_view key, std::string_view value = {});

/// Whether a list of jars, packages or extensions has only those of Iceberg, Delta and S3.
bool namesOnlyBuiltInLibraries(std::string_view list);

}  // namespace cerium
