#pragma once

// The functions that the analyzer puts between a query and the columns of a table. SQL cannot name
// them.

#include "functions/function.h"

namespace cerium {

/// These take a string and a length. They drop the spaces past the length, and raise if anything
/// else is there.
inline constexpr std::string_view kCharWriteCheck = "char_type_write_side_check";
inline constexpr std::string_view kVarcharWriteCheck = "varchar_type_write_side_check";
/// Takes a value of any type, and a length for each string in that type.
inline constexpr std::string_view kReadSidePadding = "read_side_padding";

/// An ANSI cast, which names the column if it overflows. It takes the value, a NULL of the column's
/// type, and the column's name.
inline constexpr std::string_view kCheckOverflowInTableInsert = "check_overflow_in_table_insert";

/// Raises an error, for a row that a table does not take. It takes the error's condition and its
/// message, and has type BOOLEAN.
inline constexpr std::string_view kViolateInvariant = "violate_invariant";

ScalarFunctionPtr tableColumnFunction(std::string_view name);

}  // namespace cerium
