#include "sources/io/store_errors.h"

#include <absl/strings/strip.h>
#include <fmt/format.h>

#include "sources/source_errors.h"

namespace cerium::errors {

Error fileChanged(std::string_view path) {
  return failedReadFile(path, "it changed while the query ran");
}

Error invalidObjectUrl(std::string_view url, std::string_view reason) {
  return {ErrorKind::kIllegalArgument,
          "INVALID_LOCATION",
          fmt::format("{} names no object: {}.", url, reason),
          {{"location", std::string(url)}}};
}

Error objectStoreFailure(std::string_view cause, std::string_view action, std::string_view url,
                         std::string_view reason) {
  return {ErrorKind::kExecution,
          fmt::format("OBJECT_STORE_ERROR.{}", cause),
          fmt::format("Cannot {} {}: {}.", action, url, absl::StripSuffix(reason, ".")),
          {{"path", std::string(url)}}};
}

Error invalidStoreSetting(std::string_view key, std::string_view requirement) {
  return {ErrorKind::kIllegalArgument,
          "INVALID_CONF_VALUE.REQUIREMENT",
          fmt::format("The setting \"{}\" {}.", key, requirement),
          {{"confName", std::string(key)}, {"confRequirement", std::string(requirement)}}};
}

}  // namespace cerium::errors
