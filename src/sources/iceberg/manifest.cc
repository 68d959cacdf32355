#include "sources/iceberg/manifest.h"

#include <fmt/format.h>

#include <cmath>

namespace cerium::iceberg {

const FieldMetrics* ContentFile::metricsOf(int32_t fieldId) const {
  const auto found = std::ranges::lower_bound(metrics, fieldId, {}, &FieldMetrics::fieldId);
  return found != metrics.end() && found->fieldId == fieldId ? &*found : nullptr;
}

std::optional<std::string_view> ContentFile::onlyDataFile() const {
  if (content != FileContent::kPositionDeletes) return std::nullopt;
  if (referencedDataFile) return *referencedDataFile;
  const FieldMetrics* paths = metricsOf(kDeleteFilePathId);
  if (paths == nullptr || !paths->lowerBound || paths->lowerBound != paths->upperBound) {
    return std::nullopt;
  }
  return *paths->lowerBound;
}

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
