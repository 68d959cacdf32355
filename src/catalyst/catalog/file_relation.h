#pragma once

#include "catalyst/catalog/base_relation.h"
#include "catalyst/catalog/bucket_spec.h"

namespace cerium {

inline constexpr std::string_view kMetadataColumn = "_metadata";

/// A table of files, whose partition columns stand in the names of folders. Spark's name is
/// HadoopFsRelation.
class FileRelation : public BaseRelation {
 public:
  virtual const std::vector<std::string>& rootPaths() const = 0;
  /// The struct that says where a row comes from, if the table has one.
  virtual std::optional<DataType> metadataType() const { return std::nullopt; }
  virtual std::optional<BucketSpec> bucketSpec() const { return std::nullopt; }

  /// Whether both read the same files in the same way.
  virtual bool operator==(const FileRelation& other) const = 0;
  virtual uint64_t hash() const = 0;
  /// Whether both read the same paths in the same way, whatever files were there at the time.
  virtual bool hasSameSource(const FileRelation& other) const { return *this == other; }
};

using FileRelationPtr = std::shared_ptr<const FileRelation>;

}  // namespace cerium
