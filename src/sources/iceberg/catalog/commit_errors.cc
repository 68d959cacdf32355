#include "sources/iceberg/catalog/commit_errors.h"

#include <fmt/format.h>

namespace cerium::errors {
namespace {

constexpr std::string_view kStateUnknown = "ICEBERG_COMMIT_STATE_UNKNOWN";

}  // namespace

Error commitStateUnknown(std::string_view table, std::string_view cause) {
  return {ErrorKind::kExecution, std::string(kStateUnknown),
          fmt::format("Cannot tell whether the commit to {} was made, so its files are kept. Look "
                      "at the table before you run the statement again. The cause: {}",
                      table, cause)};
}

bool isCommitStateUnknown(const Error& error) { return error.condition() == kStateUnknown; }

Error commitRetriesExhausted(std::string_view table, int64_t attempts) {
  return {ErrorKind::kExecution, "ICEBERG_COMMIT_FAILED",
          fmt::format("Nothing was committed to {}: other writers came first at each of {} "
                      "attempts. The table's property commit.retry.num-retries allows more.",
                      table, attempts)};
}

Error conflictingCommit(std::string_view table, std::string_view change) {
  return {ErrorKind::kExecution, "ICEBERG_COMMIT_CONFLICT",
          fmt::format("Nothing was committed to {}: since the statement began, another writer has "
                      "{}. Run the statement again.",
                      table, change)};
}

}  // namespace cerium::errors
