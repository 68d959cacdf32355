#include "sources/iceberg/write/partition_set.h"

#include <fmt/format.h>

#include <cmath>

namespace cerium::iceberg {

std::string partitionKeyOf(const ContentFile& file) {
  std::string key = std::to_string(file.specId);
  for (const Value& value : file.partition) {
    if (value.isNull()) {
      key += "/null";
    } else if (value.type().isFloatingPoint() && std::isnan(value.asDouble())) {
      key += "/NaN";
    } else {
      const std::string bytes = toBytes(value);
      key += fmt::format("/{}:{}", bytes.size(), bytes);
    }
  }
  return key;
}

}  // namespace cerium::iceberg
