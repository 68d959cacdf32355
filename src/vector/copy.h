#pragma once

// Moving values between vectors. These take any type and any encoding. Unless it says otherwise, a
// result shares the bytes of long strings, and nested values, with its source.

#include <span>

#include "vector/batch.h"
#include "vector/vector.h"

namespace cerium {

/// The vector with no dictionary. Only the selected rows of the result are defined.
VectorPtr flatten(const VectorPtr& vector, const Selection& rows);

/// Flat, and in its type's own storage: a wide decimal that is held in 64 bits is widened.
VectorPtr normalize(const VectorPtr& vector, const Selection& rows);

/// The given rows, in the given order. A dictionary vector keeps its dictionary.
VectorPtr gather(const VectorPtr& vector, std::span<const Row> rows);
Batch gather(const Batch& batch, std::span<const Row> rows);

VectorPtr slice(const VectorPtr& vector, Row offset, Row size);
Batch slice(const Batch& batch, Row offset, Row size);

/// Some rows of a vector.
struct VectorPart {
  VectorPtr vector;
  Selection rows;
};

/// A flat vector of `size` rows, in which each part's selected rows keep their positions. It puts
/// the branches of a CASE together. A row that no part selects is NULL.
VectorPtr interleave(const DataType& type, std::span<const VectorPart> parts, Row size);

}  // namespace cerium
