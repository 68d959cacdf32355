#include "sources/table/delete_filter.h"

namespace cerium {

DeleteFilter::DeleteFilter(const FileScanTasks& tasks, MemoryTrackerPtr memory,
                           const TableContext& context)
    : tasks_(tasks), memory_(std::move(memory)) {
  for (size_t task = 0; task < tasks.size(); ++task) {
    if (tasks[task].deletedRows) positions_.try_emplace(task);
    for (const auto& file : tasks[task].equalityDeletes) {
      const size_t place = groupOf(*file);
      KeyFiles& group = place < groups_.size() ? groups_[place] : groups_.emplace_back();
      if (group.placeOfPath.try_emplace(file->file.path, group.files.size()).second) {
        group.files.push_back(file.get());
      }
    }
  }
  for (KeyFiles& group : groups_) group.keys.emplace(group.files, memory_, context);
}

size_t DeleteFilter::groupOf(const EqualityDeletes& file) const {
  const auto found = std::ranges::find_if(groups_, [&](const KeyFiles& group) {
    const FileSchemaPtr& keys = group.files.front()->keys;
    return keys == file.keys || *keys == *file.keys;
  });
  return found - groups_.begin();
}

const RowPositions* DeleteFilter::positionsOf(size_t task) {
  const auto found = positions_.find(task);
  if (found == positions_.end()) return nullptr;
  Positions& positions = found->second;
  const std::scoped_lock lock(positions.mutex);
  if (!positions.rows) {
    positions.rows = tasks_[task].deletedRows();
    positions.reservation = Reservation(memory_, positions.rows->byteSize());
  }
  return &*positions.rows;
}

std::vector<DeleteFilter::KeyTest> DeleteFilter::keyTestsOf(size_t task) const {
  std::vector<KeyTest> tests;
  for (const auto& file : tasks_[task].equalityDeletes) {
    const KeyFiles& group = groups_[groupOf(*file)];
    const FileSchema* schema = group.files.front()->keys.get();
    auto test = std::ranges::find(tests, schema, &KeyTest::schema);
    if (test == tests.end()) {
      test = tests.insert(test, {schema, &*group.keys, std::vector<bool>(group.files.size())});
    }
    test->applies[group.placeOfPath.at(file->file.path)] = true;
  }
  return tests;
}

}  // namespace cerium
