#pragma once

// Actions as the lines of a commit.

#include "sources/delta/actions.h"

namespace cerium::delta {

/// Leaves out the actions and the members that Cerium does not know, as the protocol asks. Raises
/// an error that names `path` if the text is damaged.
Actions parseActions(std::string_view text, std::string_view path);

std::string formatActions(const Actions& actions);

}  // namespace cerium::delta
