#pragma once

#include "catalyst/catalog/base_relation.h"
#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

/// Decides filters from what manifests say of partitions and columns. It never raises: what it
/// cannot tell may match, and need not. Any thread may use it.
class FileEvaluator {
 public:
  /// The filters are as in a ScanRequest, over the columns of `schema`. The table and the schema
  /// must outlive it. A file whose spec the table lacks may match.
  FileEvaluator(const TableMetadata& table, const Schema& schema, const Expressions& filters,
                std::span<const ScanRequest::RuntimeFilter> runtimeFilters = {});
  ~FileEvaluator();

  bool mayMatch(const ManifestFile& manifest) const;
  /// Of a file of deletes, only the partition counts.
  bool mayMatch(const ContentFile& file) const;
  /// Whether all filters are TRUE for each row of a data file.
  bool allRowsMatch(const ContentFile& file) const;

 private:
  class Filters;

  std::unique_ptr<const Filters> filters_;
};

}  // namespace cerium::iceberg
