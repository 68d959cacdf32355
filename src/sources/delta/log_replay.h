#pragma once

#include <absl/container/flat_hash_map.h>

#include "sources/delta/snapshot.h"

namespace cerium::delta {

/// Reconciles actions, which it is given from the oldest on.
class LogReplay {
 public:
  explicit LogReplay(TableState start = {});

  void append(Actions actions);
  TableState finish() &&;

 private:
  void apply(AddFile file);
  void apply(RemoveFile removal);
  void apply(Protocol protocol) { state_.protocol = std::move(protocol); }
  void apply(TableMetadata metadata) { state_.metadata = std::move(metadata); }
  void apply(const SetTransaction& transaction);
  void apply(const DomainMetadata& domain);
  void apply(const auto& /*actionOfOneFile*/) {}

  /// What has gone from its lists is null until the end.
  TableState state_;
  /// Places in those lists. A data file is there once, and may have a tombstone for each deletion
  /// vector that it has had.
  absl::flat_hash_map<std::string, size_t> files_;
  absl::flat_hash_map<std::pair<std::string, std::string>, size_t> tombstones_;
};

}  // namespace cerium::delta
