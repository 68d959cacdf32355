#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <mutex>

#include "sources/table/equality_keys.h"

namespace cerium {

/// The deletes of one scan's tasks. Each is read when a thread first needs it, and then shared.
class DeleteFilter {
 public:
  /// The equality deletes of one task that have the same columns.
  struct KeyTest {
    const FileSchema* schema;
    const EqualityKeys* keys;
    std::vector<bool> applies;

    Selection selectLive(const Batch& rows, Row* passed) const {
      return keys->selectLive(rows, applies, passed);
    }
  };

  /// The tasks must outlive it.
  DeleteFilter(const FileScanTasks& tasks, MemoryTrackerPtr memory, TableContext context);

  /// Null if the task has no such deletes.
  const RowPositions* positionsOf(size_t task);
  std::vector<KeyTest> keyTestsOf(size_t task);

 private:
  struct Positions {
    std::mutex mutex;
    std::optional<RowPositions> rows;
    Reservation reservation;
  };

  struct KeyFiles {
    std::vector<const EqualityDeletes*> files;
    absl::flat_hash_map<std::string_view, size_t> placeOfPath;
    std::mutex mutex;
    std::optional<EqualityKeys> keys;
  };

  /// Those with the same columns. The first call for them adds the group.
  KeyFiles& groupOf(const EqualityDeletes& file);

  const FileScanTasks& tasks_;
  MemoryTrackerPtr memory_;
  TableContext context_;
  /// By task.
  std::map<size_t, Positions> positions_;
  std::deque<KeyFiles> groups_;
};

}  // namespace cerium
