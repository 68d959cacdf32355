#pragma once

// Conversions between types: which exist, what they do with a value that does not fit, and their
// kernels.

#include "functions/function.h"

namespace cerium {

bool canCast(const DataType& from, const DataType& to, EvalMode mode);
/// Why there is no such cast, with the way to get one if there is any. Nothing if there is one.
std::optional<TypeMismatch> checkCast(const DataType& from, const DataType& to, EvalMode mode);

/// Whether the cast is one that Spark counts as safe: it neither fails nor cuts a value short.
bool canUpCast(const DataType& from, const DataType& to);

/// Whether Spark lets the result be NULL for a value that is not.
bool castMayGiveNull(const DataType& from, const DataType& to, EvalMode mode);
bool castCanThrow(const DataType& from, const DataType& to, EvalMode mode);

/// The cast must exist.
std::unique_ptr<ScalarKernel> makeCastKernel(const DataType& from, const DataType& to,
                                             const EvalContext& context);

}  // namespace cerium
