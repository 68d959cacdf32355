#pragma once

// The columns that have one value for a whole data file.

#include <map>

#include "sources/iceberg/manifest.h"
#include "sources/iceberg/table_metadata.h"

namespace cerium::iceberg {

inline constexpr const char* kSpecIdColumn = "_spec_id";
inline constexpr const char* kPartitionColumn = "_partition";
inline constexpr const char* kFileColumn = "_file";
inline constexpr const char* kPositionColumn = "_pos";

/// A struct with the partition fields of all specs.
class UnifiedPartition {
 public:
  explicit UnifiedPartition(const TableMetadata& table [[clang::lifetimebound]]);

  const DataType& type() const { return type_; }
  /// The fields that the file's spec lacks are NULL.
  Value of(const ContentFile& file) const;

 private:
  const TableMetadata& table_;
  std::vector<NestedField> fields_;
  DataType type_;
};

/// Gives the values of identity partitions and of metadata columns.
class FileConstants {
 public:
  /// Only metadata columns that are among `names` get values.
  FileConstants(const TableMetadata& table [[clang::lifetimebound]],
                const Schema& schema [[clang::lifetimebound]], std::span<const std::string> names);

  std::map<std::string, Value> of(const ContentFile& file) const;

 private:
  const TableMetadata& table_;
  const Schema& schema_;
  bool hasSpecId_ = false;
  bool hasFile_ = false;
  std::optional<UnifiedPartition> partition_;
};

}  // namespace cerium::iceberg
