#include "arrow/errors.h"

#include <fmt/format.h>

namespace cerium::errors {

Error unsupportedArrowType(std::string_view format) {
  return {ErrorKind::kUnsupportedOperation,
          "UNSUPPORTED_ARROWTYPE",
          fmt::format("No SQL type stands for the Arrow type with the format '{}'.", format),
          {{"typeName", std::string(format)}}};
}

Error arrowOffsetOverflow() {
  return notImplemented("more than 2^31 bytes or elements in one column of an Arrow batch");
}

Error arrowIntervalOverflow() {
  return {ErrorKind::kArithmetic, "ARITHMETIC_OVERFLOW",
          "An interval's time part is too long for Arrow, which counts it in nanoseconds."};
}

}  // namespace cerium::errors
