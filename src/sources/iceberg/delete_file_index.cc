#include "sources/iceberg/delete_file_index.h"

#include "sources/iceberg/field_ranges.h"
#include "sources/iceberg/iceberg_errors.h"

namespace cerium::iceberg {
namespace {

bool mayShareValue(const ValueRange& left, const ValueRange& right) {
  const ValueRange both = intersect(left, right);
  return both.mayHaveNulls ||
         (both.mayHaveValues && (!both.bounds || compare(both.bounds->min, both.bounds->max) <= 0));
}

/// A deletion vector holds all the positions that were deleted from its file before it.
void dropSupersededPositions(const ContentFile& data, ManifestEntries& deletes) {
  const auto numVectors = std::ranges::count_if(
      deletes, [](const ManifestEntry& entry) { return entry.file->isDeletionVector(); });
  if (numVectors > 1) {
    throw errors::damagedIcebergFile("data file", data.path, "it has several deletion vectors");
  }
  if (numVectors == 0) return;
  std::erase_if(deletes, [](const ManifestEntry& entry) {
    return entry.file->content == FileContent::kPositionDeletes && !entry.file->isDeletionVector();
  });
}

}  // namespace

DeleteFileIndex::DeleteFileIndex(const TableMetadata& table, const ManifestEntries& deletes)
    : table_(table) {
  for (const ManifestEntry& entry : deletes) {
    const ContentFile& file = *entry.file;
    if (const std::optional<std::string_view> dataFile = file.onlyDataFile()) {
      byDataFile_[*dataFile].push_back(entry);
    } else if (file.content == FileContent::kEqualityDeletes &&
               table.findSpec(file.specId)->isUnpartitioned()) {
      global_.push_back(entry);
    } else {
      byPartition_[partitionKeyOf(file)].push_back(entry);
    }
  }
}

ManifestEntries DeleteFileIndex::forDataFile(const ManifestEntry& data) const {
  ManifestEntries deletes;
  const auto addThoseThatApply = [&](const ManifestEntries& candidates) {
    for (const ManifestEntry& entry : candidates) {
      // A commit may delete its own rows by their positions, but not by their keys.
      const bool applies = entry.file->content == FileContent::kPositionDeletes
                               ? entry.dataSequenceNumber >= data.dataSequenceNumber
                               : entry.dataSequenceNumber > data.dataSequenceNumber &&
                                     mayHaveKeysOf(*entry.file, *data.file);
      if (applies) deletes.push_back(entry);
    }
  };
  addThoseThatApply(global_);
  if (!byPartition_.empty()) {
    const auto found = byPartition_.find(partitionKeyOf(*data.file));
    if (found != byPartition_.end()) addThoseThatApply(found->second);
  }
  const auto own = byDataFile_.find(data.file->path);
  if (own != byDataFile_.end()) addThoseThatApply(own->second);
  dropSupersededPositions(*data.file, deletes);
  return deletes;
}

bool DeleteFileIndex::mayHaveKeysOf(const ContentFile& deletes, const ContentFile& data) const {
  return std::ranges::all_of(deletes.equalityIds, [&](int32_t id) {
    const FieldPath path = table_.schema().pathTo(id);
    return path.empty() || mayShareValue(rangeInFile(deletes, path), rangeInFile(data, path));
  });
}

}  // namespace cerium::iceberg
