#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <mutex>

#include "sources/table/equality_keys.h"

namespace cerium {

/// The deletes of one scan's tasks. Keys are read at once, by all the workers, and a file's
/// positions when a thread first needs them. Any thread may use it.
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
  DeleteFilter(const FileScanTasks& tasks, MemoryTrackerPtr memory, const TableContext& context);

  /// Null if the task has no such deletes.
  const RowPositions* positionsOf(size_t task);
  std::vector<KeyTest> keyTestsOf(size_t task) const;

 private:
  struct Positions {
    std::mutex mutex;
    std::optional<RowPositions> rows;
    Reservation reservation;
  };

  struct KeyFiles {
    std::vector<const EqualityDeletes*> files;
    absl::flat_hash_map<std::string_view, size_t> placeOfPath;
    std::optional<EqualityKeys> keys;
  };

  /// The place of the group with the same columns, or else the number of groups.
  size_t groupOf(const EqualityDeletes& file) const;

  const FileScanTasks& tasks_;
  MemoryTrackerPtr memory_;
  /// By task.
  std::map<size_t, Positions> positions_;
  std::deque<KeyFiles> groups_;
};

}  // namespace cerium
