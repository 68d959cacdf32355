#pragma once

#include "catalyst/catalog/base_relation.h"
#include "sources/iceberg/table_metadata.h"
#include "sources/pruning.h"

namespace cerium::iceberg {

/// What filters imply for the buckets of one spec, which unlike other transforms keep no order:
/// `id IN (1, 2)` gives `id_bucket IN (4, 12)`.
class BucketProjection {
 public:
  BucketProjection(const Schema& schema, const PartitionSpec& spec, const Expressions& filters,
                   std::span<const ScanRequest::RuntimeFilter> runtimeFilters);

  /// `rangeOf` is given the place of a field in the spec.
  bool mayMatch(absl::FunctionRef<ValueRange(size_t)> rangeOf) const;

 private:
  /// These give null if nothing is implied.
  ExprPtr project(const Expression& condition) const;
  ExprPtr project(const ScanRequest::RuntimeFilter& filter) const;
  ExprPtr projectMembership(const NestedField* source, std::span<const Value> values) const;

  const Schema& schema_;
  const PartitionSpec& spec_;
  /// One for each field of the spec.
  Attributes partitionColumns_;
  ExprPtr condition_;
};

}  // namespace cerium::iceberg
