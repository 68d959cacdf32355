#pragma once

#include <set>

#include "sources/iceberg/manifest.h"

namespace cerium::iceberg {

class PartitionSet {
 public:
  void add(const ContentFile& file) {
    specIds_.insert(file.specId);
    keys_.insert(partitionKeyOf(file));
  }

  bool empty() const { return keys_.empty(); }
  bool mayMatch(const ManifestFile& manifest) const { return specIds_.contains(manifest.specId); }
  bool contains(const ContentFile& file) const {
    return specIds_.contains(file.specId) && keys_.contains(partitionKeyOf(file));
  }

 private:
  std::set<int32_t> specIds_;
  std::set<std::string> keys_;
};

}  // namespace cerium::iceberg
