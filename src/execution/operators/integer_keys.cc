#include "execution/operators/integer_keys.h"

namespace cerium {

IntegerRange IntegerRange::of(const Vector& vector, Row first, Row count) {
  IntegerRange range;
  const uint8_t* nulls = vector.nulls();
  visitIntegers(vector, [&](const auto* values) {
    for (size_t row = first; row < size_t{first} + count; ++row) {
      if (nulls == nullptr || nulls[row] == 0) range.include({values[row], values[row]});
    }
  });
  return range;
}

}  // namespace cerium
