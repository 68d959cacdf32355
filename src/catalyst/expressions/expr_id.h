#pragma once

#include <cstdint>

namespace cerium {

/// Tells columns apart, whatever their names.
enum class ExprId : int64_t {};

/// An id that no other in this process has.
ExprId newExprId();

inline int64_t format_as(ExprId id) { return static_cast<int64_t>(id); }

}  // namespace cerium
