#pragma once

#include <optional>
#include <string>

#include "catalyst/parser/token_stream.h"
#include "types/value.h"

namespace cerium {

/// Takes a literal, if one is next. A minus sign before a number belongs to it.
std::optional<Value> acceptLiteral(TokenStream& tokens);

/// The text that one or more adjacent string tokens stand for.
std::string parseString(TokenStream& tokens);
std::string parseOneString(TokenStream& tokens);

/// Takes an interval literal, if one is next.
std::optional<Value> acceptInterval(TokenStream& tokens);

}  // namespace cerium
