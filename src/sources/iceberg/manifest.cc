#include "sources/iceberg/manifest.h"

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

}  // namespace cerium::iceberg
