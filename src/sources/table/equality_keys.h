#pragma once

#include "sources/table/table_scan.h"

namespace cerium {

/// The keys in some files of equality deletes, which all have the same columns. They share one hash
/// table, so that a row is looked up once however many of the files apply to it.
class EqualityKeys {
 public:
  /// Reads the files.
  EqualityKeys(std::span<const EqualityDeletes* const> files, const MemoryTrackerPtr& memory,
               const TableContext& context);

  /// Writes to `passed` the rows, of up to kVectorSize, whose keys are in none of the files that
  /// `applies` marks. Any thread may call it.
  Selection selectLive(const Batch& keys, const std::vector<bool>& applies, Row* passed) const;

 private:
  static constexpr Row kNone = 0;

  struct Entry {
    uint64_t hash;
    /// One more than the place of the next entry in its bucket.
    Row next;
    uint32_t file;
  };

  void addEntries(const Batch& keys, uint32_t file);
  bool hasKey(Row entry, const Batch& keys, Row row) const;

  /// A row for each entry.
  std::vector<VectorPtr> columns_;
  TrackedArray<Entry> entries_;
  /// One more than the place of each bucket's first entry.
  TrackedArray<Row> buckets_;
};

}  // namespace cerium
