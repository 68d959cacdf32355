#pragma once

#include <optional>
#include <string>

#include "session/session.h"

namespace cerium::cli {

/// With neither of these, statements come from standard input.
struct SqlOptions {
  std::optional<std::string> text;
  std::optional<std::string> file;
};

/// `cerium sql`. A script stops at its first error, which this raises. A shell goes on.
void runSql(Session& session, const SqlOptions& options);

}  // namespace cerium::cli
