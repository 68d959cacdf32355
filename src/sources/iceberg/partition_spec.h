#pragma once

#include <span>

#include "catalyst/connector/transform.h"
#include "sources/iceberg/transforms.h"
#include "vector/batch.h"

namespace cerium::iceberg {

/// The id of a table's first partition field.
inline constexpr int32_t kFirstPartitionFieldId = 1000;

struct PartitionField {
  int32_t sourceId = 0;
  int32_t fieldId = 0;
  std::string name;
  /// One of several arguments is unknown, and has its `source-ids` among the other members.
  Transform transform;
  OtherMembers otherMembers;

  bool operator==(const PartitionField&) const = default;
};

/// A value for each field of a spec, as single_value.h has them.
using Partition = std::vector<Value>;

struct PartitionSpec {
  int32_t specId = 0;
  std::vector<PartitionField> fields;
  OtherMembers otherMembers;

  /// Whether it has no field but void ones.
  bool isUnpartitioned() const;

  // These need the fields' sources in the schema.

  /// Raises, with its name, for a transform that Cerium cannot compute.
  void checkWritable(const Schema& schema) const;
  /// A vector for each field, of rows that have all the schema's columns.
  std::vector<VectorPtr> partitionsOf(const Schema& schema, const Batch& rows,
                                      const MemoryTrackerPtr& memory) const;
  /// As `ts_day=2024-03-01/city=San+Jose`.
  std::string partitionToPath(const Schema& schema, std::span<const Value> partition) const;
  /// As Spark shows it, without the void fields.
  Transforms toSparkTransforms(const Schema& schema) const;
};

}  // namespace cerium::iceberg
