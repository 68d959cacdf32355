#include "catalyst/catalog/partitioning.h"

#include <limits>

#include "catalyst/catalog/table_errors.h"
#include "catalyst/catalog/v2_write_errors.h"
#include "catalyst/parser/command_errors.h"

namespace cerium {

void applyTransforms(const Transforms& transforms, CatalogTable& table) {
  constexpr int kMostBuckets = std::numeric_limits<int>::max();
  for (const auto& [name, column, argument] : transforms) {
    if (name != "identity" && name != "bucket") throw errors::partitionTransform(name);
    if (column.size() > 1) throw errors::partitionTransform("a field");
    if (name == "identity") {
      table.partitionColumnNames.push_back(column.front());
      continue;
    }
    if (table.bucketSpec) throw errors::multipleBucketSpecs();
    if (*argument > kMostBuckets) throw errors::invalidBucketCount(*argument, kMostBuckets);
    table.bucketSpec = {.numBuckets = static_cast<int>(*argument), .bucketColumnNames = column};
  }
}

Transforms transformsOf(const CatalogTable& table) {
  Transforms transforms;
  for (const std::string& name : table.partitionColumnNames) {
    transforms.push_back({"identity", {name}});
  }
  if (const std::optional<BucketSpec>& buckets = table.bucketSpec) {
    if (buckets->bucketColumnNames.size() > 1 || !buckets->sortColumnNames.empty()) {
      throw errors::bucketsWithoutTransform(table.provider);
    }
    transforms.push_back({"bucket", buckets->bucketColumnNames, buckets->numBuckets});
  }
  return transforms;
}

}  // namespace cerium
