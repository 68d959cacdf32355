#pragma once

#include <map>

#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/table/data_writer.h"

namespace cerium::iceberg {

inline constexpr std::string_view kColumnMetricsPrefix = "write.metadata.metrics.column.";

/// How much a manifest says of each column, by `write.metadata.metrics.*`.
class MetricsConfig {
 public:
  static MetricsConfig forTable(const TableMetadata& table);
  static MetricsConfig forPositionDeletes();
  /// Raises for a mode that there is not, or one for a column that the schema lacks.
  static void validate(const Properties& properties, const Schema& schema);

  /// `written` has one for each column.
  std::vector<FieldMetrics> metricsOf(const std::vector<NestedField>& columns,
                                      std::span<const ColumnMetrics> written) const;

 private:
  struct Mode {
    bool hasCounts = true;
    /// The length of bounds. With 0 there are none.
    size_t maxLength = 0;
  };

  static std::optional<Mode> parseMode(std::string_view text);
  void collect(const NestedField& field, const ColumnMetrics& written, bool isRepeated,
               std::vector<FieldMetrics>& all) const;

  Mode default_;
  std::map<int32_t, Mode> byFieldId_;
};

}  // namespace cerium::iceberg
