#include "sources/iceberg/write/row_id_index.h"

#include "sources/iceberg/write/row_lineage.h"
#include "vector/copy.h"

namespace cerium::iceberg {

RowIdIndex::RowIdIndex(const IcebergTable& table, const Expressions& filters,
                       const MemoryTrackerPtr& memory)
    : table_(table), memory_(memory), reservation_(memory) {
  for (const PlannedFile& file : table.planDataFiles({.filters = filters, .memory = memory})) {
    files_.try_emplace(file.data.file->path, File{.entry = file.data});
  }
}

VectorPtr RowIdIndex::idsOf(const Batch& places) {
  const VectorPtr paths = flatten(places.columns[0], Selection::all(places.numRows));
  const VectorPtr positions = flatten(places.columns[1], Selection::all(places.numRows));
  const MutableVectorPtr ids = Vector::makeFlat(kLongType, places.numRows);
  auto file = files_.end();
  for (Row row = 0; row < places.numRows; ++row) {
    const std::string_view path = paths->values<String>()[row].view();
    if (file == files_.end() || file->first != path) file = files_.find(path);
    require(file != files_.end(), "an updated row is outside the write's filters");
    const std::optional<int64_t> id = idOf(file->second, positions->values<int64_t>()[row]);
    ids->mutableValues<int64_t>()[row] = id.value_or(0);
    if (!id) ids->setNull(row);
  }
  return ids;
}

std::optional<int64_t> RowIdIndex::idOf(File& file, int64_t position) {
  if (!file.entry.file->firstRowId) return std::nullopt;
  if (file.runs.empty()) readRuns(file);
  const auto next = std::ranges::upper_bound(file.runs, position, {}, &Run::firstPosition);
  require(next != file.runs.begin(), "an updated row is not in its file");
  return position + std::prev(next)->offset;
}

void RowIdIndex::readRuns(File& file) {
  int64_t position = 0;
  readRowIds(table_, file.entry, memory_, [&](std::span<const int64_t> ids) {
    for (const int64_t id : ids) {
      if (file.runs.empty() || file.runs.back().offset != id - position) {
        file.runs.push_back({position, id - position});
        ++numRuns_;
      }
      ++position;
    }
    reservation_.resize(numRuns_ * sizeof(Run));
  });
}

}  // namespace cerium::iceberg
