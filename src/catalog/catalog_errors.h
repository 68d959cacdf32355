#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace cerium::errors {

Error tempViewAlreadyExists(std::string_view name);
Error viewToDropNotFound(std::string_view quotedName);
/// `cycle` leads from the view back to it.
Error recursiveView(const std::vector<std::string>& cycle);
Error viewsNestedTooDeeply(std::string_view name, size_t limit);
Error viewColumnCountMismatch(std::string_view name, size_t named, size_t given);
Error duplicateViewColumn(std::string_view name, std::string_view column);
Error viewLostColumn(std::string_view name, std::string_view column);

}  // namespace cerium::errors
