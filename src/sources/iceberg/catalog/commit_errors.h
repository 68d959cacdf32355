#pragma once

// Why a commit to an Iceberg table was not made.

#include <string_view>

#include "base/error.h"

namespace cerium::errors {

/// The files of such a commit must stay: the table may name them.
Error commitStateUnknown(std::string_view table, std::string_view cause);
bool isCommitStateUnknown(const Error& error);

/// Each attempt lost the race to another writer.
Error commitRetriesExhausted(std::string_view table, int64_t attempts);
/// `change` completes "another writer has".
Error conflictingCommit(std::string_view table, std::string_view change);

}  // namespace cerium::errors
