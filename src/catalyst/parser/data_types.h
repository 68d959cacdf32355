#pragma once

#include <optional>

#include "catalyst/parser/token_stream.h"
#include "types/data_type.h"

namespace cerium {

DataType parseType(TokenStream& tokens);

/// `a INT, b STRING NOT NULL COMMENT 'text'`
Schema parseColumns(TokenStream& tokens);

/// Takes one of YEAR, MONTH, DAY, HOUR, MINUTE and SECOND, if it is next.
std::optional<IntervalField> acceptIntervalField(TokenStream& tokens);

/// The interval type with these fields, if there is one.
std::optional<DataType> intervalType(IntervalField start, IntervalField end);

}  // namespace cerium
